/** Cells, strokes and triangles, with no page in sight. */

/** @import { Handle, Option, Point } from "./protocol" */

/** @type {Record<string, Point>} */
export const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Point} cell
 * @returns {Point}
 */
export function centerOf([x, y]) {
  return [x + 0.5, y + 0.5];
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * Returns the cells after `from` up to `to`, so that a quick stroke leaves no gaps.
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]}
 */
export function cellsBetween(from, to) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.max(Math.abs(across), Math.abs(down));
  return Array.from({ length: steps }, (_, step) => [
    from[0] + Math.round((across * (step + 1)) / steps),
    from[1] + Math.round((down * (step + 1)) / steps),
  ]);
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Generator<Point>}
 */
export function* cellsWithin(a, b) {
  for (let y = Math.min(a[1], b[1]); y <= Math.max(a[1], b[1]); y++) {
    for (let x = Math.min(a[0], b[0]); x <= Math.max(a[0], b[0]); x++) {
      yield [x, y];
    }
  }
}

/** Returns the handle nearest to a point, if one is within reach. @param {Handle[]} handles @param {Point} point @param {number} reach */
export function handleNear(handles, point, reach) {
  const near = handles.filter((handle) => distance(handle.at, point) <= reach);
  return near.sort((a, b) => distance(a.at, point) - distance(b.at, point))[0];
}

/**
 * Returns the triangles at a point that is being moved, and whether each would lie flat or turn over.
 * @param {string[][]} triangles
 * @param {Handle[]} handles
 * @param {Handle} moved
 */
export function trianglesAfterMove(triangles, handles, moved) {
  const places = new Map(handles.map(({ name, at }) => [name, at]));
  return triangles
    .filter((names) => names.includes(moved.name) && names.every((name) => places.has(name)))
    .map((names) => {
      const before = names.map((name) => places.get(name) ?? moved.at);
      const corners = before.map((at, index) => (names[index] === moved.name ? moved.at : at));
      return { corners, folds: area(corners) === 0 || area(corners) * area(before) < 0 };
    });
}

/** Returns twice a triangle's area, with a sign that tells which way round it runs. @param {Point[]} corners */
function area([a = [0, 0], b = a, c = a]) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/**
 * Returns the option that lies most nearly in a direction from a cell. Of several in line, the nearest wins.
 * @param {Option[]} options
 * @param {Point} from
 * @param {Point} heading
 */
export function optionTowards(options, from, [right, down]) {
  const ahead = options.flatMap((option) => {
    const [x, y] = [option.towards[0] - from[0], option.towards[1] - from[1]];
    const [forwards, aside] = [x * right + y * down, Math.abs(x * down - y * right)];
    return forwards > 0 ? [{ option, cost: forwards + 1.5 * aside }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.option;
}

/**
 * Returns the options that a click on a cell may mean: those that head for it, or else pass through it.
 * @param {Option[]} options
 * @param {Point} cell
 */
export function optionsAt(options, cell) {
  /** @type {(other: Point) => boolean} */
  const isCell = (other) => distance(other, cell) === 0;
  const heading = options.filter(({ towards }) => isCell(towards));
  return heading.length > 0 ? heading : options.filter(({ path }) => path.some(isCell));
}

/**
 * Returns the next or the previous item of a list that goes round. From no item, that is its first or its last.
 * @template Item
 * @param {Item[]} items
 * @param {Item | undefined} present
 * @param {number} step
 */
export function neighbourOf(items, present, step) {
  const index = items.findIndex((item) => item === present);
  return index < 0 ? items.at(Math.min(step, 0)) : items.at((index + step) % items.length);
}

/** Parts a trail of cells wherever a teleport makes it leap. @param {Point[]} trail */
export function stretchesOf(trail) {
  /** @type {Point[][]} */
  const stretches = [];
  for (const cell of trail) {
    const last = stretches.at(-1);
    if (last && distance(last.at(-1) ?? cell, cell) < 2) {
      last.push(cell);
    } else {
      stretches.push([cell]);
    }
  }
  return stretches;
}
