/** Draws a whole picture on a canvas, as `scene.svg.jinja` does in SVG. */

import { Camera } from "./camera.js";
import { element } from "./dom.js";
import { decodeBase64, once } from "./packing.js";
import { drawRules, drawTiles } from "./tiles.js";
import { drawIcon, drawParts, drawPath, outlineOf, scratchCanvas } from "./vectors.js";

/** @import { View } from "./camera.js" */
/** @import { Drawing, Facets, Figure, Swatch, Wash } from "./protocol" */
/** @import { Context } from "./vectors.js" */

const MOST_IMAGES = 24;
/** Lines and labels grow with the zoom up to this many times their size, and then leave the room to the level. */
const LARGEST_PIXEL = 1.75;
/** Labels that would be drawn smaller than this share of their size are left out. */
const SMALLEST_LEGIBLE = 0.45;
const THINNEST_LINE = 0.4;

/** @type {Map<string, HTMLImageElement>} */
const images = new Map();

/** Returns the keys of the background art that need not be sent again. */
export function knownImages() {
  return [...images.keys()].sort();
}

/** Decodes a drawing's art, which must be done before it is drawn. @param {Drawing | undefined} drawing */
export async function loadImages(drawing) {
  for (const item of drawing?.layers.flatMap((layer) => layer.items) ?? []) {
    if (item.kind === "Image") {
      const image = images.get(item.key) ?? element("img", { src: item.url ?? "" });
      // Art that cannot be decoded is left out, and the rest is still drawn.
      const isSound =
        images.has(item.key) ||
        (await image.decode().then(
          () => true,
          () => false,
        ));
      images.delete(item.key);
      if (isSound) {
        images.set(item.key, image);
      }
    }
  }
  [...images.keys()].slice(0, -MOST_IMAGES).forEach((key) => images.delete(key));
}

/** @param {HTMLCanvasElement} canvas @param {View} view */
export function clearedContext(canvas, { width, height }) {
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  return context;
}

/** @param {HTMLCanvasElement} canvas @param {Drawing} drawing @param {View} view @param {ReadonlySet<string>} hidden */
export function render(canvas, drawing, view, hidden) {
  const context = clearedContext(canvas, view);
  const { x, y, scale, density } = view;
  const pixel = Math.min(scale / drawing.scale, LARGEST_PIXEL * density);
  /** @type {(at: number[], size: number[]) => [number, number, number, number]} */
  const box = ([left = 0, top = 0], [width = 0, height = 0]) => [
    x + left * scale,
    y + top * scale,
    width * scale,
    height * scale,
  ];

  Object.assign(context, { fillStyle: drawing.paper, strokeStyle: drawing.edge, lineWidth: 2 * density });
  context.strokeRect(...box(drawing.origin, drawing.size));
  context.fillRect(...box(drawing.origin, drawing.size));

  const shown = drawing.layers.filter((layer) => !hidden.has(layer.name));
  const hasArt = shown.some((layer) => layer.name === "art");
  const layers = shown.filter((layer) => !hasArt || layer.name !== "tiles");
  const items = layers.flatMap((layer) => (layer.name === "order" ? [] : layer.items));
  for (const item of items) {
    context.save();
    if (item.kind === "Icons") {
      if (item.rule) {
        drawRules(context, [item.width, item.height], view, item.rule);
      }
      drawTiles(context, item, view, false);
    } else if (item.kind === "Path") {
      context.setTransform(scale, 0, 0, scale, x, y);
      drawPath(context, item, Math.max(pixel, THINNEST_LINE * density) / scale);
    } else if (item.kind === "Figure") {
      drawFigure(context, item, view, pixel);
    } else if (item.kind === "Facets") {
      drawFacets(context, item, view);
    } else if (item.kind === "Wash") {
      Object.assign(context, { globalAlpha: item.opacity, imageSmoothingEnabled: scale < 1 });
      context.drawImage(bitmapOf(item), ...box(item.at, item.size));
    } else {
      const image = images.get(item.key);
      if (image) {
        context.imageSmoothingEnabled = !hasArt || item.size[0] * scale < image.width;
        context.drawImage(reduced(image, item.size[0] * scale), ...box(item.at, item.size));
      }
    }
    context.restore();
  }
  items.forEach((item) => item.kind === "Icons" && drawTiles(context, item, view, true));
  for (const item of layers.flatMap((layer) => (layer.name === "order" ? layer.items : []))) {
    context.save();
    if (item.kind === "Figure") {
      drawFigure(context, item, view, pixel);
    }
    context.restore();
  }
}

