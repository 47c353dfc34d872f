/** What the page and its host say to each other. The Python side is in the modules of `levelsmith.preview`. */

export type Point = [x: number, y: number];

export interface Path {
  kind: "Path";
  d: string;
  fill?: string;
  stroke?: string;
  width: number;
  opacity: number;
  dotted: boolean;
}

export interface Text {
  kind: "Text";
  at: Point;
  text: string;
  color: string;
  size: number;
  bold: boolean;
  centered: boolean;
  halo?: string;
  length?: number;
}

export interface Figure {
  kind: "Figure";
  at: Point;
  parts: (Path | Text)[];
  unit?: number;
  opacity: number;
}

export interface Facets {
  kind: "Facets";
  paths: Path[];
  opacity: number;
}

export interface Icon {
  id: string;
  parts: (Path | Text)[];
  raised: boolean;
}

export interface Icons {
  kind: "Icons";
  width: number;
  height: number;
  palette: (Icon | null)[];
  /** Each cell is a place in the palette, of one, two or four bytes. The whole is in base 64. */
  cells: string;
  rule?: string;
}

export interface Wash {
  kind: "Wash";
  at: Point;
  size: Point;
  /** Each cell of the box is one byte, which is 1 under the wash. The whole is in base 64. */
  mask: string;
  color: string;
  opacity: number;
}

export interface Art {
  kind: "Image";
  at: Point;
  size: Point;
  key: string;
  /** The data is left out if the request said that the page has it. */
  url?: string;
}

export type Item = Path | Figure | Facets | Icons | Wash | Art;

export interface Drawing {
  origin: Point;
  size: Point;
  scale: number;
  paper: string;
  edge: string;
  layers: { name: string; items: Item[] }[];
}

export interface Swatch {
  name: string;
  spelling: string;
  ground: string;
  icon?: Icon;
}

export interface Patch {
  look: Swatch;
  cells: Point[];
}

export interface Picture {
  title: string;
  facts: string[];
  warnings: string[];
  captions: string[];
  legend: Swatch[];
  drawing: Drawing;
}

export interface Badge {
  /** Left out if the search stopped before it knew. */
  good?: boolean;
  label: string;
  reason?: string;
}

export interface Handle {
  name: string;
  at: Point;
}

export interface Gauge {
  y: number;
  scale: number;
}

export interface MeshKit {
  handles: Handle[];
  triangles: string[][];
  perspective?: { far: Gauge; near: Gauge; isEven: boolean };
  /** A character in a square of 32, and its height at full size. */
  figure: Path[];
  figureHeight: number;
}

export interface PaintKit {
  palette: Swatch[];
  /** A level of points and triangles has this, and no palette. */
  mesh?: MeshKit;
  /** The note says where to edit a level that cannot be painted, or what a stroke changes. */
  note?: string;
  /** The pencil starts with this tile. */
  usual?: string;
  /** The text has these tiles where the dice have put others. */
  unseen: Patch[];
  /** A room template can be added to each of these. */
  sets: string[];
  canResize: boolean;
}

/** What the page is told of any level, sound or broken. */
export interface Identity {
  /** The revision changes with the text and the configuration. */
  revision: string;
  /** The file's content, whatever its name. */
  fingerprint: string;
  level?: string;
  /** Left out for a level that is not among the file's own. */
  position?: number;
  levels: string[];
}

export interface Scene extends Identity {
  kind: "SceneReply";
  /** The layout changes when a cell comes to stand for other text: the map has grown, or has other rooms. */
  layout: string;
  picture: Picture;
  isGrid: boolean;
  seed: number;
  /** The level starts here, in a file that holds several. */
  place?: Place;
  hasDice: boolean;
  hasCode: boolean;
  hasWallSearch: boolean;
  needsSecondPass: boolean;
  isJudged: boolean;
  /** The level's search was cut short, and `solve` finishes it. */
  isDraft: boolean;
  isRealTime: boolean;
  verdict?: Badge;
  metrics: Record<string, number>;
  interactions: ("place-walls" | "pick-two-points")[];
  refusedWalls: { cell: Point; reason: string }[];
  modes: ModeName[];
  /** There is nothing to look at yet, so the file opens in Paint. */
  isBlank: boolean;
  paintKit?: PaintKit;
}

