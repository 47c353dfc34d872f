/** Paint mode: tiles with pencil, rectangle, fill and pick, and a path by its points. The text stays the only truth. */

import { bindButtons, buttonById, byId, element, fill, isTouch } from "./dom.js";
import { cellsBetween, cellsWithin, handleNear, neighbourOf, trianglesAfterMove } from "./geometry.js";
import { isSamePoint } from "./memory.js";
import { COLORS } from "./overlay.js";
import { swatchCanvas } from "./renderer.js";
import { describe } from "./status.js";
import { StrokeQueue } from "./stroke-queue.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Handle, PaintKit, Point, Scene, Stroke, Subject, Swatch } from "./protocol" */
/** @import { Gesture } from "./stage.js" */
/** @import { Base } from "./stroke-queue.js" */
/** @import { Mode, Viewer } from "./viewer.js" */
/** @typedef {keyof typeof HINTS} Tool */
/** @typedef {{ stroke: Stroke, subject: Subject, swatch?: Swatch }} Draft */

const HINTS = {
  pencil: "Click or drag to paint",
  rectangle: "Drag from one corner to the other",
  fill: "Click an area to fill it",
  pick: "Click a cell to paint with its tile",
  move: isTouch() ? "Drag a point" : "Drag a point. [ and ] go from point to point",
  triangle: "Click three points to add or remove their triangle",
};
const TOOLS = /** @type {Tool[]} */ (Object.keys(HINTS));
/** @type {Tool[]} */
const MESH_TOOLS = ["move", "triangle"];
/** @type {PaintKit} */
const NO_KIT = { palette: [], handles: [], triangles: [], unseen: [] };
const DEALT_ANEW =
  "With that stroke, this seed deals other rooms. The stroke is in its template, and Undo takes it back";
const HANDLE_REACH = 14;
const MOST_PREVIEWED_CELLS = 1500;

