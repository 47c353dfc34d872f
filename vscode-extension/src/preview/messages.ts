/** What the preview's page and the extension say to each other. */

import type { Position } from "vscode-languageclient";
import type { Place, Requests, Subject } from "../protocol";

/** The page's calls, each with its argument and its result. */
export interface Calls extends Pick<Requests, "scene" | "sourceAt" | "atCursor" | "nextUnplayable"> {
  /** The page is listening. */
  ready: [null, unknown];
  /** The page has drawn this. */
  shown: [Subject, unknown];
  reveal: [Place, unknown];
  copy: [string, unknown];
  /** The PNG is in base 64. */
  save: [{ svg: string; png: string; suffix: string }, unknown];
}

export type Call = { [M in keyof Calls]: { id: number; method: M; params: Calls[M][0] } }[keyof Calls];

export type News =
  { type: "show"; subject: Subject } | { type: "changed" } | { type: "cursor"; position: Position };

export interface Reply {
  type: "reply";
  id: number;
  result?: unknown;
  error?: string;
}
