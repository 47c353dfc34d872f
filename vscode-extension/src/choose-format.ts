/** The user can give a format to a buffer whose name and content do not show one. */

import * as vscode from "vscode";
import { CONFIG_NAME, LANGUAGE_PREFIX } from "./server/documents";
import type { Server } from "./server/server";

const MOST_CONFIGS = 50;

export async function chooseFormat(server: Server): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) {
    throw new Error("Open a text first.");
  }
  const configs = await vscode.workspace.findFiles(`**/${CONFIG_NAME}`, undefined, MOST_CONFIGS);
  const formats = await server.request("formats", {
    uri: document.uri.toString(),
    configs: configs.map(String),
  });
  const chosen = await vscode.window.showQuickPick(
    formats.map(({ name, origin }) => ({
      label: name,
      description: vscode.workspace.asRelativePath(origin),
    })),
    { placeHolder: "Which format is this level in?" },
  );
  if (chosen) {
    // An own format has no language in VS Code, so only the server is told of it.
    const language = LANGUAGE_PREFIX + chosen.label;
    const isKnown = (await vscode.languages.getLanguages()).includes(language);
    const changed = await vscode.languages.setTextDocumentLanguage(
      document,
      isKnown ? language : "plaintext",
    );
    server.setLanguage(changed, language);
  }
}