/**
 * Returns a small picture that fits a box, which is given in CSS pixels.
 * @param {Drawing} drawing
 * @param {number} width
 * @param {number} height
 * @param {ReadonlySet<string>} hidden
 */
export function miniature(drawing, width, height, hidden = new Set()) {
  const camera = new Camera(0);
  // It is drawn finely and scaled down, so that whole pixels to a cell waste little of the box.
  const density = Math.max(devicePixelRatio, 2);
  camera.extent = drawing;
  camera.isGrid = drawing.layers.some((layer) => layer.items[0]?.kind === "Icons");
  camera.screen = { width: width * density, height: height * density, density };
  const { scale } = camera.view;
  const [across, down] = drawing.size;
  const [x, y] = [-drawing.origin[0] * scale, -drawing.origin[1] * scale];
  const canvas = element("canvas", {});
  render(
    canvas,
    drawing,
    { scale, x, y, width: Math.ceil(across * scale), height: Math.ceil(down * scale), density },
    hidden,
  );
  return canvas;
}

/** @param {Context} context @param {Swatch} swatch @param {number} left @param {number} top @param {number} size */
export function drawSwatch(context, { ground, icon }, left, top, size) {
  context.fillStyle = ground;
  context.fillRect(left, top, size, size);
  if (icon) {
    drawIcon(context, icon, left, top, size);
  }
}

/** @param {Swatch} swatch */
export function swatchCanvas(swatch) {
  const canvas = element("canvas", { width: 64, height: 64, className: "swatch" });
  drawSwatch(/** @type {Context} */ (canvas.getContext("2d")), swatch, 0, 0, 64);
  return canvas;
}

/** @param {Context} context @param {Figure} figure @param {View} view @param {number} pixel */
function drawFigure(context, { at, parts, unit, opacity }, { x, y, scale, density }, pixel) {
  const size = unit ? unit * scale : pixel;
  const isLegible = size >= SMALLEST_LEGIBLE * density;
  if (isLegible || unit || parts.every((part) => part.kind === "Path")) {
    context.globalAlpha = opacity;
    context.setTransform(size, 0, 0, size, x + at[0] * scale, y + at[1] * scale);
    drawParts(context, isLegible ? parts : parts.filter((part) => part.kind === "Path"));
  }
}

/** A canvas smooths every edge, so facets overlap by a hair and are blended in together. @param {Context} context @param {Facets} facets @param {View} view */
function drawFacets(context, { paths, opacity }, { x, y, scale, width, height }) {
  const sheet = scratchCanvas(width, height);
  sheet.setTransform(scale, 0, 0, scale, x, y);
  Object.assign(sheet, { lineWidth: 1 / scale, lineJoin: "bevel" });
  for (const path of paths) {
    sheet.fillStyle = sheet.strokeStyle = path.fill ?? "";
    sheet.fill(outlineOf(path));
    sheet.stroke(outlineOf(path));
  }
  context.globalAlpha = opacity;
  context.drawImage(sheet.canvas, 0, 0);
}

/** @typedef {HTMLImageElement | OffscreenCanvas} Picture */

/** Halves a picture until it is nearly as narrow as it is drawn, which is quicker and does not shimmer.
 * @param {Picture} picture @param {number} width @returns {Picture} */
function reduced(picture, width) {
  return picture.width > 2 * Math.max(width, 1) ? reduced(halfOf(picture), width) : picture;
}

const halfOf = once((/** @type {Picture} */ picture) => {
  const half = scratchCanvas(Math.ceil(picture.width / 2), Math.ceil(picture.height / 2));
  half.drawImage(picture, 0, 0, half.canvas.width, half.canvas.height);
  return half.canvas;
});

const bitmapOf = once((/** @type {Wash} */ { size: [width, height], mask, color }) => {
  const image = new ImageData(width, height);
  decodeBase64(mask).forEach((isCovered, cell) => (image.data[4 * cell + 3] = 255 * isCovered));
  const bitmap = scratchCanvas(width, height);
  bitmap.putImageData(image, 0, 0);
  Object.assign(bitmap, { globalCompositeOperation: "source-in", fillStyle: color }).fillRect(
    0,
    0,
    width,
    height,
  );
  return bitmap.canvas;
});
