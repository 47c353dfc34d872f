/** A workbook is not text, so the server reads it from the disk: on request, and then at each save. */

import * as vscode from "vscode";
import { describe } from "./errors";
import type { Server } from "./server/server";

/** Spreadsheet programs save in several steps: they write another file, delete this one and rename. */
const SETTLE_MS = 300;

export function isWorkbook(uri: vscode.Uri): boolean {
  return /\.xlsx$/i.test(uri.path);
}

export class Workbooks implements vscode.Disposable {
  private readonly saved = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidSave = this.saved.event;

  private readonly problems = vscode.languages.createDiagnosticCollection("levelsmith-workbooks");
  private readonly watchers = new Map<string, vscode.Disposable>();
  private readonly checks = new Map<string, vscode.CancellationTokenSource>();

  constructor(private readonly server: Server) {}

  /** Gives the number of problems. */
  async follow(uri: vscode.Uri): Promise<number> {
    const count = await this.check(uri);
    if (!this.watchers.has(uri.toString())) {
      this.watchers.set(uri.toString(), this.watch(uri));
    }
    return count;
  }

  dispose(): void {
    vscode.Disposable.from(this.problems, ...this.watchers.values()).dispose();
  }

  private async check(uri: vscode.Uri): Promise<number> {
    const [key, cancel] = [uri.toString(), new vscode.CancellationTokenSource()];
    this.checks.get(key)?.cancel();
    this.checks.set(key, cancel);
    const client = await this.server.ready();
    const found = await this.server.request("checkFile", { uri: key }, cancel.token);
    this.problems.set(uri, await client.protocol2CodeConverter.asDiagnostics(found));
    return found.length;
  }

  private async checkAgain(uri: vscode.Uri): Promise<void> {
    this.saved.fire(uri);
    const checking = this.check(uri);
    const token = this.checks.get(uri.toString())?.token;
    try {
      await checking;
    } catch (error) {
      const exists = await vscode.workspace.fs.stat(uri).then(Boolean, () => false);
      if (!token?.isCancellationRequested) {
        const unreadable = new vscode.Diagnostic(new vscode.Range(0, 0, 0, 0), describe(error));
        this.problems.set(uri, exists ? [unreadable] : undefined);
      }
    }
  }

  private watch(uri: vscode.Uri): vscode.Disposable {
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*"),
    );
    let timer: NodeJS.Timeout | undefined;
    for (const event of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) {
      event((changed) => {
        if (changed.fsPath === uri.fsPath) {
          clearTimeout(timer);
          timer = setTimeout(() => void this.checkAgain(uri), SETTLE_MS);
        }
      });
    }
    return watcher;
  }
}
