/** The command that gives a buffer a format, whatever its name and content say. */

import * as vscode from "vscode";
import { CONFIG_NAME, LANGUAGE_PREFIX } from "./server/documents";
import type { Server } from "./server/server";

const MOST_CONFIGS = 50;
const AUTOMATIC = { label: "Automatic", description: "by its name and content", format: undefined };

interface Manifest {
  contributes: { languages: { id: string; extensions: string[] }[] };
}

export async function chooseFormat(server: Server, context: vscode.ExtensionContext): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) {
    throw new Error("Open a text first.");
  }
  const configs = await vscode.workspace.findFiles(`**/${CONFIG_NAME}`, undefined, MOST_CONFIGS);
  const formats = await server.request("formats", {
    uri: document.uri.toString(),
    configs: configs.map(String),
  });
  const offers = formats.map(({ name, origin }) => ({
    label: name,
    description: vscode.workspace.asRelativePath(origin),
    format: name,
  }));
  const chosen = await vscode.window.showQuickPick(
    server.chosenFormats.get(document.uri) ? [AUTOMATIC, ...offers] : offers,
    { placeHolder: "Which format is this level in?" },
  );
  if (chosen) {
    server.chosenFormats.set(document, chosen.format);
    const manifest = context.extension.packageJSON as Manifest;
    await vscode.languages.setTextDocumentLanguage(document, languageOf(document, chosen.format, manifest));
  }
}

/** An own format has no language in VS Code. */
function languageOf(document: vscode.TextDocument, format: string | undefined, manifest: Manifest): string {
  const name = document.uri.path.toLowerCase();
  const language = manifest.contributes.languages.find(({ id, extensions }) =>
    format ? id === LANGUAGE_PREFIX + format : extensions.some((ending) => name.endsWith(ending)),
  );
  return language?.id ?? "plaintext";
}
