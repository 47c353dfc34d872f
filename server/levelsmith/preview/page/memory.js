/** What outlives the page: each file's last level and seed, and the walls and route ends of each seed. */

/** @import { Marks, Point, Query, Remembered, Subject } from "./protocol" */

const MOST_KEPT = 500;

/** @param {Point} a @param {Point | undefined} b */
export function isSamePoint(a, b) {
  return a[0] === b?.[0] && a[1] === b[1];
}

export class Memory {
  /** @type {Remembered} */
  #data = { subjects: [], marks: [] };
  #save;

  /** @param {(data: Remembered) => void} save */
  constructor(save) {
    this.#save = save;
  }

  /** @param {Remembered | null} data */
  restore(data) {
    this.#data = data ?? this.#data;
  }

  /** Fills in what a subject leaves open from the last visit to its file. @param {Subject} subject */
  complete({ uri, seed, level }) {
    const last = this.#data.subjects.find((each) => each.uri === uri);
    return { uri, seed: seed ?? last?.seed, level: level ?? last?.level };
  }

  /** @param {Subject} subject */
  visit({ uri, seed, level }) {
    const last = this.complete({ uri });
    if (last.seed !== seed || last.level !== level) {
      const others = this.#data.subjects.filter((each) => each.uri !== uri);
      this.#change({ subjects: [...others, { uri, seed, level }].slice(-MOST_KEPT) });
    }
  }

  /**
   * @param {Subject} subject
   * @returns {Marks}
   */
  marks(subject) {
    const wanted = keyOf(subject);
    return this.#data.marks.find(([key]) => key === wanted)?.[1] ?? { walls: [], ends: [] };
  }

  /**
   * @param {Subject} subject
   * @returns {Query}
   */
  query(subject) {
    const { walls, ends } = this.marks(subject);
    return { walls: walls.length > 0 ? walls : undefined, ends: ends.length === 2 ? ends : undefined };
  }

  /** @param {Subject} subject @param {Partial<Marks>} change */
  mark(subject, change) {
    const [own, marks] = [keyOf(subject), { ...this.marks(subject), ...change }];
    const kept = this.#data.marks.filter(([key]) => key !== own);
    if (marks.walls.length + marks.ends.length + (marks.ownWalls?.length ?? 0) > 0) {
      kept.push([own, marks]);
    }
    this.#change({ marks: kept.slice(-MOST_KEPT) });
  }

  /** @param {Subject} subject @param {Point} cell */
  toggleWall(subject, cell) {
    const { walls } = this.marks(subject);
    const others = walls.filter((wall) => !isSamePoint(wall, cell));
    this.mark(subject, { walls: others.length < walls.length ? others : [...walls, cell], areFound: false });
  }

  /** A third end starts a new route. @param {Subject} subject @param {Point} point */
  addEnd(subject, point) {
    const { ends } = this.marks(subject);
    this.mark(subject, { ends: ends.length === 1 ? [...ends, point] : [point] });
  }

  /** @param {Partial<Remembered>} change */
  #change(change) {
    this.#data = { ...this.#data, ...change };
    this.#save(this.#data);
  }
}

/** @param {Subject} subject */
export function keyOf({ uri, level, seed }) {
  return JSON.stringify([uri, level, seed]);
}