/** @implements {Mode} */
export class Paint {
  #viewer;
  #kit = NO_KIT;
  /** @type {Tool} */
  #tool = "pencil";
  /** @type {Swatch | undefined} */
  #swatch;
  /** @type {Draft | undefined} */
  #draft;
  /** The corners that have been clicked so far. @type {Handle[]} */
  #corners = [];
  /** @type {StrokeQueue<Draft>} */
  #queue = new StrokeQueue((draft, base) => this.#send(draft, base));

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    viewer.onOtherNews = (news) => {
      if (news.type === "history") {
        buttonById("undo").disabled = !news.canUndo;
        buttonById("redo").disabled = !news.canRedo;
      }
    };
    viewer.host.bindSaveKey?.((save) => viewer.status.attempt(this.#queue.after(save)));
    bindButtons({
      ...Object.fromEntries(TOOLS.map((tool) => [tool, () => this.#pickUp(tool)])),
      undo: () => this.#travel("undo"),
      redo: () => this.#travel("redo"),
    });
  }

  /** @param {Scene} scene */
  update({ paintKit = NO_KIT, revision }) {
    const isNew = this.#kit === NO_KIT;
    const { palette, handles, note, usual } = (this.#kit = paintKit);
    const offered = TOOLS.filter((tool) => (MESH_TOOLS.includes(tool) ? handles : palette).length > 0);
    this.#queue.arriveAt(revision);
    if (offered.length > 0) {
      this.#tool = offered.includes(this.#tool) ? this.#tool : (offered[0] ?? this.#tool);
      this.#swatch =
        palette.find((each) => each.spelling === this.#swatch?.spelling) ??
        palette.find((each) => each.spelling === usual);
    }
    TOOLS.forEach((tool) => (byId(tool).hidden = !offered.includes(tool)));
    byId("paint-tools").hidden = byId("history").hidden = offered.length === 0;
    Object.assign(byId("paint-note"), { hidden: !note, textContent: note && describe(note) });
    byId("unseen-note").hidden = paintKit.unseen.length === 0;
    fill("palette", palette, () => palette.map((swatch) => this.#paletteButton(swatch)));
    this.#showChoices();
    if (isNew) {
      this.#scrollToSwatch();
    }
  }

  reset() {
    this.#corners = [];
  }

  /**
   * @param {Point} spot
   * @returns {Gesture | undefined}
   */
  begin(spot) {
    const [tool, tile] = [this.#tool, this.#swatch?.spelling];
    const handle = this.#handleNear(spot);
    if (tool === "move" && handle) {
      const [right, down] = [handle.at[0] - spot[0], handle.at[1] - spot[1]];
      return this.#gesture({ tool, names: [handle.name], points: [handle.at] }, (_, [x, y]) => [
        [x + right, y + down],
      ]);
    } else if (this.#kit.palette.length === 0) {
      return undefined;
    } else if (tool === "pencil") {
      return this.#gesture({ tool, tile, points: [spot] }, (points, to) => [
        ...points,
        ...cellsBetween(points.at(-1) ?? to, to),
      ]);
    } else if (tool === "rectangle") {
      return this.#gesture({ tool, tile, points: [spot, spot] }, (_, to) => [spot, to]);
    }
    return undefined;
  }

  /** @param {Point} spot */
  click(spot) {
    const { scene, status } = this.#viewer;
    const { palette, handles, note } = this.#kit;
    if (palette.length + handles.length === 0) {
      status.say(describe(note ?? ""));
    } else if (this.#tool === "fill" && scene) {
      this.#commit(this.#draftOf({ tool: "fill", tile: this.#swatch?.spelling, points: [spot] }), scene);
    } else if (this.#tool === "pick") {
      status.attempt(this.#pickTile(spot));
    } else if (this.#tool === "triangle" && scene) {
      this.#toggleCorner(this.#handleNear(spot), scene);
    }
  }

  /** The brackets go through the palette, or from point to point. @param {KeyboardEvent} event */
  key({ key }) {
    const step = { "[": -1, "]": 1 }[key];
    const { palette, handles } = this.#kit;
    const { stage } = this.#viewer;
    if (step && palette.length > 0) {
      this.#choose(neighbourOf(palette, this.#swatch, step));
    } else if (step && !this.#draft) {
      const present = handles.find((handle) => isSamePoint(handle.at, stage.spot));
      const next = neighbourOf(handles, present, step);
      if (next) {
        stage.camera.bringIntoView(next.at);
        stage.moveTo(next.at);
        this.#viewer.status.say(`Point ${next.name}`);
      }
    }
    return Boolean(step);
  }

  /** @param {Overlay} overlay */
  drawOverlay(overlay) {
    const { scene, stage } = this.#viewer;
    if (scene && this.#kit.palette.length > 0) {
      overlay.rules(scene.picture.drawing.size, "#8888883a");
      this.#kit.unseen.forEach(({ cells, look }) => overlay.tags(cells, look));
    }
    const hovered = stage.spot && this.#handleNear(stage.spot);
    for (const handle of this.#kit.handles) {
      const isChosen = this.#corners.some(({ name }) => name === handle.name);
      const style = { fill: isChosen ? COLORS.lit : COLORS.white, color: COLORS.accent };
      overlay.dot(handle.at, handle === hovered || isChosen ? 7 : 4.5, style);
    }
    if (this.#corners.length > 0) {
      const corners = [...this.#corners, ...(hovered ? [hovered] : [])].map(({ at }) => at);
      overlay.polygons([corners], { color: COLORS.lit, fill: `${COLORS.lit}40`, dashed: true });
    }
    [...this.#queue.pending, ...(this.#draft ? [this.#draft] : [])].forEach((draft) =>
      this.#drawDraft(overlay, draft),
    );
  }

  /** @param {Overlay} overlay @param {Draft} draft */
  #drawDraft(overlay, { stroke: { tool, points = [], names = [] }, swatch }) {
    const [[first, last], [name]] = [points, names];
    if (tool === "move" && first && name) {
      for (const { corners, folds } of trianglesAfterMove(this.#kit.triangles, this.#kit.handles, {
        name,
        at: first,
      })) {
        const color = folds ? COLORS.bad : COLORS.accent;
        overlay.polygons([corners], { color, fill: color + (folds ? "b0" : "30") });
      }
      overlay.dot(first, 7, { fill: COLORS.accent, color: COLORS.white });
    } else if (tool === "rectangle" && first && last && swatch) {
      const cells = (Math.abs(first[0] - last[0]) + 1) * (Math.abs(first[1] - last[1]) + 1);
      if (cells <= MOST_PREVIEWED_CELLS) {
        overlay.tiles(cellsWithin(first, last), swatch);
      }
      overlay.block(first, last, { color: COLORS.accent, fill: `${COLORS.accent}20`, rim: true });
    } else if (swatch) {
      overlay.tiles(points, swatch);
    }
  }

  /**
   * @param {Stroke} stroke
   * @param {(points: Point[], to: Point) => Point[]} extend
   * @returns {Gesture}
   */
  #gesture(stroke, extend) {
    const { scene, status } = this.#viewer;
    const draft = (this.#draft = this.#draftOf(stroke));
    status.say("");
    return {
      takesTwoKeys: stroke.tool !== "pencil",
      move: (to) => (stroke.points = extend(stroke.points ?? [], to)),
      cancel: () => (this.#draft = undefined),
      end: () => {
        this.#draft = undefined;
        // The scene is the one that the stroke began on: if the text has changed since, it is refused.
        if (scene) {
          this.#commit(draft, scene);
        }
      },
    };
  }

  /** @param {Stroke} stroke */
  #draftOf(stroke) {
    return { stroke, subject: this.#viewer.subject, swatch: this.#swatch };
  }

  /** @param {Draft} draft @param {Scene} scene */
  #commit(draft, scene) {
    const { status, stage } = this.#viewer;
    status.attempt(this.#queue.add(draft, scene).finally(() => stage.redraw()));
    stage.redraw();
  }

  /** Makes a stroke, and says what it did besides painting. @param {Draft} draft @param {Base} base */
  async #send({ stroke, subject }, base) {
    const viewer = this.#viewer;
    const { revision, note } = await viewer
      .call("paint", { ...subject, ...base, stroke })
      .finally(viewer.refresh);
    const { scene } = viewer;
    const isDealtAnew = subject === viewer.subject && scene?.hasDice && scene.layout !== base.layout;
    const notes = [...(isDealtAnew ? [DEALT_ANEW] : []), ...(note ? [describe(note)] : [])];
    if (notes.length > 0) {
      viewer.status.say(notes.join(". "));
    }
    return revision;
  }

  /** @param {"undo" | "redo"} direction */
  #travel(direction) {
    const viewer = this.#viewer;
    const { subject } = viewer;
    viewer.status.attempt(
      this.#queue.after(async () => void (await viewer.call(direction, subject).finally(viewer.refresh))),
    );
    viewer.stage.focus();
  }

  /** @param {Handle | undefined} handle @param {Scene} scene */
  #toggleCorner(handle, scene) {
    const others = this.#corners.filter(({ name }) => name !== handle?.name);
    this.#corners = !handle ? [] : others.length < this.#corners.length ? others : [...others, handle];
    if (this.#corners.length === 3) {
      this.#commit(this.#draftOf({ tool: "triangle", names: this.#corners.map(({ name }) => name) }), scene);
      this.#corners = [];
    }
    this.#viewer.stage.redraw();
  }

  /** @param {Point} spot */
  async #pickTile(spot) {
    const viewer = this.#viewer;
    const spelling = await viewer.call("tileAt", { ...viewer.subject, point: spot });
    const swatch = this.#kit.palette.find((each) => each.spelling === spelling);
    if (swatch) {
      this.#choose(swatch);
    } else {
      viewer.status.say("The palette has no tile for this cell");
    }
  }

  /** @param {Point} spot */
  #handleNear(spot) {
    return handleNear(this.#kit.handles, spot, HANDLE_REACH * this.#viewer.stage.pixel);
  }

  /** @param {Tool} tool */
  #pickUp(tool) {
    this.#tool = tool;
    this.#corners = [];
    this.#viewer.status.say("");
    this.#viewer.stage.cancelGesture();
    this.#showChoices();
  }

  /** @param {Swatch | undefined} swatch */
  #choose(swatch) {
    this.#swatch = swatch;
    this.#tool = this.#tool === "pick" ? "pencil" : this.#tool;
    this.#showChoices();
    this.#scrollToSwatch();
  }

  #scrollToSwatch() {
    byId("palette").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }

  #showChoices() {
    const { palette, handles } = this.#kit;
    TOOLS.forEach((tool) => (byId(tool).ariaPressed = String(tool === this.#tool)));
    [...byId("palette").children].forEach(
      (button, index) => (button.ariaPressed = String(palette[index] === this.#swatch)),
    );
    byId("stage").dataset.tool = palette.length + handles.length > 0 ? this.#tool : "none";
    this.#viewer.status.hint(palette.length + handles.length > 0 ? HINTS[this.#tool] : "");
  }

  /** @param {Swatch} swatch */
  #paletteButton(swatch) {
    const { name, spelling } = swatch;
    const onclick = () => this.#choose(this.#kit.palette.find((each) => each.spelling === spelling));
    const label = [element("span", {}, name), element("code", {}, spelling.trim())];
    return element("button", { onclick, title: name, value: spelling }, swatchCanvas(swatch), ...label);
  }
}
