/** The search for the `levelsmith` program, and for Python. */

import { accessSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";

/** Returns the path of a program in a Python environment. */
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

/** Yields each of these paths, or names on PATH, that can and may be run. */
export async function* findPrograms(candidates: string[]): AsyncGenerator<string, undefined> {
  for (const candidate of candidates) {
    const found = (await which(candidate, { all: true, nothrow: true })) ?? [];
    const paths = [...found, ...appAliases(candidate)].map((each) => path.resolve(each));
    yield* [...new Set(paths)].filter(mayRun);
  }
}

async function findProgram(candidates: string[]): Promise<string | undefined> {
  return (await findPrograms(candidates).next()).value;
}

/**
 * Python from the Microsoft Store or the Install Manager is an app execution alias in a WindowsApps folder.
 * Such a file can be run but refuses `stat`, so `which` misses it (npm/node-which#157).
 */
function appAliases(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders
    .filter((folder) => path.basename(folder).toLowerCase() === "windowsapps")
    .map((folder) => path.join(folder, `${name}.exe`))
    .filter(isAccessible);
}

/** `existsSync` will not do: on Windows it calls `stat` as well. */
function isAccessible(file: string): boolean {
  try {
    accessSync(file);
    return true;
  } catch {
    return false;
  }
}

/** PATH and the user's own settings can lead into the workspace too. */
function mayRun(program: string): boolean {
  return vscode.workspace.isTrusted || !vscode.workspace.getWorkspaceFolder(vscode.Uri.file(program));
}

function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}
