/** Draws a grid of icons, in a time that depends on the size of the screen and hardly on that of the level. */

import { SHARP_CELL, visibleCells } from "./camera.js";
import { decodeNumbers, once } from "./packing.js";
import { drawIcon, scratchCanvas } from "./vectors.js";

/** @import { View } from "./camera.js" */
/** @import { Icon, Icons } from "./protocol" */
/** @import { Context } from "./vectors.js" */
/** @typedef {ReturnType<typeof visibleCells>} Block */

/** With more cells in view than this, copying pixels is quicker than a call to the canvas for each. */
const MOST_SPRITES = 2500;
const MOST_CACHED_PIXELS = 16_000_000;

const cellsOf = once((/** @type {Icons} */ grid) => decodeNumbers(grid.cells, grid.width * grid.height));

/** @type {Map<string, OffscreenCanvasRenderingContext2D>} */
const sprites = new Map();
let cachedPixels = 0;

/**
 * Draws either the raised icons or the flat ones. The context has no transform.
 * @param {Context} context
 * @param {Icons} grid
 * @param {View} view
 * @param {boolean} raised
 */
export function drawTiles(context, grid, view, raised) {
  const icons = grid.palette.map((icon) => (icon?.raised === raised ? icon : null));
  const block = visibleCells(view, [grid.width, grid.height]);
  if (icons.some(Boolean) && block.right > block.left && block.bottom > block.top) {
    const count = (block.right - block.left) * (block.bottom - block.top);
    const draw = view.scale >= SHARP_CELL && count <= MOST_SPRITES ? drawSprites : drawMosaic;
    draw(context, grid, icons, view, block);
  }
}

/** @param {Context} context @param {[number, number]} size @param {View} view @param {string} color */
export function drawRules(context, size, view, color) {
  const { x, y, scale } = view;
  const { left, top, right, bottom } = visibleCells(view, size);
  const thickness = Math.max(Math.round(scale / 32), 1);
  const half = Math.floor(thickness / 2);
  if (scale >= 2 * SHARP_CELL) {
    context.fillStyle = color;
    for (let column = left + 1; column < right; column++) {
      context.fillRect(x + column * scale - half, y + top * scale, thickness, (bottom - top) * scale);
    }
    for (let row = top + 1; row < bottom; row++) {
      context.fillRect(x + left * scale, y + row * scale - half, (right - left) * scale, thickness);
    }
  }
}

/** @param {Context} context @param {Icons} grid @param {(Icon | null)[]} icons @param {View} view @param {Block} block */
function drawSprites(context, grid, icons, { x, y, scale }, { left, top, right, bottom }) {
  const cells = cellsOf(grid);
  const margin = Math.ceil(scale / 4); // Some figures jut out of their cell.
  /** @type {(OffscreenCanvas | undefined)[]} */
  const used = [];
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const number = cells[row * grid.width + column] ?? 0;
      const icon = icons[number];
      if (icon) {
        const sprite = (used[number] ??= spriteOf(icon, scale, margin).canvas);
        context.drawImage(sprite, x + column * scale - margin, y + row * scale - margin);
      }
    }
  }
}

/** @param {Context} context @param {Icons} grid @param {(Icon | null)[]} icons @param {View} view @param {Block} block */
function drawMosaic(context, grid, icons, { x, y, scale }, { left, top, right, bottom }) {
  const cells = cellsOf(grid);
  const size = Math.ceil(scale);
  const image = new ImageData((right - left) * size, (bottom - top) * size);
  const pixels = new Uint32Array(image.data.buffer);
  const patterns = icons.map((icon) => icon && pixelsOf(spriteOf(icon, size, 0)));
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const pattern = patterns[cells[row * grid.width + column] ?? 0];
      if (pattern) {
        let to = (row - top) * size * image.width + (column - left) * size;
        for (let from = 0; from < pattern.length; to += image.width - size) {
          for (const end = from + size; from < end;) {
            pixels[to++] = pattern[from++] ?? 0;
          }
        }
      }
    }
  }
  const mosaic = scratchCanvas(image.width, image.height);
  mosaic.putImageData(image, 0, 0);
  context.drawImage(
    mosaic.canvas,
    x + left * scale,
    y + top * scale,
    (right - left) * scale,
    (bottom - top) * scale,
  );
}

const pixelsOf = once((/** @type {OffscreenCanvasRenderingContext2D} */ sprite) => {
  const { width, height } = sprite.canvas;
  return new Uint32Array(sprite.getImageData(0, 0, width, height).data.buffer);
});

/** @param {Icon} icon @param {number} size @param {number} margin */
function spriteOf(icon, size, margin) {
  const [key, side] = [`${icon.id} ${size} ${margin}`, size + 2 * margin];
  let sprite = sprites.get(key);
  if (!sprite) {
    if (cachedPixels > MOST_CACHED_PIXELS) {
      sprites.clear();
      cachedPixels = 0;
    }
    sprite = scratchCanvas(side, side, { willReadFrequently: margin === 0 });
    drawIcon(sprite, icon, margin, margin, size);
    sprites.set(key, sprite);
    cachedPixels += Math.max(side * side, 4096); // A canvas costs memory even if it is tiny.
  }
  return sprite;
}
