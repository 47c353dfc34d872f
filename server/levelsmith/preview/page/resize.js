/** The row of buttons that add or remove a row or a column on each side of a grid. */

import { bindButtons, byId } from "./dom.js";

/** @import { Stroke } from "./protocol" */

const SIDES = /** @type {const} */ (["left", "right", "up", "down"]);
const TOOLS = /** @type {const} */ (["grow", "shrink"]);

export class Resize {
  /** @param {(stroke: Stroke) => void} commit */
  constructor(commit) {
    for (const side of SIDES) {
      for (const tool of TOOLS) {
        bindButtons({ [`${tool}-${side}`]: () => commit({ tool, side }) });
      }
    }
    bindButtons({ resize: () => this.#show(Boolean(byId("sides").hidden)) });
  }

  /** @param {boolean} canResize */
  update(canResize) {
    byId("resize").hidden = !canResize;
    if (!canResize) {
      this.#show(false);
    }
  }

  /** @param {boolean} isShown */
  #show(isShown) {
    byId("sides").hidden = !isShown;
    byId("resize").ariaExpanded = String(isShown);
  }
}
