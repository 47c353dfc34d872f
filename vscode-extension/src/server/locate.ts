/** Where the `levelsmith` program is. */

import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";

/** A program in a Python environment. */
export function inEnvironment(environment: string, name: string): string {
  return process.platform === "win32"
    ? path.join(environment, "Scripts", `${name}.exe`)
    : path.join(environment, "bin", name);
}

export function configuredPath(): string {
  // Windows Explorer's "Copy as path" adds quotes.
  const setting = vscode.workspace.getConfiguration("levelsmith").get("path", "");
  return setting.trim().replace(/^"(.*)"$/, "$1");
}

export function findConfigured(setting: string): Promise<string | undefined> {
  const expanded = setting.replace(/^~(?=[/\\])/, homedir()).replace(/^\$\{workspaceFolder\}/, ".");
  const inFolders = workspaceFolders().map((folder) => path.resolve(folder, expanded));
  const standsAlone = path.isAbsolute(expanded) || expanded === path.basename(expanded);
  return findProgram(standsAlone ? [...inFolders, expanded] : inFolders);
}

export function findInstalled(): Promise<string | undefined> {
  const environments = workspaceFolders().map((folder) => path.join(folder, ".venv"));
  return findProgram([...environments.map((each) => inEnvironment(each, "levelsmith")), "levelsmith"]);
}

/** The first of these paths, or names on PATH, that can and may be run. */
export async function findProgram(candidates: string[]): Promise<string | undefined> {
  for (const candidate of candidates) {
    const found = (await which(candidate, { all: true, nothrow: true })) ?? [];
    const allowed = found.map((each) => path.resolve(each)).find(mayRun);
    if (allowed) {
      return allowed;
    }
  }
  return undefined;
}

/** PATH and the user's own settings can lead into the workspace too. */
function mayRun(program: string): boolean {
  return vscode.workspace.isTrusted || !vscode.workspace.getWorkspaceFolder(vscode.Uri.file(program));
}

function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}
