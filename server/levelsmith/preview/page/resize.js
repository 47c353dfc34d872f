/** The row of buttons that add or remove a row or a column on each side of a grid. */

import { bindButtons, byId } from "./dom.js";

/** @import { Stroke } from "./protocol" */

const SIDES = /** @type {const} */ (["left", "right", "up", "down"]);
const TOOLS = /** @type {const} */ (["grow", "shrink"]);

export class Resize {
  #isOpen = false;

  /** @param {(stroke: Stroke) => void} commit */
  constructor(commit) {
    for (const side of SIDES) {
      for (const tool of TOOLS) {
        bindButtons({ [`${tool}-${side}`]: () => commit({ tool, side }) });
      }
    }
    bindButtons({
      resize: () => {
        this.#isOpen = !this.#isOpen;
        this.update(true);
      },
    });
  }

  /** @param {boolean} canResize */
  update(canResize) {
    byId("resize").hidden = !canResize;
    byId("resize").ariaExpanded = String(this.#isOpen);
    byId("sides").hidden = !canResize || !this.#isOpen;
  }
}
