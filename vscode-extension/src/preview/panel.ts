/** The extension's side of the preview: it tells the page what happens in the editor, and does its errands. */

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { describe } from "../errors";
import type { Place, Subject } from "../protocol";
import { askWhere, fileName, stem } from "../saving";
import type { Server } from "../server/server";
import type { Call, Calls, News, Reply } from "./messages";

export class Panel {
  private isListening = false;

  constructor(
    readonly view: vscode.WebviewPanel,
    public subject: Subject,
    private readonly server: Server,
    extension: vscode.Uri,
  ) {
    const { webview } = view;
    const dist = vscode.Uri.joinPath(extension, "dist");
    view.iconPath = vscode.Uri.joinPath(extension, "media", "level.svg");
    webview.options = { enableScripts: true, localResourceRoots: [dist] };
    webview.onDidReceiveMessage((call: Call) => this.answer(call));
    webview.html = readFileSync(vscode.Uri.joinPath(dist, "preview.html").fsPath, "utf8")
      .replaceAll("{{source}}", webview.cspSource)
      .replaceAll("{{dist}}", webview.asWebviewUri(dist).toString())
      .replaceAll("{{nonce}}", randomUUID());
    this.show(subject);
  }

  show(subject: Subject): void {
    this.subject = subject;
    this.view.title = `Preview ${fileName(this.uri)}`;
    this.post({ type: "show", subject });
    this.followCursor(this.editor);
  }

  refresh(): void {
    this.post({ type: "changed" });
  }

  shows(uri: vscode.Uri): boolean {
    return uri.toString() === this.subject.uri;
  }

  followCursor(editor: vscode.TextEditor | undefined): void {
    if (editor && this.shows(editor.document.uri)) {
      const { line, character } = editor.selection.start;
      this.post({ type: "cursor", position: { line, character } });
    }
  }

  private get uri(): vscode.Uri {
    return vscode.Uri.parse(this.subject.uri);
  }

  private get editor(): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find((each) => this.shows(each.document.uri));
  }

  private post(message: News | Reply): void {
    if (this.isListening) {
      void this.view.webview.postMessage(message);
    }
  }

  /** An answer that comes after this has nowhere to go. */
  closed(): void {
    this.isListening = false;
  }

  private async answer(call: Call): Promise<void> {
    try {
      this.post({ type: "reply", id: call.id, result: await this.perform(call) });
    } catch (error) {
      this.post({ type: "reply", id: call.id, error: describe(error) });
    }
  }

  private perform({ method, params }: Call): unknown {
    switch (method) {
      case "ready":
        this.isListening = true;
        this.show(this.subject);
        return null;
      case "shown":
        this.subject = params.uri === this.subject.uri ? params : this.subject;
        return null;
      case "reveal":
        return this.reveal(params);
      case "copy":
        return vscode.env.clipboard.writeText(params);
      case "save":
        return this.save(params);
      case "scene":
      case "sourceAt":
      case "atCursor":
      case "nextUnplayable":
        return this.server.request(method, params);
    }
  }

  private async reveal({ uri, range: { start, end } }: Place): Promise<void> {
    const visible = vscode.window.visibleTextEditors.find((each) => each.document.uri.toString() === uri);
    const elsewhere =
      this.view.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Beside : vscode.ViewColumn.One;
    await vscode.window.showTextDocument(vscode.Uri.parse(uri), {
      viewColumn: (visible ?? this.editor)?.viewColumn ?? elsewhere,
      selection: new vscode.Range(start.line, start.character, end.line, end.character),
    });
  }

  private async save({ svg, png, suffix }: Calls["save"][0]): Promise<void> {
    const target = await askWhere(this.uri, `${stem(this.uri)}${suffix}.png`, { Picture: ["png", "svg"] });
    if (target) {
      const bytes = /\.svg$/i.test(target.path) ? Buffer.from(svg) : Buffer.from(png, "base64");
      await vscode.workspace.fs.writeFile(target, bytes);
    }
  }
}
