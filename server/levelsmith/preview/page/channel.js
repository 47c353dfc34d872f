/** Calls and their answers, over any line that carries messages. */

/** @import { Calls, Incoming, News, Outgoing } from "./protocol" */
/** @typedef {{ signal?: AbortSignal, onProgress?: (done: number, total: number, soFar: unknown) => void }} CallOptions */

export class Channel {
  /** @type {Map<number, { settle: (json?: string, error?: string) => void } & CallOptions>} */
  #waiting = new Map();
  #lastId = 0;
  /** @type {string | undefined} */
  #closedBecause;
  #send;

  /** @type {(news: News) => void} */
  onNews = () => undefined;

  /** @param {(message: Outgoing) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @template {keyof Calls} Method
   * @param {Method} method
   * @param {Calls[Method][0]} params
   * @param {CallOptions} [options]
   * @returns {Promise<Calls[Method][1]>}
   */
  call(method, params, { signal, onProgress } = {}) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#closedBecause) {
        throw new Error(this.#closedBecause);
      }
      const id = ++this.#lastId;
      /** @type {(json?: string, error?: string) => void} */
      const settle = (json, error) => {
        this.#waiting.delete(id);
        if (error === undefined) {
          resolve(JSON.parse(json ?? "null"));
        } else {
          reject(new Error(error));
        }
      };
      signal?.addEventListener("abort", () => {
        if (this.#waiting.delete(id)) {
          this.#send({ cancel: id });
          reject(signal.reason);
        }
      });
      this.#waiting.set(id, { settle, onProgress });
      this.#send({ id, method, params });
    });
  }

  /** @param {Incoming} message */
  receive(message) {
    if (message.type === "reply") {
      this.#waiting.get(message.id)?.settle(message.json, message.error);
    } else if (message.type === "progress") {
      this.#waiting
        .get(message.id)
        ?.onProgress?.(message.done, message.total, JSON.parse(message.json ?? "null"));
    } else {
      this.onNews(message);
    }
  }

  /** Fails every call, now and from now on. @param {string} reason */
  close(reason) {
    this.#closedBecause = reason;
    [...this.#waiting.values()].forEach((call) => call.settle(undefined, reason));
  }
}

/** @param {unknown} error */
export function isCancellation(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * Runs a job at once, or once more after the run that is under way, so that a burst of edits builds no queue.
 * The promise settles when the job is up to date.
 * @param {() => Promise<void>} job
 */
export function oneAtATime(job) {
  /** @type {Promise<void> | undefined} */
  let running;
  let isOutdated = false;
  const run = async () => {
    try {
      do {
        isOutdated = false;
        await job();
      } while (isOutdated);
    } finally {
      running = undefined;
    }
  };
  return () => {
    isOutdated = true;
    return (running ??= run());
  };
}

/** Hands out signals, and aborts each when the next is taken. */
export class Latest {
  #controller = new AbortController();

  next() {
    this.cancel();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort();
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
