/** The level itself: its canvas, zoom and pan, and the pointer with its twin on the keyboard. */

import { Camera } from "./camera.js";
import { bindButtons, byId, markFrame } from "./dom.js";
import { centerOf, distance, HEADINGS } from "./geometry.js";
import { COLORS, Overlay } from "./overlay.js";
import { clearedContext, render } from "./renderer.js";

/** @import { View } from "./camera.js" */
/** @import { Drawing, Point } from "./protocol" */

/**
 * A gesture is a drag in the making. From the keyboard it ends at once, unless it `takesTwoKeys`.
 * @typedef {object} Gesture
 * @property {(spot: Point) => void} move
 * @property {() => void} end
 * @property {() => void} cancel
 * @property {boolean} [takesTwoKeys]
 */

/**
 * A handler says what the pointer and the keys do. A spot is a cell, or a whole position where there are no cells.
 * @typedef {object} Handler
 * @property {(spot: Point) => void} click
 * @property {(overlay: Overlay) => void} drawOverlay
 * @property {(spot: Point | undefined) => void} [hover]
 * @property {(spot: Point) => Gesture | undefined} [begin] Without a gesture, a drag pans.
 * @property {(event: KeyboardEvent) => boolean} [key] Returns whether it took the key.
 */

const MARGIN = 16;
const ZOOM_STEP = 1.5;
const LONGEST_CLICK = 5;
/** A picture that takes longer than this to draw is only shifted and stretched until the view is at rest. */
const SLOW_MILLISECONDS = 12;
const REST_MILLISECONDS = 120;
const BUTTONS = "button, a, input[type=checkbox]";

/** Whether the control with the focus has its own use for a key. @param {KeyboardEvent} event */
function isForControl({ target, key, defaultPrevented }) {
  if (defaultPrevented || !(target instanceof Element) || target.closest("[popover]")) {
    return true;
  }
  return target.matches(BUTTONS) ? key === "Enter" || key === " " : target.matches("input, select");
}

export class Stage {
  camera = new Camera(MARGIN);
  /** Where the cursor is. @type {Point | undefined} */
  spot;
  /** @type {Handler | undefined} */
  handler;

  #frame = byId("stage");
  #picture = /** @type {HTMLCanvasElement} */ (byId("picture"));
  #marks = /** @type {HTMLCanvasElement} */ (byId("marks"));
  /** @type {{ drawing: Drawing, hidden: ReadonlySet<string> } | undefined} */
  #shown;
  /** @type {{ view: View, milliseconds: number } | undefined} */
  #rendered;
  #isFrameDue = false;
  #restTimer = 0;
  /** @type {Gesture | undefined} */
  #gesture;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #travelled = 0;

