/** The server is found and started when it is first needed, and then asked things. */

import { mkdir } from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { describe } from "../errors";
import { type Notifications, PROTOCOL, type Requests } from "../protocol";
import { showError } from "../show-error";
import type { ChosenFormats } from "./chosen-formats";
import { Documents, openDocument, type TextChange } from "./documents";
import { PrivateCopy } from "./install";
import { configuredPath, findConfigured, findInstalled, inEnvironment } from "./locate";
import { run } from "./run";
import { INSTALL, type Remedy, SET_PATH, SetupError, SHOW_LOG, TRUST } from "./setup-error";

const PATIENCE_MS = 60_000;

export class Server {
  private readonly started = new vscode.EventEmitter<string>();
  /** The event gives the version and the path of the program. */
  readonly onDidStart = this.started.event;
  private readonly levelsChanged = new vscode.EventEmitter<vscode.Uri[]>();
  /** The event gives the open documents that are levels. */
  readonly onDidChangeLevels = this.levelsChanged.event;
  private readonly connected = new vscode.EventEmitter<void>();
  /** A new process serves, after a crash too. It follows no file until it is asked about one. */
  readonly onDidConnect = this.connected.event;
  private readonly painted = new vscode.EventEmitter<TextChange[]>();
  /** The server has had the editor make a stroke's edits. */
  readonly onDidPaint = this.painted.event;

