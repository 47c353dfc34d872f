/** The server's life: finding it, starting it when it is first needed, and asking it things. */

import { mkdir } from "node:fs/promises";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { describe } from "../errors";
import { type Notifications, PROTOCOL, type Requests } from "../protocol";
import { showError } from "../show-error";
import { Documents } from "./documents";
import { PrivateCopy } from "./install";
import { configuredPath, findConfigured, findInstalled } from "./locate";
import { run } from "./run";
import { INSTALL, SET_PATH, SetupError, SHOW_LOG, TRUST } from "./setup-error";

const PATIENCE_MS = 60_000;

export class Server {
  private readonly started = new vscode.EventEmitter<string>();
  /** Gives the version and the path of the program. */
  readonly onDidStart = this.started.event;
  private readonly levelsChanged = new vscode.EventEmitter<vscode.Uri[]>();
  /** Gives the open documents that are levels. */
  readonly onDidChangeLevels = this.levelsChanged.event;

  private readonly notified = new vscode.EventEmitter<{ method: string; params: unknown }>();
  private readonly privateCopy: PrivateCopy;
  /** Never the workspace, from which Python would import. */
  private readonly cwd: string;
  /** It keeps a failure until the next restart, so that a missing server is looked for only once. */
  private client?: Promise<lsp.LanguageClient>;
  private stopped = Promise.resolve();
  private documents?: Documents;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.privateCopy = new PrivateCopy(context, log);
    this.cwd = context.globalStorageUri.fsPath;
  }

  /** Starts the server unless that has been done. Rejects with a `SetupError`. */
  ready({ install = false } = {}): Promise<lsp.LanguageClient> {
    return (this.client ??= this.stopped.then(() => this.start(install)));
  }

  /** The next use looks for the server afresh. */
  stop(): Promise<void> {
    this.stopped = this.client?.then((client) => client.dispose()).catch(() => undefined) ?? this.stopped;
    this.client = undefined;
    return this.stopped;
  }

  async restart({ install = false } = {}): Promise<void> {
    void this.stop();
    await this.ready({ install });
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

  private async start(install: boolean): Promise<lsp.LanguageClient> {
    await mkdir(this.cwd, { recursive: true });
    if (install) {
      await this.privateCopy.install();
    }
    const program = await this.locate();
    const isPrivate = program === this.privateCopy.program;
    const client = this.createClient(program);
    try {
      // A broken environment fails here with its own last words, not later with a closed pipe.
      await run(program, ["--version"], {
        cwd: this.cwd,
        log: this.log,
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      await client.start();
    } catch (error) {
      throw new SetupError(
        `The Levelsmith server ${program} does not start (${describe(error)}). Install it again, or choose another in the setting levelsmith.path.`,
        [...(isPrivate ? [INSTALL] : []), SET_PATH, SHOW_LOG],
      );
    }
    const { protocol, version } = await client.sendRequest<Requests["version"][1]>("levelsmith/version", {});
    if (protocol !== PROTOCOL) {
      await client.dispose();
      throw new SetupError(
        `Levelsmith ${version} at ${program} does not match this extension. Update ${protocol < PROTOCOL ? "it" : "the extension"}, or choose another in the setting levelsmith.path.`,
        [SET_PATH],
      );
    }
    this.started.fire(`${version} at ${program}`);
    return client;
  }

  private async locate(): Promise<string> {
    const setting = configuredPath();
    const found = await (setting ? findConfigured(setting) : findInstalled());
    if (found) {
      return found;
    }
    const [caveat, trust] = vscode.workspace.isTrusted
      ? ["", []]
      : [" Programs in this workspace are not run until you trust it.", [TRUST]];
    if (setting) {
      throw new SetupError(
        `The setting levelsmith.path is "${setting}", but no program is there. Correct it or clear it.${caveat}`,
        [SET_PATH, ...trust],
      );
    }
    const state = await this.privateCopy.state();
    if (state === "absent") {
      throw new SetupError(
        `Levelsmith needs its server to check and draw levels. Install a private copy now?${caveat}`,
        [INSTALL, SET_PATH, ...trust],
        "offer",
      );
    }
    if (state === "outdated") {
      await this.privateCopy.install();
    }
    return this.privateCopy.program;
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
    for (const method of ["showPreview", "didChange", "progress"] satisfies (keyof Notifications)[]) {
      client.onNotification(`levelsmith/${method}`, (params: unknown) => {
        this.notified.fire({ method, params });
      });
    }
    // The client starts a crashed server again by itself, and the new process knows no document.
    client.onDidChangeState(({ newState }) => {
      this.documents?.dispose();
      this.documents =
        newState === lsp.State.Running
          ? new Documents(client, (levels) => this.levelsChanged.fire(levels))
          : undefined;
    });
    return client;
  }

  /** Only a level's diagnostics have a version, which the client drops before any middleware sees it. */
  private overhear(message: lsp.Message): void {
    if (lsp.Message.isNotification(message) && message.method === lsp.PublishDiagnosticsNotification.method) {
      const { uri, version } = message.params as lsp.PublishDiagnosticsParams;
      this.documents?.judged(uri, typeof version === "number");
    }
  }
}
