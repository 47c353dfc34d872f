/** The extension's side of the preview tells the page what happens in the editor, and does its errands. */

import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import { describe } from "../errors";
import type { Requests, Subject } from "../protocol";
import { askWhere, fileName, stem } from "../saving";
import { openDocument } from "../server/documents";
import type { Server } from "../server/server";
import type { Call, Calls, Incoming, Place, Remembered, SceneRequest } from "./messages";
import { Strokes } from "./strokes";

const MEMORY_KEY = "preview";

export class Panel {
  /** A click in the picture has opened this neighbour, which is no reason to show its level instead. */
  revealed?: string;

  private isListening = false;
  /** The page would ask for this after an edit. */
  private followed?: SceneRequest;
  private refreshing: "no" | "once" | "again" = "no";
  private readonly underWay = new Map<number, vscode.CancellationTokenSource>();
  private readonly strokesByUri = new Map<string, Strokes>();

  constructor(
    readonly view: vscode.WebviewPanel,
    public subject: Subject,
    private readonly server: Server,
    private readonly context: vscode.ExtensionContext,
  ) {
    const { webview } = view;
    const page = vscode.Uri.joinPath(context.extensionUri, "dist", "page");
    view.iconPath = vscode.Uri.joinPath(context.extensionUri, "media", "level.svg");
    webview.options = { enableScripts: true, localResourceRoots: [page] };
    webview.onDidReceiveMessage((message: Call | { cancel: number }) =>
      "cancel" in message ? this.underWay.get(message.cancel)?.cancel() : this.answer(message),
    );
    webview.html = readFileSync(vscode.Uri.joinPath(page, "index.html").fsPath, "utf8")
      .replaceAll("{{source}}", webview.cspSource)
      .replaceAll("{{base}}", webview.asWebviewUri(page).toString());
    this.show(subject);
  }

  show(subject: Subject): void {
    this.subject = subject;
    this.followed = this.revealed = undefined;
    this.view.title = `Preview ${fileName(this.uri)}`;
    this.post({ type: "show", subject });
    this.followCursor(this.editor);
  }

  /** Fetches the new scene without waiting for the page to ask, which saves two trips to it. */
  refresh(): void {
    const isIdle = this.refreshing === "no";
    this.refreshing = isIdle ? "once" : "again";
    if (isIdle) {
      void this.pushScenes();
    }
  }

  shows(uri: vscode.Uri): boolean {
    return uri.toString() === this.subject.uri;
  }

  followCursor(editor: vscode.TextEditor | undefined): void {
    if (editor && this.shows(editor.document.uri)) {
      this.post({ type: "cursor", selection: rangeOf(editor.selection) });
    }
  }

  post(message: Incoming): void {
    if (this.isListening) {
      void this.view.webview.postMessage(message);
    }
  }

  closed(): void {
    this.isListening = false;
    this.underWay.forEach((call) => call.cancel());
  }

  get strokes(): Strokes {
    const strokes = this.strokesByUri.get(this.subject.uri) ?? new Strokes();
    this.strokesByUri.set(this.subject.uri, strokes);
    return strokes;
  }

  private get uri(): vscode.Uri {
    return vscode.Uri.parse(this.subject.uri);
  }

