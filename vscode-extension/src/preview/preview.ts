/** A window has one preview. It follows the active level, as the Markdown preview follows its text. */

import * as vscode from "vscode";
import type { Subject } from "../protocol";
import { renamed } from "../renames";
import type { Server } from "../server/server";
import { isWorkbook, type Workbooks } from "../workbooks";
import { Panel } from "./panel";

const VIEW_TYPE = "levelsmith.preview";

export class Preview implements vscode.Disposable {
  private panel?: Panel;
  private levels = new Set<string>();
  /** The last active text, until the server says that it is a level. By then the focus may have moved on. */
  private awaited?: vscode.Uri;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly workbooks: Workbooks,
    private readonly context: vscode.ExtensionContext,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (view, state?: { subject?: Subject }) => {
          if (state?.subject && !this.panel) {
            this.adopt(view, state.subject);
            this.checkIfWorkbook(state.subject);
          } else {
            view.dispose();
          }
          return Promise.resolve();
        },
      }),
      server.on("showPreview", (subject) => this.open(subject)),
      server.on("didChange", ({ uri }) => this.refresh(vscode.Uri.parse(uri))),
      server.on("previewProgress", (news) => this.panel?.post({ type: "progress", ...news })),
      server.onDidConnect(() => this.panel?.refresh()),
      server.onDidPaint((changes) => this.panel?.strokes.add(changes)),
      server.onDidChangeLevels((levels) => {
        const before = this.levels;
        this.levels = new Set(levels.map(String));
        levels.filter((uri) => !before.has(uri.toString())).forEach((uri) => this.refresh(uri));
        const active = vscode.window.activeTextEditor?.document.uri ?? this.awaited;
        if (active && !before.has(active.toString())) {
          this.follow(active);
        }
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.follow(editor.document.uri)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.panel?.followCursor(textEditor)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.refresh(document.uri)),
      vscode.workspace.onDidCloseTextDocument((document) => this.refresh(document.uri)),
      vscode.workspace.onDidRenameFiles((event) => this.followRename(event)),
    );
  }

  /** What the preview shows, while it has the focus. */
  get activeSubject(): Subject | undefined {
    return this.panel?.view.active ? this.panel.subject : undefined;
  }

  /** Where a text opens without hiding the preview. */
  get textColumn(): vscode.ViewColumn | undefined {
    const isFirst = this.panel?.view.viewColumn === vscode.ViewColumn.One;
    return this.panel?.view.active && !isFirst ? vscode.ViewColumn.One : undefined;
  }

  open(subject: Subject): void {
    this.awaited = undefined;
    if (this.panel) {
      this.panel.show(subject);
      const { viewColumn } = this.panel.view;
      const hidesSource = viewColumn === vscode.window.activeTextEditor?.viewColumn;
      this.panel.view.reveal(hidesSource ? vscode.ViewColumn.Beside : viewColumn, true);
    } else {
      const where = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      const options = { retainContextWhenHidden: true };
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Preview", where, options), subject);
    }
  }

  private refresh(uri: vscode.Uri): void {
    if (this.panel?.shows(uri)) {
      this.panel.refresh();
    }
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private adopt(view: vscode.WebviewPanel, subject: Subject): void {
    this.panel = new Panel(view, subject, this.server, this.context);
    view.onDidDispose(() => {
      this.panel?.closed();
      this.panel = undefined;
    });
  }

  /** The page knows the file by its content, and brings back its seed. */
  private followRename(event: vscode.FileRenameEvent): void {
    const uri = this.panel && renamed(this.panel.subject.uri, event);
    if (uri) {
      this.panel?.show({ uri });
      this.checkIfWorkbook({ uri });
    }
  }

  private checkIfWorkbook(subject: Subject): void {
    const uri = vscode.Uri.parse(subject.uri);
    if (isWorkbook(uri)) {
      void this.workbooks.checkQuietly(uri);
    }
  }

  private follow(uri: vscode.Uri): void {
    const isLevel = this.levels.has(uri.toString());
    const isAnother = !this.panel?.shows(uri) && uri.toString() !== this.panel?.revealed;
    this.awaited = isAnother && !isLevel ? uri : undefined;
    if (isAnother && isLevel) {
      this.panel?.show({ uri: uri.toString() });
    }
  }
}
