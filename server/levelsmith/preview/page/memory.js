/** Each file's last level and seed, and what the user has done on each seed. All but the histories outlive the page. */

/** @import { Marks, Move, Point, Query, Remembered, Subject } from "./protocol" */

/**
 * @typedef {object} History
 * @property {Move[]} moves The play. Moves that an edit has made impossible stay until the next move.
 * @property {Move[][]} givenUp The plays that Redo brings back, the latest last.
 * @property {Marks[]} earlierMarks The walls and route ends that Undo brings back, the latest last.
 */

const MOST_KEPT = 500;

/** @param {Point} a @param {Point | undefined} b */
export function isSamePoint(a, b) {
  return a[0] === b?.[0] && a[1] === b[1];
}

export class Memory {
  /** @type {Remembered} */
  #data = { subjects: [], marks: [] };
  /** @type {Map<string, History>} */
  #histories = new Map();
  #save;

  /** @param {(data: Remembered) => void} save */
  constructor(save) {
    this.#save = save;
  }

  /** @param {Remembered | null} data */
  restore(data) {
    this.#data = data ?? this.#data;
  }

  /**
   * Fills in what a subject leaves open from the last visit to its file.
   * @param {Subject} subject
   * @returns {Subject}
   */
  complete({ uri, seed, level: asked }) {
    const last = this.#lastVisit(uri);
    const level = asked ?? last?.level;
    return {
      uri,
      seed: seed ?? last?.seed,
      level,
      position: level === last?.level ? last?.position : undefined,
    };
  }

  /** A neighbour's level is not kept, so that a file always opens on one of its own. @param {Subject} subject @param {string} fingerprint */
  visit({ uri, seed, level, position }, fingerprint) {
    const visit = { uri, seed, level: position === undefined ? undefined : level, position, fingerprint };
    if (JSON.stringify(visit) !== JSON.stringify(this.#lastVisit(uri))) {
      const others = this.#data.subjects.filter((each) => each.uri !== uri);
      this.#change({ subjects: [...others, visit].slice(-MOST_KEPT) });
    }
  }

  /**
   * Gives a file that is new here all that is kept of one with the same content: it has been renamed, or copied.
   * Returns whether there was one.
   * @param {string} uri
   * @param {string} fingerprint
   */
  inherit(uri, fingerprint) {
    const former = this.#data.subjects.findLast((each) => each.fingerprint === fingerprint);
    if (!former || this.#lastVisit(uri)) {
      return false;
    }
    this.#change({ subjects: [...this.#data.subjects, { ...former, uri }] });
    this.#handOn((old) => (old.uri === former.uri ? { ...old, uri } : undefined));
    return true;
  }

  /** Keeps the marks and histories of a level that has a new title. @param {Subject} subject @param {string | undefined} title */
  retitle({ uri, level }, title) {
    this.#handOn((old) => (old.uri === uri && old.level === level ? { ...old, level: title } : undefined));
  }

  /** @param {Subject} subject */
  history(subject) {
    const history = this.#histories.get(keyOf(subject)) ?? { moves: [], givenUp: [], earlierMarks: [] };
    this.#histories.set(keyOf(subject), history);
    return history;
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

  /** @param {string} uri */
  #lastVisit(uri) {
    return this.#data.subjects.find((each) => each.uri === uri);
  }

  /** Copies the marks and the history of each subject that has an heir. @param {(old: Subject) => Subject | undefined} heirOf */
  #handOn(heirOf) {
    for (const key of new Set([...this.#data.marks.map(([each]) => each), ...this.#histories.keys()])) {
      const [uri, level, seed] = JSON.parse(key);
      const old = { uri, level: level ?? undefined, seed };
      const heir = heirOf(old);
      if (heir) {
        this.mark(heir, this.marks(old));
        this.#histories.set(keyOf(heir), structuredClone(this.history(old)));
      }
    }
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
