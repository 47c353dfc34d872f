/** The sides and outlines of a floor, with no page in sight. */

import { distance } from "./geometry.js";

/** @import { Handle, Point } from "./protocol" */
/** @typedef {[Point, Point]} Segment */
/** @typedef {{ names: string[], ends: Segment, isWall: boolean }} Side A wall is a side that only one triangle has. */

/** Returns the handle nearest to a point, if one is within reach. @param {Handle[]} handles @param {Point} point @param {number} reach */
export function handleNear(handles, point, reach) {
  const near = handles.filter((handle) => distance(handle.at, point) <= reach);
  return near.sort((a, b) => distance(a.at, point) - distance(b.at, point))[0];
}

/** @param {string[][]} triangles @param {Handle[]} handles */
export function sidesOf(triangles, handles) {
  const places = new Map(handles.map(({ name, at }) => [name, at]));
  /** @type {Map<string, Side>} */
  const sides = new Map();
  for (const [a = "", b = "", c = ""] of triangles.map((names) => [...names].sort())) {
    for (const names of /** @type {[string, string][]} */ ([
      [a, b],
      [b, c],
      [a, c],
    ])) {
      const [from, to] = [places.get(names[0]), places.get(names[1])];
      if (from && to) {
        sides.set(names.join(), { names, ends: [from, to], isWall: !sides.has(names.join()) });
      }
    }
  }
  return [...sides.values()];
}

/** Returns the nearest side within reach, and the whole pixel on it. @param {Side[]} sides @param {Point} point @param {number} reach */
export function sideNear(sides, point, reach) {
  let found;
  for (const side of sides) {
    const [x, y] = nearestOn(side.ends, point);
    if (distance([x, y], point) <= reach) {
      reach = distance([x, y], point);
      found = { side, at: /** @type {Point} */ ([Math.round(x), Math.round(y)]) };
    }
  }
  return found;
}

/**
 * @param {Segment} segment
 * @param {Point} point
 * @returns {Point}
 */
function nearestOn([a, b], [x, y]) {
  const [across, down] = [b[0] - a[0], b[1] - a[1]];
  const along = ((x - a[0]) * across + (y - a[1]) * down) / (across ** 2 + down ** 2 || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return [a[0] + share * across, a[1] + share * down];
}

/** Whether a line through some corners meets itself. @param {Point[]} corners @param {boolean} isClosed */
export function crossesItself(corners, isClosed) {
  const line = isClosed ? [...corners, ...corners.slice(0, 1)] : corners;
  const segments = line.slice(1).map((to, index) => /** @type {Segment} */ ([line[index], to]));
  /** @type {(first: number, second: number) => boolean} */
  const follows = (first, second) =>
    second === first + 1 || (isClosed && second - first === segments.length - 1);
  return segments.some((one, first) =>
    segments.some((other, second) => second > first && meet(one, other, follows(first, second))),
  );
}

/** Whether the floor's edge would cross itself if a point were moved, or an inner point would leave the floor. @param {Side[]} sides @param {Handle} moved */
export function isBadMove(sides, { name, at }) {
  const walls = sides.filter(({ isWall }) => isWall);
  const own = walls.filter(({ names }) => names.includes(name));
  if (own.length === 0) {
    return sides.some(({ names }) => names.includes(name)) && !isEnclosed(walls, at);
  }
  /** @type {(side: Side) => Segment} */
  const after = ({ names, ends }) => [names[0] === name ? at : ends[0], names[1] === name ? at : ends[1]];
  /** @type {(one: Side, other: Side) => boolean} */
  const areJoined = (one, other) => one.names.some((each) => other.names.includes(each));
  return own.some((one) =>
    walls.some((other) => other !== one && meet(after(one), after(other), areJoined(one, other))),
  );
}

/** @param {Side[]} walls @param {Point} point */
function isEnclosed(walls, point) {
  const passed = walls.filter(
    ({ ends: [a, b] }) => a[1] > point[1] !== b[1] > point[1] && turn(a, b, point) > 0 === b[1] > a[1],
  );
  return passed.length % 2 === 1;
}

/** Segments that are joined at an end meet only if one runs back along the other. @param {Segment} one @param {Segment} other @param {boolean} areJoined */
function meet(one, other, areJoined) {
  const touching = [...one.filter((end) => liesOn(other, end)), ...other.filter((end) => liesOn(one, end))];
  /** @type {(line: Segment, ends: Segment) => boolean} */
  const parts = (line, [a, b]) => turn(...line, a) * turn(...line, b) < 0;
  return touching.length > (areJoined ? 2 : 0) || (parts(one, other) && parts(other, one));
}

/** @param {Segment} segment @param {Point} point */
function liesOn([a, b], point) {
  const [x, y] = point;
  return turn(a, b, point) === 0 && (x - a[0]) * (x - b[0]) + (y - a[1]) * (y - b[1]) <= 0;
}

/** Returns twice a triangle's area, with a sign that tells which way round it runs. @param {Point} a @param {Point} b @param {Point} c */
function turn(a, b, c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}
