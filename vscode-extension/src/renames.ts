import type * as vscode from "vscode";

/** Returns the new URI of a file that was renamed, or lies in a folder that was. */
export function renamed(uri: string, { files }: Pick<vscode.FileRenameEvent, "files">): string | undefined {
  const file = files.find(({ oldUri }) => `${uri}/`.startsWith(`${oldUri.toString()}/`));
  return file && file.newUri.toString() + uri.slice(file.oldUri.toString().length);
}
