/** Look mode: a click goes to the source, builds a wall or picks an end of a route. It also copies and saves. */

import { bindButtons, byId } from "./dom.js";
import { Landings } from "./flights.js";
import { isSamePoint } from "./memory.js";
import { COLORS } from "./overlay.js";
import { describe } from "./status.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Marks, Point, Scene, Walls } from "./protocol" */
/** @import { Mode, Viewer } from "./viewer.js" */
/** @typedef {keyof typeof HINTS} Tool */

const HINTS = {
  "go-to-source": "Click the level to go to the text that made it",
  "place-walls": "Click a cell to build or remove a wall",
  "pick-two-points": "Click where the route starts",
};
const TOOLS = /** @type {Tool[]} */ (Object.keys(HINTS));

/** @implements {Mode} */
export class Look {
  #viewer;
  #landings;
  /** @type {Tool} */
  #tool = "go-to-source";

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    this.#landings = new Landings(viewer);
    const { status, host } = viewer;
    bindButtons({
      ...Object.fromEntries(
        TOOLS.map((tool) => [tool, () => this.#pickUp(tool === this.#tool ? "go-to-source" : tool)]),
      ),
      "best-walls": () => status.attempt(this.#findWalls()),
      "own-walls": () => this.#restoreWalls(),
      clear: () => this.#clear(),
      "undo-marks": () => this.#undo(),
      "copy-walls": () => status.attempt(this.#copyWalls()),
      copy: () => status.attempt(this.#copyCode()),
      save: () => (host.asksForFileName ? status.attempt(this.#save("png")) : this.#offerEndings()),
      "save-png": () => status.attempt(this.#save("png")),
      "save-svg": () => status.attempt(this.#save("svg")),
    });
  }

  /** @param {Scene} scene */
  update({ interactions, hasCode, hasWallSearch }) {
    const { memory, subject, stage, status } = this.#viewer;
    this.leave();
    this.hover(stage.spot);
    /** @type {Tool[]} */
    const offered = ["go-to-source", ...interactions];
    const { walls, ends, ownWalls } = memory.marks(subject);
    this.#tool = offered.includes(this.#tool) ? this.#tool : "go-to-source";
    for (const tool of TOOLS) {
      Object.assign(byId(tool), {
        hidden: !offered.includes(tool),
        ariaPressed: String(tool === this.#tool),
      });
    }
    byId("look-tools").hidden = interactions.length === 0;
    byId("clear").hidden = walls.length + ends.length === 0;
    byId("best-walls").hidden = !hasWallSearch;
    byId("own-walls").hidden = !ownWalls?.length;
    byId("undo-marks").hidden = memory.history(subject).earlierMarks.length === 0;
    byId("copy-walls").hidden = walls.length === 0;
    byId("copy").hidden = !hasCode;
    byId("stage").dataset.tool = this.#tool;
    status.hint(
      this.#tool === "pick-two-points" && ends.length === 1
        ? "Click where the route ends"
        : HINTS[this.#tool],
    );
  }

  leave() {
    this.hover(undefined);
  }

  /** @param {Point | undefined} spot */
  hover(spot) {
    this.#landings.hover(spot);
  }

  /** @param {Point} spot */
  click(spot) {
    const viewer = this.#viewer;
    const { subject, status, memory } = viewer;
    status.say("");
    if (this.#tool === "go-to-source") {
      const found = viewer.call("sourceAt", { ...subject, point: viewer.stage.pointOf(spot) });
      status.attempt(found.then((place) => viewer.reveal(place)));
    } else if (this.#tool === "place-walls") {
      void this.#toggleWall(spot);
    } else {
      this.#keepForUndo();
      memory.addEnd(subject, spot);
      void viewer.refresh().then(() => this.#explainVerdict());
    }
  }

  /** @param {Overlay} overlay */
  drawOverlay(overlay) {
    const { outlines, memory, subject, stage } = this.#viewer;
    const [start, goal] = memory.marks(subject).ends;
    this.#viewer.ghosts.draw(overlay);
    this.#landings.draw(overlay);
    overlay.polygons(outlines, {
      color: COLORS.lit,
      width: Math.min(Math.max(overlay.cellSize / 10, 1.5), 2.5),
    });
    if (start && !goal) {
      overlay.dot(stage.pointOf(start), 7, { fill: COLORS.good, color: COLORS.white });
    }
  }

  /** @param {Tool} tool */
  #pickUp(tool) {
    this.#tool = tool;
    this.#viewer.status.say("");
    this.#viewer.present();
  }

  #clear() {
    this.#keepForUndo();
    this.#mark({ walls: [], ends: [] });
  }

  #restoreWalls() {
    const { memory, subject } = this.#viewer;
    this.#keepForUndo();
    this.#mark({ walls: memory.marks(subject).ownWalls ?? [], ownWalls: undefined, areFound: false });
  }

  #keepForUndo() {
    const { memory, subject } = this.#viewer;
    memory.history(subject).earlierMarks.push(memory.marks(subject));
  }

  #undo() {
    const { memory, subject } = this.#viewer;
    const marks = memory.history(subject).earlierMarks.pop();
    if (marks) {
      this.#mark({ ownWalls: undefined, areFound: false, ...marks });
    }
  }

  /** @param {Partial<Marks>} change */
  #mark(change) {
    const { memory, subject, status, stage } = this.#viewer;
    memory.mark(subject, change);
    status.cancelJob();
    status.say("");
    stage.focus();
    void this.#viewer.refresh();
  }

  /** Each better set of walls is built as soon as it is found, and stays if the search is cancelled. */
  async #findWalls() {
    const viewer = this.#viewer;
    const { subject, memory, status, scene, stage } = viewer;
    const { walls, ownWalls, areFound } = memory.marks(subject);
    const kept = areFound || walls.length === 0 ? ownWalls : walls;
    const built = walls.length > 0 && scene?.verdict?.good ? (scene.metrics.route_length ?? 0) : -1;
    let best = built;
    /** @type {(found: Walls) => void} */
    const build = ({ score, cells }) => {
      if (score > best) {
        if (best === built) {
          this.#keepForUndo();
        }
        best = score;
        memory.mark(subject, { walls: cells, ownWalls: kept, areFound: true });
        void viewer.refresh();
      }
    };
    stage.focus();
    status.say("");
    const found = await status.runJob("Looking for walls", (job) => viewer.call("bestWalls", subject, job), {
      hear: build,
    });
    build(found);
    await viewer.refresh();
    status.say(
      found.score > built
        ? `The best walls found score ${found.score}`
        : `The best walls found score ${found.score}, so those that are built stay`,
    );
  }

  /** @param {Point} cell */
  async #toggleWall(cell) {
    const viewer = this.#viewer;
    const { subject, memory, status } = viewer;
    status.cancelJob();
    this.#keepForUndo();
    memory.toggleWall(subject, cell);
    await viewer.refresh();
    const refused = viewer.scene?.refusedWalls.find((wall) => isSamePoint(wall.cell, cell));
    if (refused && subject === viewer.subject) {
      memory.history(subject).earlierMarks.pop();
      memory.mark(subject, { walls: memory.marks(subject).walls.filter((wall) => !isSamePoint(wall, cell)) });
      await viewer.refresh();
      status.say(describe(refused.reason));
    } else {
      this.#explainVerdict();
    }
  }

  #explainVerdict() {
    const { label, reason } = this.#viewer.scene?.verdict ?? {};
    if (reason) {
      this.#viewer.status.say(`${label}: ${reason}`);
    }
  }

  async #copyCode() {
    const viewer = this.#viewer;
    await viewer.host.copy(await viewer.call("code", viewer.subject));
    viewer.status.say("The level's code is on the clipboard");
  }

  async #copyWalls() {
    const { host, memory, scene, status, subject } = this.#viewer;
    const refused = scene?.refusedWalls ?? [];
    const walls = memory
      .marks(subject)
      .walls.filter((wall) => !refused.some(({ cell }) => isSamePoint(cell, wall)));
    await host.copy(await this.#viewer.call("wallsText", { ...subject, walls }));
    status.say("The walls are on the clipboard, as `route --walls` takes them");
  }

  #offerEndings() {
    byId("endings").showPopover();
    byId("save-png").focus();
  }

  /** @param {string} ending */
  async #save(ending) {
    const { scene, subject, memory, hiddenLayers, host } = this.#viewer;
    byId("endings").hidePopover();
    const level =
      (scene?.levels.length ?? 0) > 1 ? subject.level?.replace(/[^\p{L}\p{N}-]+/gu, "_") : undefined;
    const suffix = ["", level ?? [], scene?.hasDice ? scene.seed : []].flat().join("-");
    await host.save(
      { ...subject, ...memory.query(subject), hidden: [...hiddenLayers] },
      `${suffix}.${ending}`,
    );
  }
}
