/** The formats that the user has chosen for files. The workspace keeps them. */

import * as vscode from "vscode";
import { renamed } from "../renames";

const KEY = "formats";

export class ChosenFormats implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  readonly onDidChange = this.changed.event;
  private readonly listeners: vscode.Disposable;

  constructor(private readonly state: vscode.Memento) {
    this.listeners = vscode.Disposable.from(
      // The document is opened under its new name before the rename is reported as done.
      vscode.workspace.onWillRenameFiles((event) => {
        const moved = Object.entries(this.all).map(([uri, format]) => [renamed(uri, event) ?? uri, format]);
        void state.update(KEY, Object.fromEntries(moved));
      }),
      vscode.workspace.onDidDeleteFiles(({ files }) => files.forEach((uri) => this.store(uri, undefined))),
      vscode.workspace.onDidCloseTextDocument((document) => {
        // The next new buffer gets its name. A change of language fires this too, but closes nothing.
        if (document.isUntitled && document.isClosed) {
          this.store(document.uri, undefined);
        }
      }),
    );
  }

  get(uri: vscode.Uri): string | undefined {
    return this.all[uri.toString()];
  }

  set(document: vscode.TextDocument, format: string | undefined): void {
    this.store(document.uri, format);
    this.changed.fire(document);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private get all(): Record<string, string | undefined> {
    return this.state.get(KEY, {});
  }

  private store(uri: vscode.Uri, format: string | undefined): void {
    void this.state.update(KEY, { ...this.all, [uri.toString()]: format });
  }
}
