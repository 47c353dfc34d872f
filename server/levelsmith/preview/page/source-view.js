/** In a browser, the text beside the picture. Only the lines in view are in the page, so any length is quick. */

import { Latest } from "./channel.js";
import { byId, element } from "./dom.js";
import { columnsOf, piecesOf } from "./source-lines.js";

/** @import { Channel } from "./channel.js" */
/** @import { Broken, Finding, Place, Range, Scene, SourceText, Subject } from "./protocol" */
/** @import { Stretch } from "./source-lines.js" */

/** `style.css` gives each line this height. */
const LINE_HEIGHT = 19;
const SPARE_LINES = 10;
const LINES_ABOVE_A_LEVEL = 2;

export class SourceView {
  #channel;
  #frame = byId("source-text");
  #sheet = byId("source-lines");
  #loads = new Latest();
  /** What the text is shown for. @type {{ subject: Subject, level?: string, revision: string } | undefined} */
  #basis;
  /** The file's own text, or a neighbour's. @type {SourceText | undefined} */
  #source;
  /** @type {string[]} */
  #lines = [];
  /** @type {Map<number, Stretch[]>} */
  #tokens = new Map();
  /** @type {Finding[]} */
  #findings = [];
  /** @type {Range | undefined} */
  #selection;

  /** @param {Channel} channel */
  constructor(channel) {
    this.#channel = channel;
    document.body.classList.add("with-source");
    new ResizeObserver(() => this.#draw()).observe(this.#frame);
    this.#frame.addEventListener("scroll", () => this.#draw());
    this.#frame.addEventListener("click", ({ target }) => {
      const piece = /** @type {HTMLElement} */ (target);
      const line = piece.closest("div")?.dataset.line;
      if (line && getSelection()?.isCollapsed) {
        this.#moveCursor(Number(line) - 1, Number(piece.dataset.column ?? 0));
      }
    });
    this.#frame.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (step) {
        event.preventDefault();
        this.#moveCursor(
          Math.min(Math.max((this.#selection?.start.line ?? -1) + step, 0), this.#lines.length - 1),
          0,
        );
      }
    });
  }

  /**
   * Shows the text of a level. A neighbour that a click has led to stays only until another seed or level is chosen.
   * @param {Subject} subject
   * @param {Scene | Broken} answer
   */
  async show(subject, { revision, level, levels, place }) {
    const last = this.#basis;
    const start = levels.length > 1 ? place : undefined;
    const name = subject === last?.subject ? this.#source?.name : start?.source;
    const isLoaded = name === undefined ? this.#source?.isOwn : name === this.#source?.name;
    this.#basis = { subject, level, revision };
    if (!isLoaded || revision !== last?.revision) {
      await this.#load(subject.uri, name);
    }
    if (start && level !== last?.level && document.activeElement !== this.#frame) {
      this.#frame.scrollTop = (start.range.start.line - LINES_ABOVE_A_LEVEL) * LINE_HEIGHT;
    }
  }

  clear() {
    this.#loads.cancel();
    this.#basis = undefined;
    this.#take(undefined);
  }

  /** @param {Finding[]} findings */
  mark(findings) {
    this.#findings = findings;
    this.#draw();
  }

  /** @param {Place} place */
  async reveal({ uri, source, range }) {
    if (source !== this.#source?.name) {
      await this.#load(uri, source);
    }
    this.#select(range);
    this.#sheet.querySelector(".selected")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {string} uri @param {string | undefined} source */
  async #load(uri, source) {
    const signal = this.#loads.next();
    const found = await this.#channel.call("source", { uri, source });
    if (!signal.aborted) {
      this.#take(found ?? undefined);
    }
  }

  /** @param {SourceText | undefined} source */
  #take(source) {
    if (source?.name !== this.#source?.name) {
      this.#selection = undefined;
      this.#frame.scrollTo(0, 0);
    } else if (source?.text !== this.#source?.text) {
      this.#findings = []; // Their lines and columns were those of the old text.
    }
    this.#source = source;
    byId("source").hidden = !source;
    byId("source-name").textContent = source?.name ?? "";
    this.#lines = source?.text.split(/\r\n|\r|\n/) ?? [];
    this.#tokens = new Map();
    for (const [line, start, end, className] of source?.tokens ?? []) {
      this.#tokens.set(line, [...(this.#tokens.get(line) ?? []), { start, end, className }]);
    }
    this.#draw();
  }

  /** @param {number} line @param {number} character */
  #moveCursor(line, character) {
    this.#select({ start: { line, character }, end: { line, character } });
  }

  /** @param {Range} selection */
  #select(selection) {
    const frame = this.#frame;
    const top = selection.start.line * LINE_HEIGHT;
    this.#selection = selection;
    if (top < frame.scrollTop || top + 2 * LINE_HEIGHT > frame.scrollTop + frame.clientHeight) {
      frame.scrollTop = top - frame.clientHeight / 2;
    }
    this.#draw();
    if (this.#source?.isOwn) {
      this.#channel.receive({ type: "cursor", selection });
    }
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#frame;
    const first = Math.max(Math.floor(scrollTop / LINE_HEIGHT) - SPARE_LINES, 0);
    const lines = this.#lines.slice(first, first + Math.ceil(clientHeight / LINE_HEIGHT) + 2 * SPARE_LINES);
    this.#sheet.style.height = `${this.#lines.length * LINE_HEIGHT}px`;
    this.#sheet.style.paddingTop = `${first * LINE_HEIGHT}px`;
    this.#sheet.replaceChildren(...lines.map((text, index) => this.#lineElement(text, first + index)));
  }

  /** @param {string} text @param {number} line */
  #lineElement(text, line) {
    const selection = this.#selection;
    const isCurrent = selection?.start.line === line;
    const isStretch = selection && JSON.stringify(selection.start) !== JSON.stringify(selection.end);
    const marks = this.#findings
      .filter(({ place }) => place.source === this.#source?.name)
      .flatMap(({ place, severity, message }) =>
        columnsOf(place.range, line).map((columns) => ({
          ...columns,
          className: `mark ${severity}`,
          title: message,
        })),
      );
    const selected = isStretch
      ? columnsOf(selection, line).map((columns) => ({ ...columns, className: "selected" }))
      : [];
    const stretches = [...(this.#tokens.get(line) ?? []), ...marks, ...selected];
    const row = element("div", { className: isCurrent ? "current" : "" });
    row.dataset.line = String(line + 1);
    for (const { column, text: piece, className, title } of piecesOf(
      text,
      stretches,
      isCurrent ? selection.start.character : 0,
    )) {
      row.appendChild(element("span", { className, title }, piece)).dataset.column = String(column);
    }
    return row;
  }
}
