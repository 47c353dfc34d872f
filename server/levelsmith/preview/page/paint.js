/** Paint mode: tiles with pencil, rectangle, fill and pick. A path goes to `MeshPaint`. The text stays the only truth. */

import { bindButtons, buttonById, byId, element, fill } from "./dom.js";
import { cellsBetween, cellsWithin, neighbourOf } from "./geometry.js";
import { MeshPaint } from "./mesh-paint.js";
import { COLORS } from "./overlay.js";
import { swatchCanvas } from "./renderer.js";
import { Resize } from "./resize.js";
import { describe } from "./status.js";
import { StrokeQueue } from "./stroke-queue.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { PaintKit, Point, Scene, Stroke, Subject, Swatch } from "./protocol" */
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
};
const TOOLS = /** @type {Tool[]} */ (Object.keys(HINTS));
/** @type {PaintKit} */
const NO_KIT = { palette: [], unseen: [], sets: [], canResize: false };
const DEALT_ANEW =
  "With that stroke, this seed deals other rooms. The stroke is in its template, and Undo takes it back";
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
  #mesh;
  #resize = new Resize((stroke) => {
    const { scene } = this.#viewer;
    if (scene) {
      this.#commit(this.#draftOf(stroke), scene);
    }
  });
  /** @type {StrokeQueue<Draft>} */
  #queue = new StrokeQueue((draft, base) => this.#send(draft, base));

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    this.#mesh = new MeshPaint(viewer, (stroke, scene) => this.#commit(this.#draftOf(stroke), scene));
    viewer.onOtherNews = (news) => {
      if (news.type === "history") {
        buttonById("undo").disabled = !news.canUndo;
        buttonById("redo").disabled = !news.canRedo;
      }
    };
    viewer.host.bindSaveKey?.((save) => viewer.status.attempt(this.#queue.after(save)));
    bindButtons({
      ...Object.fromEntries(TOOLS.map((tool) => [tool, () => this.#pickUp(tool)])),
      "add-template": () => this.#addTemplate(),
      undo: () => this.#travel("undo"),
      redo: () => this.#travel("redo"),
    });
  }

  /** @param {Scene} scene */
  update({ paintKit = NO_KIT, revision }) {
    const isNew = this.#kit === NO_KIT;
    const { palette, mesh, note, usual } = (this.#kit = paintKit);
    this.#queue.arriveAt(revision);
    if (palette.length > 0) {
      this.#swatch =
        palette.find((each) => each.spelling === this.#swatch?.spelling) ??
        palette.find((each) => each.spelling === usual);
    }
    byId("paint-tools").hidden = palette.length === 0;
    byId("history").hidden = palette.length === 0 && !mesh;
    Object.assign(byId("paint-note"), { hidden: !note, textContent: note && describe(note) });
    byId("unseen-note").hidden = paintKit.unseen.length === 0;
    byId("templates").hidden = paintKit.sets.length === 0;
    fill("template-set", paintKit.sets, (sets) => sets.map((name) => new Option(name, name)));
    fill("palette", palette, () => palette.map((swatch) => this.#paletteButton(swatch)));
    this.#showChoices();
    this.#resize.update(paintKit.canResize);
    this.#mesh.update(mesh);
    if (isNew) {
      this.#scrollToSwatch();
    }
  }

  get hides() {
    return this.#mesh.hides;
  }

  /**
   * @param {Point} spot
   * @returns {Gesture | undefined}
   */
  begin(spot) {
    const [tool, tile] = [this.#tool, this.#swatch?.spelling];
    if (this.#kit.mesh) {
      return this.#mesh.begin(spot);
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
    const { palette, mesh, note } = this.#kit;
    if (mesh) {
      this.#mesh.click(spot);
    } else if (palette.length === 0) {
      status.say(describe(note ?? ""));
    } else if (this.#tool === "fill" && scene) {
      void this.#commit(this.#draftOf({ tool: "fill", tile: this.#swatch?.spelling, points: [spot] }), scene);
    } else if (this.#tool === "pick") {
      status.attempt(this.#pickTile(spot));
    }
  }

  /** The brackets go through the palette. @param {KeyboardEvent} event */
  key(event) {
    const { palette, mesh } = this.#kit;
    if (mesh) {
      return this.#mesh.key(event);
    }
    const step = { "[": -1, "]": 1 }[event.key];
    if (step && palette.length > 0) {
      this.#choose(neighbourOf(palette, this.#swatch, step));
    }
    return Boolean(step);
  }

  /** @param {Overlay} overlay */
  drawOverlay(overlay) {
    const { scene } = this.#viewer;
    if (this.#kit.mesh) {
      this.#mesh.drawOverlay(
        overlay,
        this.#queue.pending.map(({ stroke }) => stroke),
      );
      return;
    }
    if (scene && this.#kit.palette.length > 0) {
      overlay.rules(scene.picture.drawing.size, "#8888883a");
      this.#kit.unseen.forEach(({ cells, look }) => overlay.tags(cells, look));
    }
    [...this.#queue.pending, ...(this.#draft ? [this.#draft] : [])].forEach((draft) =>
      this.#drawDraft(overlay, draft),
    );
  }

  /** @param {Overlay} overlay @param {Draft} draft */
  #drawDraft(overlay, { stroke: { tool, points = [] }, swatch }) {
    const [first, last] = points;
    if (tool === "rectangle" && first && last && swatch) {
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
          void this.#commit(draft, scene);
        }
      },
    };
  }

  /** It goes as a stroke, so that it waits its turn and Undo takes it back. */
  #addTemplate() {
    const { scene } = this.#viewer;
    const { value } = /** @type {HTMLSelectElement} */ (byId("template-set"));
    if (scene) {
      this.#commit(this.#draftOf({ tool: "template", tile: value }), scene);
    }
  }

  /** @param {Stroke} stroke */
  #draftOf(stroke) {
    return { stroke, subject: this.#viewer.subject, swatch: this.#swatch };
  }

  /** @param {Draft} draft @param {Scene} scene */
  #commit(draft, scene) {
    const { status, stage } = this.#viewer;
    const sent = this.#queue.add(draft, scene).finally(() => stage.redraw());
    status.attempt(sent);
    stage.redraw();
    return sent;
  }

  /** Makes a stroke, and says what it did besides painting. @param {Draft} draft @param {Base} base */
  async #send({ stroke, subject }, base) {
    const viewer = this.#viewer;
    const { revision, note, seed } = await viewer
      .call("paint", { ...subject, ...base, stroke })
      .finally(viewer.refresh);
    if (seed !== undefined && subject === viewer.subject) {
      await viewer.choose({ seed });
    }
    const { scene } = viewer;
    const isDealtAnew =
      stroke.tool !== "template" &&
      !stroke.side &&
      subject === viewer.subject &&
      scene?.hasDice &&
      scene.layout !== base.layout;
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
    if (direction === "undo" && this.#mesh.dropCorner()) {
      return;
    }
    viewer.status.attempt(
      this.#queue.after(async () => void (await viewer.call(direction, subject).finally(viewer.refresh))),
    );
    viewer.stage.focus();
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

  /** @param {Tool} tool */
  #pickUp(tool) {
    this.#tool = tool;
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
    const { palette } = this.#kit;
    TOOLS.forEach((tool) => (byId(tool).ariaPressed = String(tool === this.#tool)));
    [...byId("palette").children].forEach(
      (button, index) => (button.ariaPressed = String(palette[index] === this.#swatch)),
    );
    byId("stage").dataset.tool = palette.length > 0 ? this.#tool : "none";
    this.#viewer.status.hint(palette.length > 0 ? HINTS[this.#tool] : "");
  }

  /** @param {Swatch} swatch */
  #paletteButton(swatch) {
    const { name, spelling } = swatch;
    const onclick = () => this.#choose(this.#kit.palette.find((each) => each.spelling === spelling));
    const label = [element("span", {}, name), element("code", {}, spelling.trim())];
    return element("button", { onclick, title: name, value: spelling }, swatchCanvas(swatch), ...label);
  }
}
