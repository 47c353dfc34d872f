/** The tools of Paint for a level that is made of points and triangles. */

import { bindButtons, byId, isTouch } from "./dom.js";
import { handleNear, neighbourOf, trianglesAfterMove } from "./geometry.js";
import { isSamePoint } from "./memory.js";
import { COLORS } from "./overlay.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Handle, MeshKit, Point, Scene, Stroke } from "./protocol" */
/** @import { Gesture } from "./stage.js" */
/** @import { Viewer } from "./viewer.js" */
/** @typedef {keyof typeof HINTS} Tool */

const HINTS = {
  move: isTouch() ? "Drag a point" : "Drag a point. [ and ] go from point to point",
  triangle: "Click three points to add or remove their triangle",
};
const TOOLS = /** @type {Tool[]} */ (Object.keys(HINTS));
/** @type {MeshKit} */
const NO_KIT = { handles: [], triangles: [] };
const HANDLE_REACH = 14;

export class MeshPaint {
  #viewer;
  #commit;
  #kit = NO_KIT;
  /** @type {Tool} */
  #tool = "move";
  /** @type {Stroke | undefined} */
  #drag;
  /** The corners that have been clicked so far. @type {Handle[]} */
  #corners = [];

  /** @param {Viewer} viewer @param {(stroke: Stroke, scene: Scene) => void} commit */
  constructor(viewer, commit) {
    this.#viewer = viewer;
    this.#commit = commit;
    bindButtons(Object.fromEntries(TOOLS.map((tool) => [tool, () => this.#pickUp(tool)])));
  }

  /** @param {MeshKit | undefined} kit */
  update(kit) {
    this.#kit = kit ?? NO_KIT;
    byId("mesh-tools").hidden = !kit;
    if (kit) {
      this.#showTool();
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
    const { scene, status } = this.#viewer;
    const handle = this.#handleNear(spot);
    if (this.#tool !== "move" || !handle || !scene) {
      return undefined;
    }
    const [right, down] = [handle.at[0] - spot[0], handle.at[1] - spot[1]];
    /** @type {Stroke} */
    const stroke = (this.#drag = { tool: "move", names: [handle.name], points: [handle.at] });
    status.say("");
    return {
      takesTwoKeys: true,
      move: ([x, y]) => (stroke.points = [[x + right, y + down]]),
      cancel: () => (this.#drag = undefined),
      end: () => {
        this.#drag = undefined;
        this.#commit(stroke, scene);
      },
    };
  }

  /** @param {Point} spot */
  click(spot) {
    const { scene, stage } = this.#viewer;
    if (this.#tool !== "triangle" || !scene) {
      return;
    }
    const handle = this.#handleNear(spot);
    const others = this.#corners.filter(({ name }) => name !== handle?.name);
    this.#corners = !handle ? [] : others.length < this.#corners.length ? others : [...others, handle];
    if (this.#corners.length === 3) {
      this.#commit({ tool: "triangle", names: this.#corners.map(({ name }) => name) }, scene);
      this.#corners = [];
    }
    stage.redraw();
  }

  /** The brackets go from point to point. @param {KeyboardEvent} event */
  key({ key }) {
    const step = { "[": -1, "]": 1 }[key];
    const { handles } = this.#kit;
    const { stage, status } = this.#viewer;
    if (step && !this.#drag) {
      const present = handles.find((handle) => isSamePoint(handle.at, stage.spot));
      const next = neighbourOf(handles, present, step);
      if (next) {
        stage.camera.bringIntoView(next.at);
        stage.moveTo(next.at);
        status.say(`Point ${next.name}`);
      }
    }
    return Boolean(step);
  }

  /** @param {Overlay} overlay @param {Stroke[]} pending The strokes that are not yet in the picture. */
  drawOverlay(overlay, pending) {
    const { stage } = this.#viewer;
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
    [...pending, ...(this.#drag ? [this.#drag] : [])].forEach((stroke) => this.#drawStroke(overlay, stroke));
  }

  /** @param {Overlay} overlay @param {Stroke} stroke */
  #drawStroke(overlay, { tool, points = [], names = [] }) {
    const [[at], [name]] = [points, names];
    const { triangles, handles } = this.#kit;
    if (tool === "move" && at && name) {
      for (const { corners, folds } of trianglesAfterMove(triangles, handles, { name, at })) {
        const color = folds ? COLORS.bad : COLORS.accent;
        overlay.polygons([corners], { color, fill: color + (folds ? "b0" : "30") });
      }
      overlay.dot(at, 7, { fill: COLORS.accent, color: COLORS.white });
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
    this.#showTool();
  }

  #showTool() {
    TOOLS.forEach((tool) => (byId(tool).ariaPressed = String(tool === this.#tool)));
    byId("stage").dataset.tool = this.#tool;
    this.#viewer.status.hint(HINTS[this.#tool]);
  }
}
