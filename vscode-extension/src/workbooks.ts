/** A workbook is not text, so the server reads it from the disk: on request, and then at each change. */

import * as vscode from "vscode";
import { describe } from "./errors";
import type { Server } from "./server/server";

export function isWorkbook(uri: vscode.Uri): boolean {
  return /\.xlsx$/i.test(uri.path);
}

export class Workbooks implements vscode.Disposable {
  private readonly problems = vscode.languages.createDiagnosticCollection("levelsmith-workbooks");
  /** The latest check of each workbook that has been asked about, by URI. */
  private readonly checks = new Map<string, vscode.CancellationTokenSource>();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.listeners = vscode.Disposable.from(
      server.on("didChange", ({ uri }) => {
        if (this.checks.has(uri)) {
          void this.checkQuietly(vscode.Uri.parse(uri));
        }
      }),
      server.onDidConnect(() => {
        this.checks.forEach((_, uri) => void this.checkQuietly(vscode.Uri.parse(uri)));
      }),
    );
  }

  /** Gives the number of problems. */
  async check(uri: vscode.Uri): Promise<number> {
    const client = await this.server.ready();
    const cancellation = new vscode.CancellationTokenSource();
    const { token } = cancellation;
    this.checks.get(uri.toString())?.cancel();
    this.checks.set(uri.toString(), cancellation);
    try {
      const found = await this.server.request("checkFile", { uri: uri.toString() }, token);
      this.show(uri, await client.protocol2CodeConverter.asDiagnostics(found), token);
      return found.length;
    } catch (error) {
      const exists = await vscode.workspace.fs.stat(uri).then(Boolean, () => false);
      const unreadable = new vscode.Diagnostic(new vscode.Range(0, 0, 0, 0), describe(error));
      this.show(uri, exists ? [unreadable] : [], token);
      throw error;
    }
  }

  /** A failure shows only among the problems. */
  async checkQuietly(uri: vscode.Uri): Promise<void> {
    await this.check(uri).catch(() => undefined);
  }

  dispose(): void {
    vscode.Disposable.from(this.problems, this.listeners).dispose();
  }

  private show(uri: vscode.Uri, problems: vscode.Diagnostic[], token: vscode.CancellationToken): void {
    if (!token.isCancellationRequested) {
      this.problems.set(uri, problems);
    }
  }
}