  constructor() {
    const frame = this.#frame;
    new ResizeObserver(() => this.#resize()).observe(frame);
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", () => this.cancelGesture());
    frame.addEventListener("pointerleave", () => this.#gesture ?? this.moveTo(undefined));
    frame.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    this.#listenToKeys();
    bindButtons({
      "zoom-out": () => this.zoomTo(this.camera.zoom / ZOOM_STEP),
      "zoom-fit": () => this.zoomTo(1),
      "zoom-in": () => this.zoomTo(this.camera.zoom * ZOOM_STEP),
    });
  }

  /** The length in the level of one CSS pixel. */
  get pixel() {
    return devicePixelRatio / this.camera.view.scale;
  }

  /** @param {Drawing} drawing @param {boolean} isGrid @param {ReadonlySet<string>} hidden */
  show(drawing, isGrid, hidden) {
    this.#shown = { drawing, hidden };
    Object.assign(this.camera, { extent: drawing, isGrid });
    this.#rendered = undefined;
    this.moveTo(this.spot);
  }

  clear() {
    this.cancelGesture();
    this.#shown = this.#rendered = undefined;
    this.moveTo(undefined);
    this.zoomTo(1);
  }

  focus() {
    this.#frame.focus({ preventScroll: true });
  }

  /** @param {number} zoom @param {Point} [pixel] */
  zoomTo(zoom, pixel) {
    this.camera.zoomTo(zoom, pixel);
    const percent = Math.round(this.camera.zoom * 100);
    byId("zoom-fit").textContent = percent === 100 ? "Fit" : `${percent}%`;
    this.redraw();
  }

  /** @param {Point | undefined} spot */
  moveTo(spot) {
    this.spot = spot && this.#shown && distance(this.#held(spot), spot) === 0 ? spot : undefined;
    byId("pointer").textContent = this.spot ? `x ${this.spot[0]}, y ${this.spot[1]}` : "";
    if (this.spot) {
      this.#gesture?.move(this.spot);
    }
    this.handler?.hover?.(this.spot);
    this.redraw();
  }

  /** @param {Point} spot */
  pointOf(spot) {
    return this.camera.isGrid ? centerOf(spot) : spot;
  }

  cancelGesture() {
    this.#gesture?.cancel();
    this.#gesture = undefined;
    this.#pointers.clear();
    this.redraw();
  }

  /** Draws the overlay in the next frame, and the picture too if it or the view has changed. */
  redraw() {
    if (!this.#isFrameDue) {
      this.#isFrameDue = true;
      requestAnimationFrame(() => {
        this.#isFrameDue = false;
        this.#draw();
      });
    }
  }

  /** The level gets the keys that no control needs, and the focus back from a control that was clicked. */
  #listenToKeys() {
    let usesPointer = false;
    document.addEventListener("pointerdown", () => (usesPointer = true));
    document.addEventListener("keydown", (event) => {
      usesPointer = false;
      if (this.#frame.checkVisibility() && !isForControl(event) && this.#type(event)) {
        event.preventDefault();
        this.focus();
      }
    });
    document.addEventListener("click", ({ target }) => {
      const focused = document.activeElement;
      if (usesPointer && focused?.matches(BUTTONS) && focused.contains(/** @type {Node} */ (target))) {
        this.focus();
      }
    });
    document.addEventListener("change", ({ target }) => {
      if (usesPointer && target instanceof HTMLSelectElement) {
        this.focus();
      }
    });
  }

  #draw() {
    const { view } = this.camera;
    const overlay = new Overlay(clearedContext(this.#marks, view), view);
    if (!this.#shown) {
      clearedContext(this.#picture, view);
      return;
    }
    this.#drawPicture(this.#shown.drawing, this.#shown.hidden, view);
    this.handler?.drawOverlay(overlay);
    if (this.spot && this.camera.isGrid) {
      overlay.block(this.spot, this.spot, { color: COLORS.accent, rim: true });
    } else if (this.spot && this.#frame.matches(":focus-visible")) {
      overlay.dot(this.spot, 7, { color: COLORS.accent, rim: true });
    }
    markFrame("frame");
    // Lets a program that drives the page find a cell on the screen.
    this.#frame.dataset.view = [view.x, view.y, view.scale].map((length) => length / view.density).join(" ");
  }

  /** @param {Drawing} drawing @param {ReadonlySet<string>} hidden @param {View} view */
  #drawPicture(drawing, hidden, view) {
    const last = this.#rendered;
    if (last && JSON.stringify(last.view) === JSON.stringify(view)) {
      this.#picture.style.transform = "";
    } else if (last && last.milliseconds > SLOW_MILLISECONDS) {
      const growth = view.scale / last.view.scale;
      const shift = [view.x - last.view.x * growth, view.y - last.view.y * growth];
      this.#picture.style.transform = `translate(${shift.map((length) => `${length / view.density}px`)}) scale(${growth})`;
      clearTimeout(this.#restTimer);
      this.#restTimer = setTimeout(() => {
        this.#rendered = undefined;
        this.redraw();
      }, REST_MILLISECONDS);
    } else {
      const start = performance.now();
      render(this.#picture, drawing, view, hidden);
      this.#picture.style.transform = "";
      this.#rendered = { view, milliseconds: performance.now() - start };
      markFrame("picture");
    }
  }

  #resize() {
    const { width, height } = this.#frame.getBoundingClientRect();
    const density = devicePixelRatio;
    if (width > 0 && height > 0) {
      this.camera.screen = {
        width: Math.round(width * density),
        height: Math.round(height * density),
        density,
      };
      this.#rendered = undefined;
      this.#draw();
    }
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #pixelOf({ clientX, clientY }) {
    const { x, y } = this.#frame.getBoundingClientRect();
    const { density } = this.camera.screen;
    return [(clientX - x) * density, (clientY - y) * density];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  #spotAt(pixel) {
    const [x, y] = this.camera.pointAt(pixel);
    const whole = this.camera.isGrid ? Math.floor : Math.round;
    return [whole(x) + 0, whole(y) + 0];
  }

  /**
   * Returns the nearest spot within the level.
   * @param {Point} spot
   * @returns {Point}
   */
  #held(spot) {
    const { origin, size } = this.camera.extent;
    /** @type {(axis: 0 | 1) => number} */
    const held = (axis) => Math.min(Math.max(spot[axis], origin[axis]), origin[axis] + size[axis] - 1);
    return [held(0), held(1)];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const pixel = this.#pixelOf(event);
    this.#frame.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixel);
    this.#gesture?.cancel(); // A second finger turns a stroke into a pinch.
    this.#gesture = undefined;
    const isPrimary = this.#pointers.size === 1 && event.button === 0;
    this.#travelled = isPrimary ? 0 : Infinity;
    this.moveTo(this.#spotAt(pixel));
    if (isPrimary && this.spot) {
      this.#gesture = this.handler?.begin?.(this.spot);
    }
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [before, now] = [this.#pointers.get(event.pointerId), this.#pixelOf(event)];
    if (!before || this.#gesture) {
      this.moveTo(this.#gesture ? this.#held(this.#spotAt(now)) : this.#spotAt(now));
      return;
    }
    this.#pointers.set(event.pointerId, now);
    this.#travelled += distance(before, now) / devicePixelRatio;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other && distance(before, other) > 0) {
      this.zoomTo((this.camera.zoom * distance(now, other)) / distance(before, other), other);
    }
    if (this.#travelled > LONGEST_CLICK) {
      const share = 1 / this.#pointers.size;
      this.camera.pan((now[0] - before[0]) * share, (now[1] - before[1]) * share);
      this.redraw();
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (this.#pointers.delete(event.pointerId)) {
      if (this.#gesture) {
        this.#endGesture();
      } else if (this.#travelled <= LONGEST_CLICK && this.spot) {
        this.handler?.click(this.spot);
      }
    }
  }

  #endGesture() {
    const gesture = this.#gesture;
    this.#gesture = undefined;
    gesture?.end();
    this.redraw();
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) {
      const notch = Math.min(Math.max(event.deltaY, -30), 30); // A wheel's steps are far larger than a pinch's.
      this.zoomTo(this.camera.zoom * Math.exp(-notch / 100), this.#pixelOf(event));
    } else {
      this.camera.pan(-event.deltaX * devicePixelRatio, -event.deltaY * devicePixelRatio);
      this.redraw();
    }
  }

  /** Returns whether the key had a meaning here. @param {KeyboardEvent} event */
  #type(event) {
    const heading = HEADINGS[event.key];
    if (!this.#shown || event.ctrlKey || event.metaKey || event.altKey) {
      return false;
    } else if (this.handler?.key?.(event)) {
      return true;
    } else if (heading) {
      this.#step(heading, event);
    } else if (event.key === "Escape" && this.#gesture) {
      this.cancelGesture();
    } else if ((event.key === "Enter" || event.key === " ") && this.spot) {
      this.#enter(this.spot);
    } else {
      return false;
    }
    return true;
  }

  /** @param {Point} heading @param {KeyboardEvent} event */
  #step([right, down], { shiftKey }) {
    const fine = this.camera.isGrid || this.#gesture ? 1 : Math.ceil(8 * this.pixel);
    const step = fine * (shiftKey ? 5 : 1);
    const spot = this.#held(
      this.spot ? [this.spot[0] + right * step, this.spot[1] + down * step] : this.#spotAt([0, 0]),
    );
    this.camera.bringIntoView(this.pointOf(spot));
    this.moveTo(spot);
  }

  /** @param {Point} spot */
  #enter(spot) {
    if (this.#gesture) {
      this.#endGesture();
      return;
    }
    this.#gesture = this.handler?.begin?.(spot);
    if (!this.#gesture) {
      this.handler?.click(spot);
    } else if (!this.#gesture.takesTwoKeys) {
      this.#endGesture();
    }
    this.redraw();
  }
}
