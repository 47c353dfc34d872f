import { homedir } from "node:os";
import * as vscode from "vscode";

/** Asks where to save something made from a level, and suggests the level's own folder. */
export function askWhere(
  level: vscode.Uri,
  name: string,
  filters: Record<string, string[]>,
): Thenable<vscode.Uri | undefined> {
  const folder =
    level.scheme === "file"
      ? vscode.Uri.joinPath(level, "..")
      : (vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir()));
  return vscode.window.showSaveDialog({ defaultUri: vscode.Uri.joinPath(folder, name), filters });
}

export function fileName(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf("/") + 1);
}

/** Returns the name without its endings: `room` for `room.path.txt`. */
export function stem(uri: vscode.Uri): string {
  return fileName(uri).replace(/(?<=.)\..*/, "");
}
