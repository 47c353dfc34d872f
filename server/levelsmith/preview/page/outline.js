/** The outline of a floor or an obstacle, while it is being traced. */

import { distance } from "./geometry.js";
import { crossesItself } from "./mesh-geometry.js";
import { COLORS } from "./overlay.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Point } from "./protocol" */

export class Outline {
  /** @type {Point[]} */
  corners = [];

  get isCrossed() {
    return crossesItself(this.corners, true);
  }

  /** Returns the first or the last corner, if a point is near one. A click there closes the outline. @param {Point} point @param {number} reach */
  endNear(point, reach) {
    const [first, last] = [this.corners.at(0), this.corners.at(-1)];
    if (first && distance(first, point) <= reach) {
      return first;
    }
    // The next corner of a curve may be close to the last.
    return last && distance(last, point) <= reach / 3 ? last : undefined;
  }

  /** @param {Overlay} overlay @param {string} color @param {Point} [next] Where a click would put the next corner. */
  draw(overlay, color, next) {
    const line = next && !this.corners.includes(next) ? [...this.corners, next] : this.corners;
    const isClosing = line === this.corners && line.length > 2;
    const shown = crossesItself(line, isClosing) ? COLORS.bad : color;
    overlay.polygons([line], { fill: shown + (shown === color ? "40" : "90") });
    overlay.line([...line.slice(-1), ...line.slice(0, 1)], { color: shown, dashed: true });
    overlay.line(line, { color: shown, rim: true });
    line.forEach((corner, index) =>
      overlay.dot(corner, index === 0 ? 7 : 4, { fill: shown, color: COLORS.white }),
    );
  }
}
