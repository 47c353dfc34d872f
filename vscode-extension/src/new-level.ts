/** The command that starts a level: it asks for a format and a name, and opens the file with its preview. */

import * as vscode from "vscode";
import { describe, withoutLinks } from "./errors";
import type { Preview } from "./preview/preview";
import type { Offer, Requests } from "./protocol";
import { CONFIG_NAME } from "./server/documents";
import type { Server } from "./server/server";

type Made = Requests["newLevel"][1];

const MOST_CONFIGS = 50;

export async function newLevel(server: Server, preview: Preview, chosen?: vscode.Uri): Promise<void> {
  const folder = chosen ?? (await usualFolder());
  const offer = folder && (await askFormat(server, folder));
  const made = offer && (await askNameAndCreate(server, folder, offer));
  if (made) {
    const uri = vscode.Uri.parse(made.uri);
    await vscode.window.showTextDocument(uri, { preview: false, viewColumn: preview.textColumn });
    preview.open({ uri: uri.toString() });
    made.remarks.forEach((remark) => void vscode.window.showWarningMessage(withoutLinks(describe(remark))));
  }
}

async function usualFolder(): Promise<vscode.Uri | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const roots = vscode.workspace.workspaceFolders ?? [];
  if (active?.scheme === "file" && (roots.length === 0 || vscode.workspace.getWorkspaceFolder(active))) {
    return vscode.Uri.joinPath(active, "..");
  } else if (roots.length > 1) {
    return (await vscode.window.showWorkspaceFolderPick())?.uri;
  }
  const asked = { canSelectFiles: false, canSelectFolders: true, title: "The folder for the new level" };
  return roots[0]?.uri ?? (await vscode.window.showOpenDialog(asked))?.[0];
}

async function askFormat(server: Server, folder: vscode.Uri): Promise<Offer | undefined> {
  const pattern = new vscode.RelativePattern(folder, `**/${CONFIG_NAME}`);
  const configs = await vscode.workspace.findFiles(pattern, undefined, MOST_CONFIGS);
  const offers = await server.request("newLevelOffers", {
    folder: folder.toString(),
    configs: configs.map(String).sort(),
  });
  return vscode.window.showQuickPick(
    offers.map((offer) => ({ ...offer, label: offer.title, description: offer.name })),
    { title: "New Level", placeHolder: "Which format is it to have?", matchOnDescription: true },
  );
}

/** The box stays open with the reason if a name is refused. */
function askNameAndCreate(server: Server, folder: vscode.Uri, offer: Offer): Promise<Made | undefined> {
  const box = vscode.window.createInputBox();
  const start = offer.name.lastIndexOf("/") + 1;
  const dot = offer.name.indexOf(".", start);
  box.title = `New Level: ${offer.title}`;
  box.prompt = withoutLinks(`Its name, in the folder ${folder.path.replace(/.*\/(?=.)/, "")}`);
  box.value = offer.name;
  box.valueSelection = [start, dot < 0 ? offer.name.length : dot];
  box.ignoreFocusOut = true;
  return new Promise((resolve) => {
    box.onDidChangeValue(() => (box.validationMessage = undefined));
    box.onDidAccept(async () => {
      if (box.busy || !box.value.trim()) {
        return;
      }
      box.busy = true;
      try {
        const request = { folder: folder.toString(), name: box.value.trim(), format: offer.format };
        resolve(await server.request("newLevel", request));
        box.hide();
      } catch (error) {
        box.validationMessage = withoutLinks(describe(error));
      }
      box.busy = false;
    });
    box.onDidHide(() => {
      resolve(undefined);
      box.dispose();
    });
    box.show();
  });
}
