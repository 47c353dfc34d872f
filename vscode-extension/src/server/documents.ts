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
import { renamed } from "../renames";
import type { ChosenFormats } from "./chosen-formats";

export const CONFIG_NAME = "levelsmith.toml";
export const LANGUAGE_PREFIX = "levelsmith-";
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
const CONFIG_FEATURES = ["textDocument/completion", "textDocument/hover"];

export interface TextChange {
  uri: vscode.Uri;
  before: string;
  after: string;
}

export function openDocument(uri: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((each) => each.uri.toString() === uri);
}

/** Says whether the user surely wants Levelsmith for it, and so should hear that the server is missing. */
export function isOurs(document: vscode.TextDocument, chosen: ChosenFormats): boolean {
  const hasFormat = document.languageId.startsWith(LANGUAGE_PREFIX) || chosen.get(document.uri) !== undefined;
  return isReadable(document) && (hasFormat || isUnderConfig(document.uri));
}

export function mayBeLevel(document: vscode.TextDocument, chosen: ChosenFormats): boolean {
  // VS Code guesses a language for an untitled buffer, and takes levels for all sorts of things.
  const isPlain =
    document.isUntitled || document.languageId === "plaintext" || TOLD_BY_CONTENT.test(document.uri.path);
  return (isPlain && isReadable(document)) || isOurs(document, chosen);
}

function isReadable(document: vscode.TextDocument): boolean {
  return ["file", "untitled"].includes(document.uri.scheme);
}

/** VS Code keeps a document for a while after its file has been renamed or deleted. */
function isLeftOver({ uri }: vscode.TextDocument): boolean {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  const hasTab = tabs.some(
    ({ input }) => input instanceof vscode.TabInputText && input.uri.path === uri.path,
  );
  return uri.scheme === "file" && !hasTab && !existsSync(uri.fsPath);
}

function isUnderConfig(uri: vscode.Uri): boolean {
  const isBelow = (file: string): boolean => {
    const folder = path.dirname(file);
    return folder !== file && (existsSync(path.join(folder, CONFIG_NAME)) || isBelow(folder));
  };
  return uri.scheme === "file" && isBelow(uri.fsPath);
}

/** An instance lasts as long as one server process. */
export class Documents implements vscode.Disposable {
  private readonly sent = new Set<string>();
  private readonly levels = new Map<string, { uri: vscode.Uri; features: vscode.Disposable }>();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly client: lsp.LanguageClient,
    private readonly chosen: ChosenFormats,
    private readonly onLevels: (levels: vscode.Uri[]) => void,
  ) {
    const convert = client.code2ProtocolConverter;
    const configs = vscode.workspace.createFileSystemWatcher(`**/${CONFIG_NAME}`);
    this.listeners = vscode.Disposable.from(
      configs,
      this.registerFeatures({ scheme: "file", pattern: `**/${CONFIG_NAME}` }, CONFIG_FEATURES),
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
      vscode.workspace.onDidCloseTextDocument((document) => this.close(document)),
      vscode.workspace.onDidRenameFiles((event) => {
        vscode.workspace.textDocuments
          .filter(({ uri }) => renamed(uri.toString(), event))
          .forEach((document) => this.close(document));
        this.openAll();
      }),
      // A document that was left over may be put to use again, with no event of its own.
      vscode.window.onDidChangeVisibleTextEditors(() => this.openAll()),
      // Only the opening of a document tells the server its language.
      chosen.onDidChange((document) => {
        this.close(document);
        this.open(document);
      }),
    );
    this.openAll();
  }

  /** Takes the server's word on whether a document is a level. */
  judged(key: string, isLevel: boolean): void {
    const known = this.levels.get(key);
    if (isLevel && !known && this.sent.has(key)) {
      const uri = vscode.Uri.parse(key);
      // VS Code compares a pattern with the path before it reads it as a glob, so brackets in a name are safe.
      const features = this.registerFeatures({ scheme: uri.scheme, pattern: uri.fsPath });
      this.levels.set(key, { uri, features });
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
    const key = document.uri.toString();
    if (!this.sent.has(key) && mayBeLevel(document, this.chosen) && !isLeftOver(document)) {
      this.sent.add(key);
      this.tell("didOpen", document, () => {
        const { textDocument } = this.client.code2ProtocolConverter.asOpenTextDocumentParams(document);
        const format = this.chosen.get(document.uri);
        const languageId = format ? `levelsmith:${format}` : document.languageId;
        return { textDocument: { ...textDocument, languageId } };
      });
    }
  }

  private close(document: vscode.TextDocument): void {
    this.tell("didClose", document, () =>
      this.client.code2ProtocolConverter.asCloseTextDocumentParams(document),
    );
    this.sent.delete(document.uri.toString());
    this.judged(document.uri.toString(), false);
  }

  private tell(method: string, document: vscode.TextDocument, params: () => object): void {
    if (this.sent.has(document.uri.toString())) {
      // The client has logged the failure already.
      this.client.sendNotification(`textDocument/${method}`, params()).catch(() => undefined);
    }
  }

  private registerFeatures(
    filter: { scheme: string; pattern: string },
    methods = Object.keys(FEATURES),
  ): vscode.Disposable {
    const [documentSelector, id] = [[filter], `${filter.scheme}:${filter.pattern}`];
    const registered = Object.entries(FEATURES).flatMap(([method, capability]) => {
      const options = this.client.initializeResult?.capabilities[capability];
      if (!options || !methods.includes(method)) {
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