  private get editor(): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find((each) => this.shows(each.document.uri));
  }

  private async pushScenes(): Promise<void> {
    do {
      this.refreshing = "once";
      await setImmediate(); // The edit must reach the server first.
      const request = this.followed;
      // If this fails, the page asks for itself and hears why.
      const json = request && (await this.ask({ method: "scene", params: request }).catch(() => undefined));
      this.post({ type: "changed", ahead: request && json ? { request, json } : undefined });
    } while ((this.refreshing as string) === "again");
    this.refreshing = "no";
  }

  private async answer(call: Call): Promise<void> {
    const cancellation = new vscode.CancellationTokenSource();
    this.underWay.set(call.id, cancellation);
    try {
      this.post({
        type: "reply",
        id: call.id,
        json: (await this.perform(call, cancellation.token)) ?? undefined,
      });
    } catch (error) {
      this.post({ type: "reply", id: call.id, error: describe(error) });
    } finally {
      this.underWay.delete(call.id);
      cancellation.dispose();
    }
  }

  /** Returns the answer as JSON, if there is one. */
  private async perform(call: Call, token: vscode.CancellationToken): Promise<string | null> {
    switch (call.method) {
      case "ready": {
        this.isListening = true;
        const remembered = this.context.workspaceState.get<Remembered>(MEMORY_KEY) ?? null;
        const selection = this.editor && rangeOf(this.editor.selection);
        return JSON.stringify({ remembered, subject: this.subject, selection });
      }
      case "follow":
        if ("mode" in call.params && call.params.uri === this.subject.uri) {
          const { uri, seed, level } = (this.followed = call.params);
          this.subject = { uri, seed, level };
        }
        return null;
      case "remember":
        await this.context.workspaceState.update(MEMORY_KEY, call.params);
        return null;
      case "showReportButton":
        await vscode.commands.executeCommand("setContext", "levelsmith.previewHasDice", call.params.hasDice);
        return null;
      case "reveal":
        await this.reveal(call.params);
        return null;
      case "copy":
        await vscode.env.clipboard.writeText(call.params.text);
        return null;
      case "save":
        await this.save(call.params);
        return null;
      case "undo":
      case "redo":
        await this.strokes.travel(call.method);
        return null;
      case "saveText":
        await this.saveText();
        return null;
      case "paint":
        return this.paint(call);
      default:
        return this.ask(call, token);
    }
  }

  private async ask(call: Requests["preview"][0], token?: vscode.CancellationToken): Promise<string> {
    if (this.server.chosenFormats.get(this.uri)) {
      await vscode.workspace.openTextDocument(this.uri); // The server hears of the choice only with the text.
    }
    return this.server.request("preview", call, token);
  }

  /** The focus stays with the preview, or its next key would type over the selection. */
  private async reveal({ uri, range: { start, end } }: Place): Promise<void> {
    this.revealed = uri;
    const selection = new vscode.Range(start.line, start.character, end.line, end.character);
    await this.showText(vscode.Uri.parse(uri), { selection, preserveFocus: true });
  }

  private async paint(call: Call): Promise<string> {
    if (!openDocument(this.subject.uri)) {
      await this.showText(this.uri, { preserveFocus: true });
    }
    return this.ask(call);
  }

  private async saveText(): Promise<void> {
    for (const uri of new Set([this.subject.uri, ...this.strokes.painted])) {
      const document = openDocument(uri);
      if (document?.isDirty) {
        await document.save(); // VS Code tells of a failure itself.
      }
    }
  }

  private showText(uri: vscode.Uri, options: vscode.TextDocumentShowOptions): Thenable<unknown> {
    const visible = vscode.window.visibleTextEditors.find(
      (each) => each.document.uri.toString() === uri.toString(),
    );
    const elsewhere =
      this.view.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Beside : vscode.ViewColumn.One;
    const viewColumn = (visible ?? this.editor)?.viewColumn ?? elsewhere;
    return vscode.window.showTextDocument(uri, { ...options, viewColumn, preview: false });
  }

  private async save({ suffix, ...request }: Calls["save"][0]): Promise<void> {
    const target = await askWhere(this.uri, stem(this.uri) + suffix, { Picture: ["png", "svg"] });
    if (target) {
      const ending = /\.(png|svg)$/i.exec(target.path)?.[0];
      if (!ending) {
        throw new Error(`${fileName(target)} was not saved, because a picture's name ends in .png or .svg`);
      }
      const json = await this.ask({ method: "export", params: { ...request, ending } });
      await vscode.workspace.fs.writeFile(target, Buffer.from(JSON.parse(json) as string, "base64"));
    }
  }
}

function rangeOf({ start, end }: vscode.Range): Place["range"] {
  return {
    start: { line: start.line, character: start.character },
    end: { line: end.line, character: end.character },
  };
}
