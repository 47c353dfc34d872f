/** The tools of Paint for a level that is made of points and triangles. */

import { bindButtons, buttonById, byId, isTouch } from "./dom.js";
import { Gauges } from "./gauges.js";
import { neighbourOf } from "./geometry.js";
import { isSamePoint } from "./memory.js";
import { handleNear, isBadMove, sideNear, sidesOf } from "./mesh-geometry.js";
import { Outline } from "./outline.js";
import { COLORS } from "./overlay.js";

/** @import { Side } from "./mesh-geometry.js" */
/** @import { Overlay } from "./overlay.js" */
/** @import { Handle, MeshKit, Point, Scene, Stroke } from "./protocol" */
/** @import { Gesture } from "./stage.js" */
/** @import { Viewer } from "./viewer.js" */
/** @typedef {keyof typeof HINTS} Tool */

const HINTS = {
  floor: "Click each corner of the floor",
  obstacle: "Click each corner of the obstacle",
  move: isTouch() ? "Drag a point" : "Drag a point. [ and ] go from point to point",
  insert: "Click a side or any place to add a point",
  delete: "Click a point to delete it",
  triangle: "Click three points to add or remove their triangle",
  scale: "Drag a figure's handle up or down",
};
const TOOLS = /** @type {Tool[]} */ (Object.keys(HINTS));
/** @type {MeshKit} */
const NO_KIT = { handles: [], triangles: [], figure: [], figureHeight: 1 };
const CROSSED = "The outline crosses itself, so nothing was written. Take back a corner, or start again";
// How near the pointer must be, in CSS pixels.
const HANDLE_REACH = 14;
const SNAP_REACH = 8;

export class MeshPaint {
  #viewer;
  #commit;
  #gauges;
  #kit = NO_KIT;
  /** @type {Side[]} */
  #sides = [];
  /** @type {Tool} */
  #tool = "move";
  #outline = new Outline();
  /** The point that is being dragged, where it is by now. @type {Handle | undefined} */
  #dragged;
  /** The corners of a triangle that have been clicked so far. @type {Handle[]} */
  #corners = [];

