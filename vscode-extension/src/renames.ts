/** What is stored under a file's URI goes with the file when it, or a folder above it, is renamed. */

import type * as vscode from "vscode";

export function isWithin(uri: string, fileOrFolder: string): boolean {
  return uri === fileOrFolder || uri.startsWith(`${fileOrFolder}/`);
}

/**
 * Swaps the old and the new URI in every string of some JSON data, so that undoing the rename undoes this too.
 * A URI has no quotation mark or backslash, so JSON leaves it as it is, even within a key that is JSON itself.
 */
export function renamed<Data>(data: Data, files: vscode.FileRenameEvent["files"]): Data {
  const pairs = files.flatMap(({ oldUri, newUri }) => [
    { from: oldUri.toString(), to: newUri.toString() },
    { from: newUri.toString(), to: oldUri.toString() },
  ]);
  const json = JSON.stringify(data).replace(/(?<=")file:[^"\\]*/g, (uri) => {
    const pair = pairs.find(({ from }) => isWithin(uri, from));
    return pair ? pair.to + uri.slice(pair.from.length) : uri;
  });
  return JSON.parse(json) as Data;
}
