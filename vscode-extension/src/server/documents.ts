/**
 * Which documents the server sees, and which of them get its language features.
 *
 * Only the server can tell whether a `.txt` file, or any file under a `levelsmith.toml`, is a level. A
 * document selector wide enough for those would make Levelsmith a formatter of the game's source code too.
 * So every candidate is sent, and features are registered for each document that turns out to be a level.
 */

import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

export const CONFIG_NAME = "levelsmith.toml";
const TOLD_BY_CONTENT = /\.(txt|map|csv|tsv)$/i;

const FEATURES = {
  "textDocument/codeAction": "codeActionProvider",
  "textDocument/codeLens": "codeLensProvider",
  "textDocument/completion": "completionProvider",
  "textDocument/definition": "definitionProvider",
  "textDocument/documentColor": "colorProvider",
  "textDocument/documentHighlight": "documentHighlightProvider",
  "textDocument/documentLink": "documentLinkProvider",
  "textDocument/documentSymbol": "documentSymbolProvider",
  "textDocument/foldingRange": "foldingRangeProvider",
  "textDocument/formatting": "documentFormattingProvider",
  "textDocument/hover": "hoverProvider",
  "textDocument/inlayHint": "inlayHintProvider",
  "textDocument/references": "referencesProvider",
  "textDocument/rename": "renameProvider",
  "textDocument/semanticTokens": "semanticTokensProvider",
  "textDocument/signatureHelp": "signatureHelpProvider",
} satisfies Record<string, keyof lsp.ServerCapabilities>;

/** Whether the user surely wants Levelsmith for it, and so should hear that the server is missing. */
export function isOurs(document: vscode.TextDocument): boolean {
  return (
    isReadable(document) && (document.languageId.startsWith("levelsmith-") || isUnderConfig(document.uri))
  );
}

export function mayBeLevel(document: vscode.TextDocument): boolean {
  const isPlain = document.languageId === "plaintext" || TOLD_BY_CONTENT.test(document.uri.path);
  return (isPlain && isReadable(document)) || isOurs(document);
}

function isReadable(document: vscode.TextDocument): boolean {
  return ["file", "untitled"].includes(document.uri.scheme);
}

function isUnderConfig(uri: vscode.Uri): boolean {
  const isBelow = (file: string): boolean => {
    const folder = path.dirname(file);
    return folder !== file && (existsSync(path.join(folder, CONFIG_NAME)) || isBelow(folder));
  };
  return uri.scheme === "file" && isBelow(uri.fsPath);
}

/** Lasts as long as one server process. */
export class Documents implements vscode.Disposable {
  private readonly sent = new Set<string>();
  private readonly levels = new Map<string, { uri: vscode.Uri; features: vscode.Disposable }>();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly client: lsp.LanguageClient,
    private readonly onLevels: (levels: vscode.Uri[]) => void,
  ) {
    const convert = client.code2ProtocolConverter;
    const configs = vscode.workspace.createFileSystemWatcher(`**/${CONFIG_NAME}`);
    this.listeners = vscode.Disposable.from(
      configs,
      configs.onDidCreate(() => this.openAll()),
      vscode.workspace.onDidOpenTextDocument((document) => this.open(document)),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) {
          this.tell("didChange", document, () => convert.asChangeTextDocumentParams(document));
        }
      }),
      vscode.workspace.onDidSaveTextDocument((document) => {
        this.tell("didSave", document, () => convert.asSaveTextDocumentParams(document));
      }),
      vscode.workspace.onDidCloseTextDocument((document) => {
        this.tell("didClose", document, () => convert.asCloseTextDocumentParams(document));
        this.sent.delete(document.uri.toString());
        this.judged(document.uri.toString(), false);
      }),
    );
    this.openAll();
  }

  /** Takes the server's word on whether a document is a level. */
  judged(key: string, isLevel: boolean): void {
    const known = this.levels.get(key);
    if (isLevel && !known && this.sent.has(key)) {
      const uri = vscode.Uri.parse(key);
      this.levels.set(key, { uri, features: this.registerFeatures(uri) });
    } else if (!isLevel && known) {
      known.features.dispose();
      this.levels.delete(key);
    } else {
      return;
    }
    this.onLevels([...this.levels.values()].map((level) => level.uri));
  }

  dispose(): void {
    this.listeners.dispose();
    for (const key of this.levels.keys()) {
      this.judged(key, false);
    }
  }

  private openAll(): void {
    vscode.workspace.textDocuments.forEach((document) => this.open(document));
  }

  private open(document: vscode.TextDocument): void {
    if (!this.sent.has(document.uri.toString()) && mayBeLevel(document)) {
      this.sent.add(document.uri.toString());
      this.tell("didOpen", document, () =>
        this.client.code2ProtocolConverter.asOpenTextDocumentParams(document),
      );
    }
  }

  private tell(method: string, document: vscode.TextDocument, params: () => object): void {
    if (this.sent.has(document.uri.toString())) {
      // The client has logged the failure already.
      this.client.sendNotification(`textDocument/${method}`, params()).catch(() => undefined);
    }
  }

  private registerFeatures(uri: vscode.Uri): vscode.Disposable {
    // VS Code compares a pattern with the path before it reads it as a glob, so brackets in a name are safe.
    const documentSelector = [{ scheme: uri.scheme, pattern: uri.fsPath }];
    const id = uri.toString();
    const registered = Object.entries(FEATURES).flatMap(([method, capability]) => {
      const options = this.client.initializeResult?.capabilities[capability];
      if (!options) {
        return [];
      }
      // getFeature has an overload for each method, and none for a method that is not a literal.
      const feature = this.client.getFeature(method as never) as lsp.DynamicFeature<object>;
      feature.register({ id, registerOptions: { ...(options === true ? {} : options), documentSelector } });
      return [feature];
    });
    return new vscode.Disposable(() => registered.forEach((feature) => feature.unregister(id)));
  }
}
