/** Draws the marks that lie over a level: the cursor, a stroke in the making, the player. */

import { visibleCells } from "./camera.js";
import { drawSwatch } from "./renderer.js";
import { drawRules } from "./tiles.js";
import { drawParts } from "./vectors.js";

/** @import { View } from "./camera.js" */
/** @import { Path, Point, Swatch, Text } from "./protocol" */
/** @typedef {{ color?: string, width?: number, fill?: string, dashed?: boolean, rim?: boolean }} Style */

// A level has its own colors in every theme, and so have these.
export const COLORS = {
  accent: "#1a73e8",
  lit: "#ff8a00",
  bad: "#e5322d",
  good: "#12a150",
  white: "#ffffff",
};

/** Points are the level's, and widths and radii are in CSS pixels. */
export class Overlay {
  #context;
  #view;

  /** @param {CanvasRenderingContext2D} context @param {View} view */
  constructor(context, view) {
    this.#context = context;
    this.#view = view;
  }

  /** The size of a cell in CSS pixels. */
  get cellSize() {
    return this.#view.scale / this.#view.density;
  }

  /** @param {Point[][]} outlines @param {Style} style */
  polygons(outlines, style) {
    const path = new Path2D();
    for (const outline of outlines) {
      this.#trace(path, outline);
      path.closePath();
    }
    this.#draw(path, style);
  }

  /** @param {Point[]} points @param {Style} style */
  line(points, style) {
    this.#draw(this.#trace(new Path2D(), points), style);
  }

  /** @param {Point} point @param {number} radius @param {Style} style */
  dot(point, radius, style) {
    const path = new Path2D();
    path.arc(...this.#pixel(point), radius * this.#view.density, 0, 2 * Math.PI);
    this.#draw(path, style);
  }

  /** Frames the block of cells between two corners. @param {Point} a @param {Point} b @param {Style} style */
  block(a, b, style) {
    const { scale } = this.#view;
    const corner = this.#pixel([Math.min(a[0], b[0]), Math.min(a[1], b[1])]);
    const path = new Path2D();
    path.roundRect(
      ...corner,
      (Math.abs(a[0] - b[0]) + 1) * scale,
      (Math.abs(a[1] - b[1]) + 1) * scale,
      scale / 8,
    );
    this.#draw(path, style);
  }

  /** Draws a figure from a square of 32. Its height is in the level's units. @param {Path[]} parts @param {Point} feet @param {number} height */
  figure(parts, [x, y], height) {
    this.#drawParts(parts, [x - height / 2, y - height], (height / 32) * this.#view.scale);
  }

  /** Writes above a point. @param {Point} point @param {string} text */
  label(point, text) {
    const look = { color: "#1f2430", halo: COLORS.white, size: 13, bold: true, centered: true };
    this.#drawParts([{ kind: "Text", at: [0, -13], text, ...look }], point, this.#view.density);
  }

  /** @param {Iterable<Point>} cells @param {Swatch} swatch */
  tiles(cells, swatch) {
    const { left, top, right, bottom } = visibleCells(this.#view, [Infinity, Infinity]);
    for (const [x, y] of cells) {
      if (x >= left && x < right && y >= top && y < bottom) {
        drawSwatch(this.#context, swatch, ...this.#pixel([x, y]), this.#view.scale);
      }
    }
  }

  /** @param {number} opacity @param {() => void} draw */
  faintly(opacity, draw) {
    this.#context.globalAlpha = opacity;
    draw();
    this.#context.globalAlpha = 1;
  }

  /** Draws a small swatch in the corner of each cell. @param {Point[]} cells @param {Swatch} swatch */
  tags(cells, swatch) {
    const size = Math.round(this.#view.scale * 0.5);
    Object.assign(this.#context, {
      strokeStyle: COLORS.white,
      lineWidth: 2 * this.#view.density,
    }).setLineDash([]);
    for (const cell of cells) {
      const [left, top] = this.#pixel(cell);
      this.#context.strokeRect(left + 1, top + 1, size, size);
      drawSwatch(this.#context, swatch, left + 1, top + 1, size);
    }
  }

  /** @param {Point} size @param {string} color */
  rules(size, color) {
    drawRules(this.#context, size, this.#view, color);
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  #pixel([x, y]) {
    return [this.#view.x + x * this.#view.scale, this.#view.y + y * this.#view.scale];
  }

  /** @param {(Path | Text)[]} parts @param {Point} origin @param {number} scale */
  #drawParts(parts, origin, scale) {
    this.#context.save();
    this.#context.transform(scale, 0, 0, scale, ...this.#pixel(origin));
    drawParts(this.#context, parts);
    this.#context.restore();
  }

  /** @param {Path2D} path @param {Point[]} points */
  #trace(path, points) {
    points.forEach((point, index) => path[index === 0 ? "moveTo" : "lineTo"](...this.#pixel(point)));
    return path;
  }

  /** A white rim keeps a mark visible on any ground. @param {Path2D} path @param {Style} style */
  #draw(path, { color, width = 2, fill, dashed, rim }) {
    const [context, { density }] = [this.#context, this.#view];
    context.lineCap = context.lineJoin = "round";
    context.setLineDash(dashed ? [4 * density, 5 * density] : []);
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (rim) {
      Object.assign(context, { strokeStyle: COLORS.white, lineWidth: (width + 2) * density }).stroke(path);
    }
    if (color) {
      Object.assign(context, { strokeStyle: color, lineWidth: width * density }).stroke(path);
    }
  }
}
