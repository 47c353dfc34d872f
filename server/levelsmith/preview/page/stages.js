/** Steps through the last move of a scripted game, one rule at a time. */

import { Latest } from "./channel.js";
import { bindButtons, byId, element } from "./dom.js";
import { centerOf } from "./geometry.js";
import { COLORS } from "./overlay.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Moment, Point, Turn } from "./protocol" */
/** @import { Viewer } from "./viewer.js" */

/** @type {{ [way: string]: Point }} */
const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

export class Stages {
  #viewer;
  /** @type {Turn | undefined} */
  #turn;
  /** @type {Moment[]} */
  #moments = [];
  #shown = -1;
  #requests = new Latest();

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    bindButtons({ "step-through": () => viewer.status.attempt(this.#next()) });
  }

  /** Forgets the stages of the move before. @param {Turn | undefined} turn */
  offer(turn) {
    this.#requests.cancel();
    this.#turn = turn;
    this.#moments = [];
    this.#shown = -1;
    byId("stages").replaceChildren();
    byId("step-through").hidden = !turn?.isScripted || turn.moves.length === 0;
  }

  /** Draws the chosen stage, and says whether there is one. @param {Overlay} overlay */
  draw(overlay) {
    const moment = this.#moments[this.#shown];
    moment?.changes.forEach(({ cells, look }) => overlay.tiles(cells, look));
    moment?.touched.forEach((cell) => overlay.block(cell, cell, { color: COLORS.lit, width: 3 }));
    moment?.motions.forEach(({ at, way }) => drawMotion(overlay, centerOf(at), WAYS[way]));
    return moment !== undefined;
  }

  async #next() {
    const { call, subject } = this.#viewer;
    if (this.#turn && this.#moments.length === 0) {
      const signal = this.#requests.next();
      this.#moments = await call("stages", { ...subject, moves: this.#turn.moves }, { signal });
      const buttons = this.#moments.map(({ cause }, index) =>
        element("button", { onclick: () => this.#show(index) }, cause),
      );
      byId("stages").replaceChildren(...buttons.map((button) => element("li", {}, button)));
    }
    this.#show((this.#shown + 1) % this.#moments.length);
  }

  /** @param {number} index */
  #show(index) {
    this.#shown = index;
    byId("stages")
      .querySelectorAll("button")
      .forEach((button, own) => (button.ariaPressed = String(own === index)));
    this.#viewer.stage.redraw();
  }
}

/** Draws an arrowhead, or a dot for the action. @param {Overlay} overlay @param {Point} center @param {Point | undefined} way */
function drawMotion(overlay, [x, y], way) {
  const style = { color: "#000000", fill: COLORS.white, width: 1.5 };
  if (!way) {
    overlay.dot([x, y], overlay.cellSize / 7, style);
    return;
  }
  const [right, down] = way;
  /** @type {(ahead: number, aside: number) => Point} */
  const corner = (ahead, aside) => [x + right * ahead - down * aside, y + down * ahead + right * aside];
  overlay.polygons([[corner(0.48, 0), corner(0.2, 0.2), corner(0.2, -0.2)]], style);
}
