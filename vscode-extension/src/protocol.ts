/** The server's private messages. Their other side is `server/levelsmith/lsp/panel.py`. */

import type { Diagnostic } from "vscode-languageclient";
import type { Offer } from "../../server/levelsmith/preview/page/protocol";

export type { Offer };

export const PROTOCOL = 3;

export interface Subject {
  uri: string;
  /** Without one, the server rolls a new seed. */
  seed?: number;
  level?: string;
}

export interface Requests {
  version: [object, { protocol: number; version: string }];
  /** The answer to one of the preview page's calls is JSON text. */
  preview: [{ id?: number; method: string; params: object }, string];
  checkFile: [Subject, Diagnostic[]];
  formats: [{ uri: string; configs: string[] }, { name: string; origin: string }[]];
  newLevelOffers: [{ folder: string; configs: string[] }, Offer[]];
  newLevel: [{ folder: string; name: string; format: string }, { uri: string; remarks: string[] }];
  report: [Subject & { seeds: number }, { html: string }];
}

export interface Notifications {
  showPreview: Subject;
  didChange: { uri: string };
  previewProgress: { id: number; done: number; total: number; json: string };
  progress: { uri: string; done: number; total: number };
}