  /** @param {Viewer} viewer @param {(stroke: Stroke, scene: Scene) => Promise<void>} commit It says why, if it fails. */
  constructor(viewer, commit) {
    this.#viewer = viewer;
    this.#commit = commit;
    this.#gauges = new Gauges(viewer.stage, (scales) => void this.#send({ tool: "scale", scales }));
    viewer.fileListeners.push(() => {
      this.#tool = "move";
      this.#dropDraft();
    });
    bindButtons({
      ...Object.fromEntries(TOOLS.map((tool) => [tool, () => this.#pickUp(tool)])),
      "close-outline": () => this.#closeOutline(),
      "drop-corner": () => this.dropCorner(),
    });
  }

  /** The figures of the sample walk would stand in the way. */
  get hides() {
    return this.#isTracing || this.#tool === "scale" ? ["route"] : [];
  }

  /** @param {MeshKit | undefined} kit */
  update(kit) {
    this.#kit = kit ?? NO_KIT;
    const { triangles, handles } = this.#kit;
    this.#sides = sidesOf(triangles, handles);
    byId("mesh-tools").hidden = !kit;
    byId("perspective").hidden = byId("outline-tools").hidden = true;
    if (kit) {
      this.#gauges.update(kit);
      TOOLS.forEach((tool) => (buttonById(tool).disabled = !this.#isUsable(tool)));
      if (!this.#isUsable(this.#tool)) {
        this.#tool = "floor";
      }
      this.#showTool();
    }
  }

  /** Takes back the outline's last corner. Returns whether there was one. */
  dropCorner() {
    const dropped = this.#outline.corners.pop();
    this.#showOutline();
    return Boolean(dropped);
  }

  /**
   * @param {Point} spot
   * @returns {Gesture | undefined}
   */
  begin(spot) {
    const { scene, status } = this.#viewer;
    const handle = this.#handleNear(spot);
    if (handle && this.#tool === "scale") {
      return this.#gauges.drag(handle, spot);
    } else if (!handle || this.#tool !== "move") {
      return undefined;
    }
    const [right, down] = [handle.at[0] - spot[0], handle.at[1] - spot[1]];
    const dragged = (this.#dragged = { ...handle });
    status.say("");
    return {
      takesTwoKeys: true,
      move: ([x, y]) => (dragged.at = [x + right, y + down]),
      cancel: () => (this.#dragged = undefined),
      end: () => {
        this.#dragged = undefined;
        void this.#send({ tool: "move", names: [dragged.name], points: [dragged.at] }, scene);
      },
    };
  }

  /** @param {Point} spot */
  click(spot) {
    const handle = this.#handleNear(spot);
    this.#viewer.status.say("");
    if (this.#isTracing) {
      this.#addCorner(spot);
    } else if (this.#tool === "insert") {
      const { at, side } = this.#snapped(spot);
      void this.#send({ tool: "insert", points: [at], names: side?.names });
    } else if (this.#tool === "delete" && handle) {
      void this.#send({ tool: "delete", names: [handle.name] });
    } else if (this.#tool === "triangle") {
      this.#toggleCorner(handle);
    }
    this.#viewer.stage.redraw();
  }

  /** @param {KeyboardEvent} event */
  key({ key }) {
    const step = { "[": -1, "]": 1 }[key];
    if (step && !this.#dragged) {
      this.#stepToHandle(step);
    } else if (key === "Escape" && this.#outline.corners.length + this.#corners.length > 0) {
      this.#dropDraft();
      return true;
    }
    return Boolean(step);
  }

  /** @param {Overlay} overlay @param {Stroke[]} pending The strokes that are not yet in the picture. */
  drawOverlay(overlay, pending) {
    const { spot } = this.#viewer.stage;
    const hovered = spot && this.#handleNear(spot);
    if (this.#tool === "scale") {
      this.#gauges.draw(overlay, hovered);
      return;
    }
    for (const handle of this.#kit.handles) {
      const isChosen = this.#corners.some(({ name }) => name === handle.name);
      const isDoomed = handle === hovered && this.#tool === "delete";
      const fill = isDoomed ? COLORS.bad : isChosen ? COLORS.lit : COLORS.white;
      overlay.dot(handle.at, handle === hovered || isChosen ? 7 : 4.5, { fill, color: COLORS.accent });
    }
    if (this.#isTracing) {
      const color = this.#tool === "floor" ? COLORS.accent : COLORS.lit;
      this.#outline.draw(overlay, color, spot && this.#nextCorner(spot));
    } else if (this.#tool === "insert" && spot) {
      const { at, side } = this.#snapped(spot);
      overlay.line(side?.ends ?? [], { color: COLORS.accent, width: 3 });
      overlay.dot(at, 5, { fill: COLORS.accent, color: COLORS.white });
    } else if (this.#corners.length > 0) {
      const corners = [...this.#corners, ...(hovered ? [hovered] : [])].map(({ at }) => at);
      overlay.polygons([corners], { color: COLORS.lit, fill: `${COLORS.lit}40`, dashed: true });
    } else if (this.#dragged) {
      this.#drawMove(overlay, this.#dragged);
    }
    for (const { points = [] } of pending) {
      overlay.polygons([points], { color: COLORS.accent, dashed: true });
      points.forEach((at) => overlay.dot(at, 4.5, { fill: COLORS.accent, color: COLORS.white }));
    }
  }

  /** @param {Overlay} overlay @param {Handle} moved */
  #drawMove(overlay, moved) {
    const color = isBadMove(this.#sides, moved) ? COLORS.bad : COLORS.accent;
    for (const { names, ends, isWall } of this.#sides.filter((side) => side.names.includes(moved.name))) {
      const fixed = ends[names[0] === moved.name ? 1 : 0];
      overlay.line([fixed, moved.at], { color, width: isWall ? 3 : 1.5, rim: isWall });
    }
    overlay.dot(moved.at, 7, { fill: color, color: COLORS.white });
  }

  get #isTracing() {
    return this.#tool === "floor" || this.#tool === "obstacle";
  }

  /** What the pointer can take hold of with the present tool. */
  get #handles() {
    return this.#tool === "scale" ? this.#gauges.handles : this.#kit.handles;
  }

  /** @param {Tool} tool */
  #isUsable(tool) {
    const { handles, triangles, perspective } = this.#kit;
    const [hasPoints, hasFloor] = [handles.length > 0, triangles.length > 0];
    return {
      floor: true,
      obstacle: hasFloor,
      move: hasPoints,
      insert: hasFloor,
      delete: hasPoints,
      triangle: hasPoints,
      scale: Boolean(perspective),
    }[tool];
  }

  /** Returns whether the stroke was written. @param {Stroke} stroke */
  async #send(stroke, scene = this.#viewer.scene) {
    return scene
      ? this.#commit(stroke, scene).then(
          () => true,
          () => false,
        )
      : false;
  }

  /** @param {Point} spot */
  #handleNear(spot) {
    const reach = this.#isTracing || this.#tool === "insert" ? SNAP_REACH : HANDLE_REACH;
    return handleNear(this.#handles, spot, reach * this.#viewer.stage.pixel);
  }

  /**
   * Draws a spot to a point or a side that is near. An outline takes no notice of the sides within the floor.
   * @param {Point} spot
   * @returns {{ at: Point, side?: Side }}
   */
  #snapped(spot) {
    const sides = this.#isTracing ? this.#sides.filter(({ isWall }) => isWall) : this.#sides;
    return (
      this.#handleNear(spot) ?? sideNear(sides, spot, SNAP_REACH * this.#viewer.stage.pixel) ?? { at: spot }
    );
  }

  /** @param {Point} spot */
  #nextCorner(spot) {
    const { at } = this.#snapped(spot);
    const reach = (isTouch() ? HANDLE_REACH : SNAP_REACH) * this.#viewer.stage.pixel;
    return this.#outline.endNear(spot, reach) ?? this.#outline.endNear(at, 0) ?? at;
  }

  /** @param {Point} spot */
  #addCorner(spot) {
    const { corners } = this.#outline;
    const corner = this.#nextCorner(spot);
    if (corner !== corners.at(0) && corner !== corners.at(-1)) {
      corners.push(corner);
      this.#showOutline();
    } else if (corners.length > 2) {
      void this.#closeOutline();
    }
  }