  private readonly notified = new vscode.EventEmitter<{ method: string; params: unknown }>();
  private readonly privateCopy: PrivateCopy;
  /** The server never runs in the workspace, from which Python would import. */
  private readonly cwd: string;
  /** It keeps a failure until the next restart, so that a missing server is looked for only once. */
  private client?: Promise<lsp.LanguageClient>;
  private stopped = Promise.resolve();
  private documents?: Documents;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    readonly chosenFormats: ChosenFormats,
  ) {
    this.privateCopy = new PrivateCopy(context, log);
    this.cwd = context.globalStorageUri.fsPath;
  }

  /** Starts the server unless that has been done. Rejects with a `SetupError`. */
  ready(): Promise<lsp.LanguageClient> {
    return (this.client ??= this.stopped.then(() => this.start()));
  }

  /** The next use looks for the server afresh. */
  stop(): Promise<void> {
    this.stopped = this.client?.then((client) => client.dispose()).catch(() => undefined) ?? this.stopped;
    this.client = undefined;
    return this.stopped;
  }

  async restart(): Promise<void> {
    void this.stop();
    await this.ready();
  }

  /** The running server keeps serving until the new copy is whole. */
  async install(): Promise<void> {
    await this.privateCopy.install();
    await this.restart();
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method][0],
    token?: vscode.CancellationToken,
  ): Promise<Requests[Method][1]> {
    const [client, name] = [await this.ready(), `levelsmith/${method}`];
    return token ? client.sendRequest(name, params, token) : client.sendRequest(name, params);
  }

  on<Method extends keyof Notifications>(
    method: Method,
    listener: (params: Notifications[Method]) => void,
  ): vscode.Disposable {
    return this.notified.event((event) => {
      if (event.method === method) {
        listener(event.params as Notifications[Method]);
      }
    });
  }

  private async start(): Promise<lsp.LanguageClient> {
    await mkdir(this.cwd, { recursive: true });
    const installed = await this.findUsersOwn();
    const program = installed ?? (await this.findPrivateCopy());
    const remedies = installed ? [SET_PATH] : [INSTALL, SET_PATH];
    const doesNotStart = (error: unknown) =>
      new SetupError(
        `The Levelsmith server ${program} does not start (${describe(error)}). Install it again, or choose another in the setting levelsmith.path.`,
        [...remedies, SHOW_LOG],
      );
    // A broken environment fails here with its own last words, not later with a closed pipe.
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const greeting = await run(program, ["--version"], { cwd: this.cwd, log: this.log, signal }).catch(
      (error: unknown) => {
        throw path.parse(program).name === "levelsmith" ? doesNotStart(error) : notLevelsmith(program);
      },
    );
    if (!/^levelsmith \d/m.test(greeting)) {
      throw notLevelsmith(program);
    }
    const client = this.createClient(program);
    const { protocol, version } = await client
      .start()
      .then(() => client.sendRequest<Requests["version"][1]>("levelsmith/version", {}))
      .catch((error: unknown) => {
        throw doesNotStart(error);
      });
    if (protocol !== PROTOCOL) {
      await client.dispose();
      throw new SetupError(
        `Levelsmith ${version} at ${program} does not match this extension. Update ${protocol < PROTOCOL ? "it" : "the extension"}, or choose another in the setting levelsmith.path.`,
        remedies,
      );
    }
    this.started.fire(`${version} at ${program}`);
    return client;
  }

  /** Returns the program that the setting names, or else one in the workspace's `.venv` or on PATH. */
  private async findUsersOwn(): Promise<string | undefined> {
    const setting = configuredPath();
    const found = await (setting ? findConfigured(setting) : findInstalled());
    if (setting && !found) {
      const { caveat, remedies } = distrust();
      throw new SetupError(
        `The setting levelsmith.path is "${setting}", but no program is there. Correct it or clear it.${caveat}`,
        [SET_PATH, ...remedies],
      );
    }
    return found;
  }

  /** Renews an outdated copy. If that fails, the old one serves on for as long as it fits the extension. */
  private async findPrivateCopy(): Promise<string> {
    const copy = await this.privateCopy.find();
    if (!copy) {
      const { caveat, remedies } = distrust();
      throw new SetupError(
        `Levelsmith needs its server to check and draw levels. Install a private copy now?${caveat}`,
        [INSTALL, SET_PATH, ...remedies],
        "offer",
      );
    }
    try {
      return (copy.isCurrent ? copy : await this.privateCopy.install()).program;
    } catch (error) {
      showError(error);
      return copy.program;
    }
  }

  private createClient(program: string): lsp.LanguageClient {
    const client = new lsp.LanguageClient(
      "levelsmith",
      "Levelsmith",
      { command: program, args: ["server"], options: { cwd: this.cwd } },
      {
        outputChannel: this.log,
        revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
        initializationOptions: { drawsPreview: true },
        middleware: {
          // VS Code pads a hint with a hair's width, so that it seems to be part of the word before it.
          provideInlayHints: async (document, range, token, next) => {
            const hints = await next(document, range, token);
            for (const hint of hints ?? []) {
              hint.label = typeof hint.label === "string" ? ` ${hint.label} ` : hint.label;
            }
            return hints;
          },
          workspace: {
            handleApplyEdit: (params, next) =>
              this.notePainting(params.edit, async () =>
                next(params, new vscode.CancellationTokenSource().token),
              ),
          },
          executeCommand: (command, args, next) => Promise.resolve(next(command, args)).catch(showError),
        },
        connectionOptions: {
          messageStrategy: {
            handleMessage: (message, next) => {
              this.overhear(message);
              return next(message);
            },
          },
        },
      },
    );
    // As the keys of a record, none can be left out.
    const heard: Record<keyof Notifications, true> = {
      showPreview: true,
      didChange: true,
      previewProgress: true,
      progress: true,
    };
    for (const method of Object.keys(heard)) {
      client.onNotification(`levelsmith/${method}`, (params: unknown) => {
        this.notified.fire({ method, params });
      });
    }
    // The client starts a crashed server again by itself, and the new process knows no document.
    client.onDidChangeState(({ newState }) => {
      this.documents?.dispose();
      this.documents =
        newState === lsp.State.Running
          ? new Documents(client, this.chosenFormats, (levels) => this.levelsChanged.fire(levels))
          : undefined;
      if (this.documents) {
        this.connected.fire();
      }
    });
    return client;
  }

  private async notePainting<Result>(edit: lsp.WorkspaceEdit, apply: () => Promise<Result>): Promise<Result> {
    const texts = (edit.documentChanges ?? [])
      .filter((change) => "textDocument" in change)
      .flatMap(({ textDocument }) => openDocument(textDocument.uri) ?? [])
      .map((document) => ({ document, before: document.getText() }));
    const result = await apply();
    const changes = texts.map(({ document, before }) => ({
      uri: document.uri,
      before,
      after: document.getText(),
    }));
    if (changes.some(({ before, after }) => before !== after)) {
      this.painted.fire(changes);
    }
    return result;
  }

  /** Only a level's diagnostics have a version, which the client drops before any middleware sees it. */
  private overhear(message: lsp.Message): void {
    if (lsp.Message.isNotification(message) && message.method === lsp.PublishDiagnosticsNotification.method) {
      const { uri, version } = message.params as lsp.PublishDiagnosticsParams;
      this.documents?.judged(uri, typeof version === "number");
    }
  }
}

function notLevelsmith(program: string): SetupError {
  const subject = configuredPath() ? `The setting levelsmith.path names ${program}, which` : program;
  const example = inEnvironment(".venv", "levelsmith");
  return new SetupError(
    `${subject} is not Levelsmith. Set levelsmith.path to the levelsmith program itself, such as ${example}, or clear it.`,
    [SET_PATH, SHOW_LOG],
  );
}

/** Returns what a message about a missing program must add in a workspace that is not trusted. */
function distrust(): { caveat: string; remedies: Remedy[] } {
  return vscode.workspace.isTrusted
    ? { caveat: "", remedies: [] }
    : { caveat: " Programs in this workspace are not run until you trust it.", remedies: [TRUST] };
}
