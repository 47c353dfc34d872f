/** The line at the foot of the page: what a click does, a passing notice, and a long job with its progress. */

import { isCancellation, Latest } from "./channel.js";
import { bindButtons, byId, withCode } from "./dom.js";

/** @import { CallOptions } from "./channel.js" */

const NOTICE_MILLISECONDS = 10_000;
const SLOW_MILLISECONDS = 250;

/** @param {unknown} error */
export function describe(error) {
  const text = error instanceof Error ? error.message : String(error);
  // A message that starts with a file's name keeps that name's case.
  return text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}

export class Status {
  #jobs = new Latest();
  #timer = 0;

  constructor() {
    bindButtons({ cancel: () => this.cancelJob() });
  }

  /** @param {string} text */
  hint(text) {
    byId("hint").textContent = text;
  }

  /** @param {string} text */
  say(text) {
    byId("notice").replaceChildren(...(text ? withCode(text) : []));
    clearTimeout(this.#timer);
    this.#timer = text ? setTimeout(() => this.say(""), NOTICE_MILLISECONDS) : 0;
  }

  /** Says why an action failed, if it does. @param {Promise<unknown>} action */
  attempt(action) {
    action.catch((error) => {
      if (!isCancellation(error)) {
        this.say(describe(error));
      }
    });
  }

  /**
   * Runs a long call with a progress bar and a Cancel button. An edit, another level or another job cancels it too.
   * @template Result
   * @param {string} label
   * @param {(options: CallOptions) => Promise<Result>} start
   * @param {object} [options]
   * @param {(soFar: Result) => void} [options.hear] Hears what the answer would be if the job stopped now.
   * @param {AbortSignal} [options.until] Cancels the job as well.
   * @param {() => void} [options.onSlow] Given this, the job shows only if it takes a while, and then calls it.
   */
  async runJob(label, start, { hear, until, onSlow } = {}) {
    const signal = this.#jobs.next();
    const bar = /** @type {HTMLProgressElement} */ (byId("progress"));
    bar.removeAttribute("value");
    byId("job-label").textContent = label;
    byId("job").hidden = Boolean(onSlow);
    const timer = setTimeout(() => {
      byId("job").hidden = false;
      onSlow?.();
    }, SLOW_MILLISECONDS);
    try {
      return await start({
        signal: until ? AbortSignal.any([signal, until]) : signal,
        onProgress: (done, total, soFar) => {
          bar.value = done / total;
          hear?.(/** @type {Result} */ (soFar));
        },
      });
    } finally {
      clearTimeout(timer);
      if (!signal.aborted) {
        byId("job").hidden = true;
      }
    }
  }

  cancelJob() {
    this.#jobs.cancel();
    byId("job").hidden = true;
  }
}
