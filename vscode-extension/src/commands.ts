import * as vscode from "vscode";
import { chooseFormat } from "./choose-format";
import { newLevel } from "./new-level";
import type { Preview } from "./preview/preview";
import { Reports } from "./report";
import { fileName } from "./saving";
import type { Server } from "./server/server";
import { showError } from "./show-error";
import { isWorkbook, type Workbooks } from "./workbooks";

const PICTURE_ENDING = /\.(png|jpe?g|bmp)$/i;

export function registerCommands(
  server: Server,
  preview: Preview,
  workbooks: Workbooks,
  context: vscode.ExtensionContext,
): vscode.Disposable {
  const reports = new Reports(server);

  async function checkWorkbook(uri = activeFile()): Promise<void> {
    const filters = { Workbook: ["xlsx"] };
    const workbook = uri && isWorkbook(uri) ? uri : (await vscode.window.showOpenDialog({ filters }))?.[0];
    if (workbook) {
      const problems = await workbooks.check(workbook);
      preview.open({ uri: workbook.toString() });
      if (problems > 0) {
        await vscode.commands.executeCommand("workbench.actions.view.problems");
      } else {
        vscode.window.setStatusBarMessage(`$(check) No problems in ${fileName(workbook)}`, 5000);
      }
    }
  }

  async function openPreview(uri = activeLevel()): Promise<void> {
    if (isWorkbook(uri)) {
      return checkWorkbook(uri);
    }
    await server.ready();
    if (uri.toString() !== activeFile()?.toString() && !preview.activeSubject) {
      await vscode.window.showTextDocument(uri);
    }
    preview.open({ uri: uri.toString() });
  }

  async function tracePath(picture = activeFile()): Promise<void> {
    if (!picture || !PICTURE_ENDING.test(picture.path)) {
      throw new Error("Open the room's picture first: a PNG, JPEG or BMP file.");
    }
    const folder = vscode.Uri.joinPath(picture, "..");
    const wanted = fileName(picture).replace(PICTURE_ENDING, ".path.txt");
    const names = (await vscode.workspace.fs.readDirectory(folder)).map(([name]) => name);
    const existing = names.find(
      (name) => name.toLowerCase().replace(/\.txt\.txt$/, ".txt") === wanted.toLowerCase(),
    );
    const path = vscode.Uri.joinPath(folder, existing ?? wanted);
    const edit = new vscode.WorkspaceEdit();
    edit.createFile(path, { ignoreIfExists: true });
    if (!existing && !(await vscode.workspace.applyEdit(edit))) {
      throw new Error(`Cannot start ${wanted}. Is its folder read-only?`);
    }
    await vscode.window.showTextDocument(path);
    await openPreview(path);
  }

  function activeLevel(): vscode.Uri {
    const uri = preview.activeSubject ? vscode.Uri.parse(preview.activeSubject.uri) : activeFile();
    if (!uri) {
      throw new Error("Open a level file first.");
    }
    return uri;
  }

  const commands: Record<string, (uri?: vscode.Uri) => Promise<void>> = {
    newLevel: (folder) => newLevel(server, preview, folder),
    openPreview,
    checkWorkbook,
    tracePath,
    openReport: () => reports.show(preview.activeSubject ?? { uri: activeLevel().toString() }),
    saveReport: () => reports.saveActive(),
    restartServer: () => server.restart(),
    installServer: () => server.install(),
    chooseFormat: () => chooseFormat(server, context),
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, perform]) =>
      vscode.commands.registerCommand(`levelsmith.${name}`, async (argument: unknown) => {
        try {
          await perform(argument instanceof vscode.Uri ? argument : undefined);
        } catch (error) {
          showError(error);
        }
      }),
    ),
  );
}

/** A workbook's tab has no text editor. */
function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const isFile = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  return isFile ? input.uri : vscode.window.activeTextEditor?.document.uri;
}