export interface Broken extends Identity {
  kind: "BrokenReply";
  error: string;
  place?: Place;
}

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Place {
  uri: string;
  source: string;
  range: Range;
  /** A place in a workbook names its cell, because no editor can go there. */
  cell?: string | null;
}

export interface Finding {
  severity: "error" | "warning" | "info";
  rule: string;
  message: string;
  help?: string;
  place: Place;
  seed?: number;
  moves?: Move[];
  mayBeMended: boolean;
}

export interface Ghost {
  title: string;
  skipsLock: boolean;
  patches: Patch[];
}

export interface Subject {
  uri: string;
  /** Without a seed, the service rolls a new one. */
  seed?: number;
  level?: string;
  /** Where the level stood in its file, by which it is found again under another title. */
  position?: number;
}

export interface Query {
  walls?: Point[];
  ends?: Point[];
}

export type ModeName = "look" | "paint" | "play";
export type SceneRequest = Subject & Query & { mode: ModeName; images: string[] };

export interface Thumbnail {
  drawing?: Drawing;
  facts: string[];
  playable?: boolean;
  error?: string;
}

/** A format that a new level can have, with a free name that fits it. */
export interface Offer {
  format: string;
  title: string;
  name: string;
}

export interface Stroke {
  tool:
    | "pencil"
    | "rectangle"
    | "fill"
    | "grow"
    | "shrink"
    | "floor"
    | "obstacle"
    | "insert"
    | "move"
    | "delete"
    | "triangle"
    | "scale"
    | "template";
  side?: "left" | "right" | "up" | "down";
  tile?: string;
  points?: Point[];
  names?: string[];
  scales?: number[];
}

/** A move as `route --moves` spells it. Only the service knows what it means. */
export type Move = string;

export interface Option {
  move: Move;
  /** The `KeyboardEvent.key` that makes the move. */
  key?: string;
  /** The cell that a click must hit. The move may go on past it, to `to`. Options seldom share one. */
  towards: Point;
  path: Point[];
  to: Point;
  /** In real time, where the middle of the player goes. */
  arc?: Point[];
}

export interface Flight {
  arc: Point[];
  seconds: number;
}

export interface Turn {
  /** The moves that could be made. After an edit they may be fewer than were asked for. */
  moves: Move[];
  /** One character for each of those moves. */
  arrows: string;
  position: Point;
  trail: Point[];
  won: boolean;
  holding: { name: string; count?: number }[];
  /** In real time, only those with a key of their own. The call `options` gives all. */
  options: Option[];
  changes: Patch[];
  /** In real time, the trail frame by frame. It ends where the player is. */
  arc?: Point[];
  /** Whether `changes` draw the player too, and a move has stages. */
  isScripted: boolean;
}

/** A stage of a move. */
export interface Moment {
  cause: string;
  changes: Patch[];
  /** The cells whose things or motions this stage has changed. */
  touched: Point[];
  motions: { at: Point; way: "up" | "down" | "left" | "right" | "action" }[];
}

export interface Outlook {
  /** Left out if the search reached its limit. */
  canWin?: boolean;
  /** The number of the move that lost the level, or 0 if it could never be won. */
  lostAt?: number;
  solution: Move[];
  /** The move of the option that leads where the solution's first move does. */
  hint?: Move;
  /** In real time, each move of the solution, and the first as an option. */
  flights?: Flight[];
  aim?: Option;
  /** Whether the level has no goal that a search could prove. */
  isUnjudged: boolean;
}

