/** What a game in real time adds to the page: where a jump can land, and a play at its own pace. */

import { Latest, pause } from "./channel.js";
import { centerOf, distance } from "./geometry.js";
import { isSamePoint } from "./memory.js";
import { COLORS } from "./overlay.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Flight, Option, Point } from "./protocol" */
/** @import { Viewer } from "./viewer.js" */

/** The pointer must rest this long on a cell before the service is asked. */
const REST_MILLISECONDS = 80;
/** Two points of an arc that are further apart than this are the ends of a teleport. */
const LONGEST_FRAME = 2.5;

/** The landings of the jumps from the ledge under the pointer. */
export class Landings {
  #viewer;
  /** @type {Point | undefined} */
  #spot;
  /** @type {Option[]} */
  #options = [];
  #questions = new Latest();

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  /** @param {Point | undefined} spot */
  hover(spot) {
    if (spot && this.#spot && isSamePoint(spot, this.#spot)) {
      return;
    }
    this.#spot = spot;
    this.#options = [];
    const signal = this.#questions.next();
    if (spot && this.#viewer.scene?.isRealTime) {
      this.#viewer.status.attempt(this.#ask(spot, signal));
    }
  }

  /** @param {Overlay} overlay */
  draw(overlay) {
    for (const { arc = [] } of this.#options) {
      drawArc(overlay, arc, { color: `${COLORS.lit}99`, width: 1.5 });
    }
    for (const { to } of this.#options) {
      overlay.dot(centerOf(to), Math.max(overlay.cellSize / 5, 2), { fill: COLORS.lit, color: COLORS.white });
    }
  }

  /** @param {Point} point @param {AbortSignal} signal */
  async #ask(point, signal) {
    const { call, stage, subject } = this.#viewer;
    await pause(REST_MILLISECONDS);
    signal.throwIfAborted();
    const options = await call("landings", { ...subject, point }, { signal });
    signal.throwIfAborted();
    this.#options = options;
    stage.redraw();
  }
}

/** @param {Overlay} overlay @param {Point[]} arc @param {Parameters<Overlay["line"]>[1]} style */
export function drawArc(overlay, arc, style) {
  let first = 0;
  arc.forEach((point, index) => {
    const next = arc[index + 1];
    if (!next || distance(point, next) > LONGEST_FRAME) {
      overlay.line(arc.slice(first, index + 1), style);
      first = index + 1;
    }
  });
}

/**
 * Plays flights by the clock.
 * @param {Flight[]} flights
 * @param {(flown: Point[], landings: number) => void} show Hears of the way so far, at each frame of the screen.
 * @param {AbortSignal} signal
 */
export async function fly(flights, show, signal) {
  /** @type {Point[]} */
  const flown = [];
  let takeoff = performance.now();
  for (const [landings, { arc, seconds }] of flights.entries()) {
    const landing = takeoff + seconds * 1000;
    while (performance.now() < landing && !signal.aborted) {
      const share = (performance.now() - takeoff) / (landing - takeoff);
      show([...flown, ...arc.slice(0, Math.floor(share * (arc.length - 1)) + 1)], landings);
      await new Promise(requestAnimationFrame);
    }
    flown.push(...arc);
    takeoff = landing;
  }
}
