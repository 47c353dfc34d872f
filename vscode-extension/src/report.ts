/** A report is an HTML page on what a generator makes over many seeds. */

import * as vscode from "vscode";
import { withoutLinks } from "./errors";
import type { Subject } from "./protocol";
import { askWhere, fileName, stem } from "./saving";
import type { Server } from "./server/server";

const SIZES = [
  { seeds: 1_000, description: "a first look" },
  { seeds: 10_000, description: "finds the bad one in a thousand" },
  { seeds: 100_000, description: "before you ship" },
];

export class Reports {
  private readonly open = new Map<vscode.WebviewPanel, vscode.Uri>();

  constructor(private readonly server: Server) {}

  async show(subject: Subject): Promise<void> {
    await this.server.ready();
    const uri = vscode.Uri.parse(subject.uri);
    if (await this.lacksDice(subject)) {
      const message = `${fileName(uri)} has no dice: every seed gives the same level.`;
      void vscode.window.showInformationMessage(withoutLinks(message));
      return;
    }
    const size = await vscode.window.showQuickPick(
      SIZES.map((each) => ({ ...each, label: `${each.seeds.toLocaleString("en")} seeds` })),
      { title: `Report on ${fileName(uri)}`, placeHolder: "How many seeds?" },
    );
    const html = size && (await this.make(subject, size.seeds));
    if (html) {
      const panel = vscode.window.createWebviewPanel(
        "levelsmith.report",
        `Report on ${fileName(uri)}`,
        vscode.ViewColumn.Active,
        // The page needs no file, and brings its own content security policy.
        { enableScripts: true, enableFindWidget: true, localResourceRoots: [] },
      );
      panel.webview.html = html;
      this.open.set(panel, uri);
      panel.onDidDispose(() => this.open.delete(panel));
    }
  }

  async saveActive(): Promise<void> {
    const [panel, uri] = [...this.open].find(([each]) => each.active) ?? [];
    const target = uri && (await askWhere(uri, `${stem(uri)}-report.html`, { "Web page": ["html"] }));
    if (panel && target) {
      await vscode.workspace.fs.writeFile(target, Buffer.from(panel.webview.html));
    }
  }

  /** A broken file does not say, and its report then gives the error. */
  private async lacksDice(subject: Subject): Promise<boolean> {
    const scene = await this.server.request("preview", { method: "scene", params: subject });
    return (JSON.parse(scene) as { hasDice?: boolean }).hasDice === false;
  }

  /** Returns the page, or nothing if the user cancels. */
  private make({ uri, level }: Subject, seeds: number): Thenable<string | undefined> {
    const location = vscode.ProgressLocation.Notification;
    const title = withoutLinks(`Analysing ${fileName(vscode.Uri.parse(uri))}`);
    return vscode.window.withProgress({ location, title, cancellable: true }, async (progress, token) => {
      let shown = 0;
      const listener = this.server.on("progress", (news) => {
        if (news.uri === uri) {
          const [done, total] = [news.done.toLocaleString("en"), news.total.toLocaleString("en")];
          const percent = (100 * news.done) / news.total;
          progress.report({ message: `${done} of ${total} seeds`, increment: percent - shown });
          shown = percent;
        }
      });
      try {
        return (await this.server.request("report", { uri, level, seeds }, token)).html;
      } catch (error) {
        if (token.isCancellationRequested) {
          return undefined;
        }
        throw error;
      } finally {
        listener.dispose();
      }
    });
  }
}
