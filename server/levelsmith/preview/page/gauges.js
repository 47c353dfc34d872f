/** The two figures that set the scale at the far and the near edge of a floor, and their twins in the side panel. */

import { byId } from "./dom.js";
import { distance } from "./geometry.js";
import { COLORS } from "./overlay.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Handle, MeshKit, Point } from "./protocol" */
/** @import { Gesture, Stage } from "./stage.js" */
/** @typedef {"far" | "near"} Edge */

/** @type {Edge[]} */
const EDGES = ["far", "near"];
const FULL_SIZE = 1000;

/** The fields hold the scales, whether they were typed or dragged. */
export class Gauges {
  #stage;
  #commit;
  /** @type {MeshKit | undefined} */
  #kit;
  #fields = { far: field("far-scale"), near: field("near-scale") };
  #height = field("figure-height");
  /** A new scene leaves this field alone. @type {HTMLInputElement | undefined} */
  #changing;

  /** @param {Stage} stage @param {(scales: number[]) => void} commit */
  constructor(stage, commit) {
    this.#stage = stage;
    this.#commit = commit;
    for (const each of Object.values(this.#fields)) {
      each.addEventListener("input", () => (this.#changing = each));
      each.addEventListener("change", () => (each.reportValidity() ? this.#send() : this.#revert()));
    }
    byId("perspective").addEventListener("input", () => stage.redraw());
  }

  /** @param {MeshKit} kit */
  update(kit) {
    this.#kit = kit;
    this.#height.placeholder = String(kit.figureHeight);
    byId("uneven-note").hidden = kit.perspective?.isEven ?? true;
    for (const edge of EDGES.filter((each) => this.#fields[each] !== this.#changing)) {
      this.#fields[edge].value = String(kit.perspective?.[edge].scale ?? "");
    }
  }

  /** Each is on its figure's head, or as near to that as the picture goes. @returns {Handle[]} */
  get handles() {
    const top = this.#stage.camera.extent.origin[1];
    return this.#figures.map(({ edge, feet: [x, y], height }) => ({
      name: edge,
      at: [x, Math.max(Math.round(y - height), top)],
    }));
  }

  /**
   * @param {Handle} handle
   * @param {Point} from
   * @returns {Gesture}
   */
  drag({ name }, from) {
    const dragged = (this.#changing = this.#fields[/** @type {Edge} */ (name)]);
    const before = dragged.valueAsNumber;
    let hasMoved = false;
    return {
      takesTwoKeys: true,
      move: (to) => {
        hasMoved ||= distance(from, to) > 0;
        const growth = ((from[1] - to[1]) / this.#fullHeight) * FULL_SIZE;
        dragged.valueAsNumber = Math.max(Math.round(before + growth), 0);
      },
      cancel: () => this.#revert(),
      end: () => (hasMoved ? this.#send() : this.#revert()),
    };
  }

  /** @param {Overlay} overlay @param {Handle | undefined} hovered */
  draw(overlay, hovered) {
    const { origin, size } = this.#stage.camera.extent;
    const style = { color: COLORS.lit, width: 1.5, dashed: true };
    for (const { feet, height } of this.#figures) {
      overlay.line(
        [
          [origin[0], feet[1]],
          [origin[0] + size[0], feet[1]],
        ],
        style,
      );
      overlay.figure(this.#kit?.figure ?? [], feet, height);
    }
    for (const { name, at } of this.handles) {
      overlay.dot(at, name === hovered?.name ? 8 : 6, { fill: COLORS.lit, color: COLORS.white });
      overlay.label(at, `${name} ${this.#fields[/** @type {Edge} */ (name)].value}`);
    }
  }

  /** The figures stand a third of the way in from each side, so that neither hides the other. */
  get #figures() {
    const { origin, size } = this.#stage.camera.extent;
    const perspective = this.#kit?.perspective;
    if (!perspective) {
      return [];
    }
    return EDGES.map((edge, index) => ({
      edge,
      feet: /** @type {Point} */ ([Math.round(origin[0] + (size[0] * (index + 1)) / 3), perspective[edge].y]),
      height: (this.#fullHeight * Math.max(this.#fields[edge].valueAsNumber || 0, 0)) / FULL_SIZE,
    }));
  }

  get #fullHeight() {
    return this.#height.valueAsNumber > 0 ? this.#height.valueAsNumber : (this.#kit?.figureHeight ?? 1);
  }

  #send() {
    this.#changing = undefined;
    this.#commit(EDGES.map((edge) => this.#fields[edge].valueAsNumber));
  }

  #revert() {
    this.#changing = undefined;
    if (this.#kit) {
      this.update(this.#kit);
    }
    this.#stage.redraw();
  }
}

/** @param {string} id */
function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}