export interface SourceText {
  name: string;
  isOwn: boolean;
  text: string;
  /** Each token is its line, its first and last column, and its kind. */
  tokens: [number, number, number, string][];
}

export interface Listed {
  uri: string;
  level?: string;
  format: string;
  /** It changes with all that the thumbnail is made from. */
  version: string;
  errors: number;
  warnings: number;
}

export interface Walls {
  score: number;
  cells: Point[];
}

export interface Marks {
  walls: Point[];
  ends: Point[];
  /** The user had built these before a search put others in their place. */
  ownWalls?: Point[];
  /** The walls are those of a search, untouched. */
  areFound?: boolean;
}

export interface Remembered {
  subjects: (Subject & { fingerprint?: string })[];
  marks: [key: string, marks: Marks][];
}

/** Each call has its argument and its result. */
export interface Calls {
  scene: [SceneRequest, Scene | Broken];
  thumbnail: [Subject & { images: string[] }, Thumbnail];
  mends: [Subject, Ghost[]];
  findings: [Subject & { sampling: boolean }, Finding[]];
  sourceAt: [Subject & { point: Point }, Place | null];
  atCursor: [
    Subject & { selection: Range; mode: ModeName; images: string[] },
    { outlines: Point[][]; closeUp?: Picture; level?: string },
  ];
  nextUnplayable: [Subject, number];
  nextMatching: [Subject & { where: string[]; playable: boolean }, number];
  solve: [Subject, null];
  bestWalls: [Subject, Walls];
  wallsText: [Subject & { walls: Point[] }, string];
  code: [Subject, string];
  export: [Subject & Query & { hidden: string[]; ending: string }, string];
  tileAt: [Subject & { point: Point }, string | null];
  paint: [
    Subject & { revision: string; layout: string; stroke: Stroke },
    { revision: string; note?: string; seed?: number },
  ];
  play: [Subject & { moves: Move[] }, Turn];
  options: [Subject & { moves: Move[] }, Option[]];
  stages: [Subject & { moves: Move[] }, Moment[]];
  outlook: [Subject & { moves: Move[] }, Outlook];
  landings: [Subject & { point: Point }, Option[]];

  // Each host answers these itself.
  follow: [SceneRequest | { uri: "" }, unknown];
  undo: [Subject, unknown];
  redo: [Subject, unknown];

  // Only a browser asks these.
  source: [Subject & { source?: string }, SourceText | null];
  folder: [object, { name: string; levels: Listed[]; problems: string[]; unchecked: number }];
  newLevelOffers: [object, { offers: Offer[]; usual: number }];
  /** It answers with the URI of the new file. */
  newLevel: [{ uri: string; format?: string }, string];

  // Only VS Code asks these.
  ready: [object, { remembered: Remembered | null; subject: Subject; selection?: Range }];
  remember: [Remembered, unknown];
  showReportButton: [{ hasDice: boolean }, unknown];
  reveal: [Place, unknown];
  saveText: [object, unknown];
  copy: [{ text: string }, unknown];
  save: [Subject & Query & { hidden: string[]; suffix: string }, unknown];
}

export type Outgoing = { id: number; method: string; params: object } | { cancel: number };

export type News =
  | { type: "show"; subject: Subject; mode?: ModeName }
  | { type: "cursor"; selection: Range }
  | { type: "changed"; ahead?: { request: SceneRequest; json: string } }
  | { type: "history"; canUndo: boolean; canRedo: boolean }
  | { type: "remembered"; data: Remembered }
  | { type: "gone" };

export type Incoming =
  | News
  | { type: "reply"; id: number; json?: string; error?: string }
  | { type: "progress"; id: number; done: number; total: number; json?: string };

declare global {
  /** Exists only in a VS Code webview. */
  const acquireVsCodeApi:
    (() => { postMessage(message: Outgoing): void; setState(state: object): void }) | undefined;
}
