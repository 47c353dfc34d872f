/** Sends strokes one by one. A stroke lands on the text that it was drawn on, or on that text with our own strokes. */

/** @import { Scene } from "./protocol" */
/** @typedef {Pick<Scene, "revision" | "layout">} Base */

/** @template Stroke */
export class StrokeQueue {
  /** The strokes that have been drawn, and are not yet in the picture. @type {Stroke[]} */
  pending = [];
  /** The revision that our own stroke made of each revision. @type {Map<string, string>} */
  #successors = new Map();
  #last = Promise.resolve();
  #send;

  /** @param {(stroke: Stroke, base: Base) => Promise<string>} send It gives the revision after the stroke. */
  constructor(send) {
    this.#send = send;
  }

  /**
   * The layout is never moved on: if an earlier stroke changed it, the service refuses this one.
   * @param {Stroke} stroke
   * @param {Base} base
   */
  add(stroke, { revision, layout }) {
    this.pending.push(stroke);
    return this.after(async () => {
      try {
        const before = this.#latestFrom(revision);
        const after = await this.#send(stroke, { revision: before, layout });
        this.#successors.set(before, after).delete(after);
      } finally {
        this.pending = this.pending.filter((each) => each !== stroke);
      }
    });
  }

  /** Runs an action once the strokes so far are done with, whether or not they failed. @param {() => Promise<void>} action */
  after(action) {
    const done = this.#last.then(action);
    this.#last = done.catch(() => undefined);
    return done;
  }

  /** Notes which text is shown. After an undo, a revision that a stroke had moved on from is the newest again. @param {string} revision */
  arriveAt(revision) {
    if (this.pending.length === 0) {
      this.#successors.delete(revision);
    }
  }

  /** @param {string} revision */
  #latestFrom(revision) {
    for (let next = this.#successors.get(revision); next; next = this.#successors.get(revision)) {
      revision = next;
    }
    return revision;
  }
}
