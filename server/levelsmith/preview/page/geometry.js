/** Cells and strokes, with no page in sight. */

/** @import { Option, Point } from "./protocol" */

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
