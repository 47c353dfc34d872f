/** Draws paths and text on a canvas, as `vectors.svg.jinja` does in SVG. */

import { once } from "./packing.js";

/** @import { Icon, Path, Text } from "./protocol" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

const FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

export const outlineOf = once((/** @type {Path} */ path) => new Path2D(path.d));

/**
 * @param {number} width
 * @param {number} height
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function scratchCanvas(width, height, settings) {
  return /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext("2d", settings)
  );
}

/**
 * @param {Context} context
 * @param {Path} path
 * @param {number} unit The length that the path's width is counted in.
 */
export function drawPath(context, path, unit = 1) {
  const opacity = context.globalAlpha;
  context.globalAlpha *= path.opacity;
  if (path.fill) {
    context.fillStyle = path.fill;
    context.fill(outlineOf(path));
  }
  if (path.stroke) {
    context.strokeStyle = path.stroke;
    context.lineWidth = path.width * unit;
    context.lineCap = context.lineJoin = "round";
    context.setLineDash(path.dotted ? [unit, 5 * unit] : []);
    context.stroke(outlineOf(path));
  }
  context.globalAlpha = opacity;
}

/** @param {Context} context @param {(Path | Text)[]} parts */
export function drawParts(context, parts) {
  for (const part of parts) {
    if (part.kind === "Path") {
      drawPath(context, part);
    } else {
      drawText(context, part);
    }
  }
}

/** @param {Context} context @param {Icon} icon @param {number} left @param {number} top @param {number} size */
export function drawIcon(context, icon, left, top, size) {
  context.save();
  context.transform(size / 32, 0, 0, size / 32, left, top);
  drawParts(context, icon.parts);
  context.restore();
}

/** @param {Context} context @param {Text} text */
function drawText(context, { at: [x, y], text, color, size, bold, centered, halo, length }) {
  context.save();
  context.font = `${bold ? 700 : 400} ${size}px ${FONT}`;
  context.textAlign = centered ? "center" : "left";
  context.transform(length ? length / context.measureText(text).width : 1, 0, 0, 1, x, y);
  if (halo) {
    Object.assign(context, { strokeStyle: `${halo}d9`, lineWidth: 3, lineJoin: "round" }).setLineDash([]);
    context.strokeText(text, 0, 0);
  }
  context.fillStyle = color;
  context.fillText(text, 0, 0);
  context.restore();
}
