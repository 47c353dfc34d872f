/** In a browser, the text beside the picture. Only the lines in view are in the page, so any length is quick. */

import { byId, element } from "./dom.js";
import { columnsOf, piecesOf } from "./source-lines.js";

/** @import { Channel } from "./channel.js" */
/** @import { Finding, Place, Range, Scene, Subject } from "./protocol" */
/** @import { Stretch } from "./source-lines.js" */

/** `style.css` gives each line this height. */
const LINE_HEIGHT = 19;
const SPARE_LINES = 10;
const LINES_ABOVE_A_LEVEL = 2;

export class SourceView {
  #channel;
  #frame = byId("source-text");
  #sheet = byId("source-lines");
  /** @type {Subject} */
  #subject = { uri: "" };
  #revision = "";
  #followed = "";
  /** This is the id of the source that is shown, and of the file's own. A click may lead to a neighbour. */
  #names = { shown: "", own: "" };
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

  /** @param {Subject} subject @param {string} revision */
  async show(subject, revision) {
    const isAnother = subject.uri !== this.#subject.uri;
    if (isAnother || revision !== this.#revision) {
      [this.#subject, this.#revision] = [subject, revision];
      if (isAnother) {
        [this.#selection, this.#findings] = [undefined, []];
        this.#frame.scrollTo(0, 0);
      }
      await this.#load(isAnother ? undefined : this.#names.shown);
      this.#names.own = isAnother ? this.#names.shown : this.#names.own;
    }
  }

  /** Scrolls to where a level starts, once for each level. @param {Scene | undefined} scene */
  follow(scene) {
    const level = JSON.stringify([this.#subject.uri, scene?.level]);
    if (scene?.place && level !== this.#followed) {
      this.#followed = level;
      if (document.activeElement !== this.#frame) {
        this.#frame.scrollTop = (scene.place.range.start.line - LINES_ABOVE_A_LEVEL) * LINE_HEIGHT;
      }
    }
  }

  /** @param {Finding[]} findings */
  mark(findings) {
    this.#findings = findings;
    this.#draw();
  }

  /** @param {Place} place */
  async reveal({ source, range }) {
    if (source !== this.#names.shown) {
      await this.#load(source);
    }
    this.#select(range);
    this.#sheet.querySelector(".selected")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {string | undefined} source */
  async #load(source) {
    const subject = this.#subject;
    const found = await this.#channel.call("source", { uri: subject.uri, source });
    if (subject === this.#subject) {
      byId("source").hidden = !found;
      byId("source-name").textContent = this.#names.shown = found?.name ?? "";
      this.#lines = found?.text.split(/\r\n|\r|\n/) ?? [];
      this.#tokens = new Map();
      for (const [line, start, end, className] of found?.tokens ?? []) {
        this.#tokens.set(line, [...(this.#tokens.get(line) ?? []), { start, end, className }]);
      }
      this.#draw();
    }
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
    if (this.#names.shown === this.#names.own) {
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
      .filter(({ place }) => place.source === this.#names.shown)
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
