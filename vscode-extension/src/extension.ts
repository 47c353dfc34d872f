import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { Preview } from "./preview/preview";
import { ChosenFormats } from "./server/chosen-formats";
import { isOurs, mayBeLevel } from "./server/documents";
import { Server } from "./server/server";
import { showError } from "./show-error";
import { Workbooks } from "./workbooks";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Levelsmith", { log: true });
  const chosenFormats = new ChosenFormats(context.workspaceState);
  const server = (running = new Server(context, log, chosenFormats));
  const workbooks = new Workbooks(server);
  const preview = new Preview(server, workbooks, context);
  context.subscriptions.push(
    log,
    chosenFormats,
    preview,
    workbooks,
    registerCommands(server, preview, workbooks, context),
    vscode.commands.registerCommand("levelsmith.showLog", () => log.show()),
    markLevels(server),
    startOnDemand(server),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

/** Someone who only opens a text file or two never hears that the server is missing. */
function startOnDemand(server: Server): vscode.Disposable {
  let hasComplained = false;
  const consider = (document: vscode.TextDocument) => {
    if (mayBeLevel(document, server.chosenFormats)) {
      server.ready().catch((error: unknown) => {
        if (!hasComplained && isOurs(document, server.chosenFormats)) {
          hasComplained = true;
          showError(error);
        }
      });
    }
  };
  const lookAgain = () => {
    hasComplained = false;
    void server.stop();
    vscode.workspace.textDocuments.forEach(consider);
  };
  vscode.workspace.textDocuments.forEach(consider);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(consider),
    vscode.workspace.onDidGrantWorkspaceTrust(lookAgain),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("levelsmith.path")) {
        lookAgain();
      }
    }),
  );
}

/** Gives the open levels their title-bar button, and a line in the language status that names the server. */
function markLevels(server: Server): vscode.Disposable {
  const status = vscode.languages.createLanguageStatusItem("levelsmith.server", []);
  status.name = status.text = "Levelsmith";
  status.command = { title: "Restart", command: "levelsmith.restartServer" };
  return vscode.Disposable.from(
    status,
    server.onDidStart((description) => (status.detail = description)),
    server.onDidChangeLevels((levels) => {
      status.selector = levels.map((uri) => ({ scheme: uri.scheme, pattern: uri.fsPath }));
      // In `when` clauses, a local file's path is the system's, and any other is the URI's.
      const paths = levels.flatMap((uri) => [uri.fsPath, uri.path]);
      void vscode.commands.executeCommand("setContext", "levelsmith.levels", paths);
    }),
  );
}