  /** An outline that is refused stays, to be corrected. */
  async #closeOutline() {
    const outline = this.#outline;
    const tool = this.#tool;
    if (outline.isCrossed) {
      this.#viewer.status.say(CROSSED);
      return;
    }
    this.#dropDraft();
    const next = this.#outline;
    const isWritten = await this.#send({ tool, points: outline.corners });
    if (!isWritten && next === this.#outline && next.corners.length === 0) {
      this.#outline = outline;
      this.#showOutline();
    }
  }

  /** @param {Handle | undefined} handle */
  #toggleCorner(handle) {
    const others = this.#corners.filter(({ name }) => name !== handle?.name);
    this.#corners = !handle ? [] : others.length < this.#corners.length ? others : [...others, handle];
    if (this.#corners.length === 3) {
      void this.#send({ tool: "triangle", names: this.#corners.map(({ name }) => name) });
      this.#corners = [];
    }
  }

  /** @param {number} step */
  #stepToHandle(step) {
    const { stage, status } = this.#viewer;
    const handles = this.#handles;
    const present = handles.find((handle) => isSamePoint(handle.at, stage.spot));
    const next = neighbourOf(handles, present, step);
    if (next) {
      stage.camera.bringIntoView(next.at);
      stage.moveTo(next.at);
      status.say(this.#tool === "scale" ? `The ${next.name} edge` : `Point ${next.name}`);
    }
  }

  #dropDraft() {
    this.#corners = [];
    this.#outline = new Outline();
    this.#showOutline();
  }

  /** An outline that was begun with the wrong one of Floor and Obstacle goes on with the other. @param {Tool} tool */
  #pickUp(tool) {
    this.#tool = tool;
    this.#corners = [];
    if (!this.#isTracing) {
      this.#dropDraft();
    }
    this.#viewer.status.say("");
    this.#viewer.stage.cancelGesture();
    this.#viewer.present();
  }

  #showTool() {
    TOOLS.forEach((tool) => (byId(tool).ariaPressed = String(tool === this.#tool)));
    byId("stage").dataset.tool = this.#tool;
    byId("perspective").hidden = this.#tool !== "scale";
    this.#viewer.status.hint(HINTS[this.#tool]);
    this.#showOutline();
  }

  #showOutline() {
    const { corners } = this.#outline;
    byId("outline-tools").hidden = corners.length === 0;
    buttonById("close-outline").disabled = corners.length < 3;
    this.#viewer.stage.redraw();
  }
}
