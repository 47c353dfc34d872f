/** Cuts a line of source into pieces that each have one look. Columns count characters, as the service does. */

/** @import { Range } from "./protocol" */
/** @typedef {{ start: number, end: number, className: string, title?: string }} Stretch */

/** Of a longer line, such as a map code, only this much is shown. */
export const LONGEST_LINE = 2000;

/**
 * Returns the columns of a line that a range covers, or nothing. An empty range gets one, so that it can be seen.
 * @param {Range} range
 * @param {number} line
 */
export function columnsOf({ start, end }, line) {
  if (
    line < start.line ||
    line > end.line ||
    (line > start.line && line === end.line && end.character === 0)
  ) {
    return [];
  }
  const first = line === start.line ? start.character : 0;
  return [{ start: first, end: line === end.line ? Math.max(end.character, first + 1) : Infinity }];
}

/**
 * @param {string} text
 * @param {Stretch[]} stretches
 * @param {number} around A line that is too long is shown around this column.
 */
export function piecesOf(text, stretches, around = 0) {
  const characters = [...text, " "]; // A mark may stand just past the end.
  const first = Math.max(Math.min(around - LONGEST_LINE / 2, characters.length - LONGEST_LINE), 0);
  const last = Math.min(first + LONGEST_LINE, characters.length);
  const ends = stretches.flatMap(({ start, end }) => [start, end]).filter((at) => at > first && at < last);
  const cuts = [...new Set([first, ...ends, last])].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, index) => {
    const start = cuts[index] ?? 0;
    const covering = stretches.filter((each) => each.start <= start && end <= each.end);
    return {
      column: start,
      text: characters.slice(start, end).join(""),
      className: covering.map((each) => each.className).join(" "),
      title: covering.flatMap((each) => each.title ?? []).join("\n"),
    };
  });
  /** @type {(column: number) => typeof pieces} */
  const gap = (column) => [{ column, text: "…", className: "comment", title: "" }];
  return [...(first > 0 ? gap(first) : []), ...pieces, ...(last < characters.length ? gap(last) : [])];
}
