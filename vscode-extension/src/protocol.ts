/** The server's private messages. Their other side is `server/levelsmith/lsp/panel.py`. */

import type { Diagnostic, Location, Position } from "vscode-languageclient";

export const PROTOCOL = 1;
export const LAST_SEED = 999_999_999;

export type Point = [x: number, y: number];
export type Interaction = "place-walls" | "pick-two-points";

export interface Subject {
  uri: string;
  /** Without one, the server rolls a new seed. */
  seed?: number;
  level?: string;
}

export interface Query {
  walls?: Point[];
  ends?: Point[];
}

/** An SVG picture, and what a page needs in order to lay it out in its own way. */
export interface Drawing {
  picture: string;
  title: string;
  facts: string[];
  warnings: string[];
  captions: string[];
  /** Pixels to a unit. */
  scale: number;
  /** The picture has one row of tiles, one for each meaning. */
  legend: { meanings: string[]; picture: string } | null;
}

export interface Scene extends Drawing {
  kind: "grid" | "mesh";
  seed: number;
  hasDice: boolean;
  playable: boolean | null;
  metrics: Record<string, number>;
  name: string;
  levels: string[];
  layers: string[];
  interactions: Interaction[];
  /** The level as the game takes it by copy and paste. */
  code: string | null;
}

/** A place in a workbook has a `cell`, since no editor can go there. */
export type Place = Location & { cell: string | null };

export interface Broken {
  error: string;
  place: Place | null;
}

export interface AtCursor {
  outlines: Point[][];
  closeUp: Drawing | null;
}

export interface Requests {
  version: [object, { protocol: number; version: string }];
  scene: [Subject & Query, Scene | Broken];
  sourceAt: [Subject & { point: Point }, Place | null];
  atCursor: [Subject & { position: Position }, AtCursor];
  nextUnplayable: [Subject, number];
  checkFile: [Subject, Diagnostic[]];
  formats: [{ uri: string; configs: string[] }, { name: string; origin: string }[]];
  report: [Subject & { seeds: number }, { html: string }];
}

export interface Notifications {
  showPreview: Subject;
  didChange: { uri: string };
  progress: { uri: string; done: number; total: number };
}
