/** Which part of a level shows, and how large. Lengths on the screen are in the device's pixels. */

/** @import { Drawing, Point } from "./protocol" */
/** @typedef {{ scale: number, x: number, y: number, width: number, height: number, density: number }} View */
/** @typedef {Pick<Drawing, "origin" | "size" | "scale">} Extent */

/** From this many pixels on, a cell gets a whole number of them, so that tiles are sharp and meet exactly. */
export const SHARP_CELL = 4;
const LARGEST_FIT = 2.25;
const LARGEST_ZOOM = 6;
const SMALLEST_ZOOM = 0.5;

export class Camera {
  /** @type {Extent} */
  extent = { origin: [0, 0], size: [1, 1], scale: 1 };
  isGrid = false;
  screen = { width: 1, height: 1, density: 1 };
  /** At a zoom of 1 the level fits the screen. */
  zoom = 1;
  /** This point of the level is in the middle of the screen. @type {Point} */
  #middle = [0, 0];
  #margin;

  /** @param {number} margin */
  constructor(margin) {
    this.#margin = margin;
  }

  /** @returns {View} */
  get view() {
    const exact = this.#fittingScale * this.zoom;
    const scale = this.isGrid && exact >= SHARP_CELL ? Math.floor(exact + 1e-9) : exact;
    const [x, y] = this.#heldMiddle(scale);
    const { width, height } = this.screen;
    return {
      ...this.screen,
      scale,
      x: Math.round(width / 2 - x * scale),
      y: Math.round(height / 2 - y * scale),
    };
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  pointAt([left, top]) {
    const { x, y, scale } = this.view;
    return [(left - x) / scale, (top - y) / scale];
  }

  /** Whatever is at `pixel` stays there. @param {number} zoom @param {Point} [pixel] */
  zoomTo(zoom, pixel = [this.screen.width / 2, this.screen.height / 2]) {
    const [x, y] = this.pointAt(pixel);
    const largest = Math.max(
      (LARGEST_ZOOM * this.extent.scale * this.screen.density) / this.#fittingScale,
      4,
    );
    this.zoom = Math.min(Math.max(zoom, SMALLEST_ZOOM), largest);
    const { scale, width, height } = this.view;
    this.#middle = [x + (width / 2 - pixel[0]) / scale, y + (height / 2 - pixel[1]) / scale];
  }

  /** Moves the level across the screen. @param {number} right @param {number} down */
  pan(right, down) {
    const { scale } = this.view;
    const [x, y] = this.#heldMiddle(scale);
    this.#middle = [x - right / scale, y - down / scale];
  }

  /** Pans no further than it takes to bring a point well into view. @param {Point} point */
  bringIntoView(point) {
    const { x, y, scale, width, height } = this.view;
    /** @type {(at: number, length: number) => number} */
    const shortfall = (at, length) => Math.min(Math.max(at, length / 5), length - length / 5) - at;
    this.pan(shortfall(x + point[0] * scale, width), shortfall(y + point[1] * scale, height));
  }

  get #fittingScale() {
    const { width, height, density } = this.screen;
    const [across, down] = this.extent.size;
    const margins = 2 * this.#margin * density;
    const fitting = Math.min(Math.max(width - margins, 1) / across, Math.max(height - margins, 1) / down);
    return Math.min(fitting, this.extent.scale * density * LARGEST_FIT);
  }

  /**
   * Returns the middle, held to where the level cannot leave the screen. A level that fits is centered.
   * @param {number} scale
   * @returns {Point}
   */
  #heldMiddle(scale) {
    /** @type {(axis: 0 | 1, length: number) => number} */
    const held = (axis, length) => {
      const half = this.extent.size[axis] / 2;
      const center = this.extent.origin[axis] + half;
      const slack = Math.max(half - (length / 2 - this.#margin * this.screen.density) / scale, 0);
      return Math.min(Math.max(this.#middle[axis], center - slack), center + slack);
    };
    return [held(0, this.screen.width), held(1, this.screen.height)];
  }
}

/**
 * Returns the cells of a grid that a view shows. The right and the bottom are exclusive.
 * @param {View} view
 * @param {Point} size
 */
export function visibleCells({ x, y, scale, width, height }, [across, down]) {
  return {
    left: Math.max(Math.floor(-x / scale), 0),
    top: Math.max(Math.floor(-y / scale), 0),
    right: Math.min(Math.ceil((width - x) / scale), across),
    bottom: Math.min(Math.ceil((height - y) / scale), down),
  };
}
