/** The mends of a broken level: a list beside it, and a ghost of each over it. */

import { element, fill } from "./dom.js";
import { COLORS } from "./overlay.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Ghost } from "./protocol" */

const FAINT = 0.55;

export class Ghosts {
  /** @type {Ghost[]} */
  #ghosts = [];
  /** The one that is pointed at is drawn alone, and solid. @type {Ghost | undefined} */
  #chosen;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {Ghost[]} ghosts */
  show(ghosts) {
    this.#ghosts = ghosts;
    fill("mends", ghosts, () => ghosts.map((ghost, index) => this.#item(ghost, index)));
    this.#choose(undefined);
  }

  /** @param {Overlay} overlay */
  draw(overlay) {
    for (const ghost of this.#chosen ? [this.#chosen] : this.#ghosts.toReversed()) {
      const color = ghost.skipsLock ? COLORS.lit : COLORS.good;
      for (const { cells, look } of ghost.patches) {
        overlay.faintly(this.#chosen ? 1 : FAINT, () => overlay.tiles(cells, look));
        cells.forEach((cell) => overlay.block(cell, cell, { color, dashed: !this.#chosen, rim: true }));
      }
    }
  }

  /** @param {Ghost} ghost @param {number} index */
  #item(ghost, index) {
    const [enter, leave] = [() => this.#choose(this.#ghosts[index]), () => this.#choose(undefined)];
    const listeners = { onpointerenter: enter, onfocus: enter, onpointerleave: leave, onblur: leave };
    return element(
      "li",
      { tabIndex: 0, className: ghost.skipsLock ? "skips" : "", ...listeners },
      ghost.title,
    );
  }

  /** @param {Ghost | undefined} ghost */
  #choose(ghost) {
    this.#chosen = ghost;
    this.#redraw();
  }
}
