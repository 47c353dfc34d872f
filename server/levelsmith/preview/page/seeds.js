/** The controls that choose a seed, and the gallery of twelve. */

import { LAST_SEED, parseSeed } from "./address.js";
import { Latest } from "./channel.js";
import { bindButtons, byId, element, fill } from "./dom.js";
import { knownImages, loadImages, miniature } from "./renderer.js";

/** @import { Scene } from "./protocol" */
/** @import { Viewer } from "./viewer.js" */

const GALLERY_SIZE = 12;
const LARGEST_ROLL = 1_000_000;

export class Seeds {
  #viewer;
  #field = /** @type {HTMLInputElement} */ (byId("seed"));
  #where = /** @type {HTMLInputElement} */ (byId("where"));
  #isGallery = false;
  #drawings = new Latest();
  /** The cards are kept from one drawing to the next, so that neither the focus nor the layout jumps. */
  #cards = Array.from({ length: GALLERY_SIZE }, () => element("button", { className: "card", hidden: true }));
  /** The seeds that the filter has led on from. It searches only forwards. @type {number[]} */
  #trail = [];

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    viewer.listeners.push((scene) => this.#update(scene));
    viewer.fileListeners.push(() => this.#reset());
    byId("gallery").append(...this.#cards);
    this.#field.addEventListener("change", () => this.#takeTypedSeed());
    this.#field.addEventListener("keyup", ({ key }) => key === "Enter" && viewer.stage.focus());
    this.#where.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" && this.#isGallery) {
        this.#showGallery(true);
      } else if (key === "Enter") {
        byId("next-matching").click();
      } else if (key === "Escape") {
        byId("filter").click();
        viewer.stage.focus();
      }
    });
    byId("playable").addEventListener("change", () => this.#showGallery(this.#isGallery));
    bindButtons({
      previous: () => this.#step(-1),
      next: () => this.#step(1),
      roll: () => this.#roll(),
      unplayable: () => viewer.status.attempt(this.#findUnplayable()),
      filter: () => {
        this.#showFilter(Boolean(byId("conditions").hidden));
        this.#showGallery(this.#isGallery);
      },
      "next-matching": () => this.#step(1),
      many: () => this.#showGallery(!this.#isGallery),
    });
  }

  /** @param {Scene} scene */
  #update({ seed, hasDice, isJudged, metrics }) {
    if (document.activeElement !== this.#field || this.#field.value === this.#field.defaultValue) {
      this.#field.value = String(seed);
    }
    this.#field.defaultValue = String(seed);
    byId("dice").hidden = !hasDice;
    byId("unplayable").hidden = byId("only-playable").hidden = !isJudged;
    const examples = Object.entries(metrics).map(
      ([name, value]) => `${name} >= ${Math.round(value * 100) / 100}`,
    );
    this.#where.placeholder = examples[0] ?? "";
    fill("metric-names", examples, () => examples.map((example) => new Option(example)));
    if (!hasDice) {
      this.#showFilter(false);
    }
    this.#showGallery(this.#isGallery && hasDice && this.#viewer.mode === "look");
  }

  /** A filter names the metrics of one file, and the gallery shows its seeds. */
  #reset() {
    this.#where.value = "";
    this.#trail = [];
    this.#showFilter(false);
    this.#showGallery(false);
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    const viewer = this.#viewer;
    const present = viewer.subject.seed ?? 0;
    if (!this.#filter) {
      const seed = present + direction * (this.#isGallery ? GALLERY_SIZE : 1);
      void viewer.choose({ seed: Math.min(Math.max(seed, 0), LAST_SEED) });
    } else if (direction > 0) {
      const last = this.#isGallery
        ? Number(this.#cards.findLast((card) => !card.hidden)?.value ?? present)
        : present;
      viewer.status.attempt(this.#showMatch(Math.max(last, present) + 1));
    } else if (this.#trail.length > 0) {
      void viewer.choose({ seed: this.#trail.pop() });
    } else {
      viewer.status.say("A filter searches only forwards. Close it to go back seed by seed");
    }
  }

  #roll() {
    const viewer = this.#viewer;
    const first = Math.floor(Math.random() * LARGEST_ROLL);
    viewer.status.attempt(this.#filter ? this.#showMatch(first) : viewer.choose({ seed: undefined }));
  }

  /** While its row is open, the filter decides which seeds Next, Roll and the gallery bring. */
  get #filter() {
    const where = this.#where.value.split(",").filter((condition) => condition.trim());
    const isTicked = /** @type {HTMLInputElement} */ (byId("playable")).checked;
    const playable = isTicked && Boolean(this.#viewer.scene?.isJudged);
    return byId("conditions").hidden || !(playable || where.length > 0) ? undefined : { where, playable };
  }

  #takeTypedSeed() {
    const seed = parseSeed(this.#field.value);
    this.#field.value = this.#field.defaultValue = String(seed ?? this.#viewer.subject.seed ?? "");
    if (seed === undefined) {
      this.#viewer.status.say(`A seed is a whole number from 0 to ${LAST_SEED.toLocaleString("en")}`);
    } else {
      void this.#viewer.choose({ seed });
    }
  }

  async #findUnplayable() {
    const { call, status, subject } = this.#viewer;
    const seed = await status.runJob("Looking for an unplayable seed", (job) =>
      call("nextUnplayable", { ...subject, seed: Math.min((subject.seed ?? -1) + 1, LAST_SEED) }, job),
    );
    await this.#viewer.choose({ seed });
  }

  /** Returns the first seed from `first` on that fits the filter. @param {number} first @param {AbortSignal} [until] */
  #match(first, until) {
    const { call, status, subject } = this.#viewer;
    const request = {
      ...subject,
      seed: Math.min(first, LAST_SEED),
      where: [],
      playable: false,
      ...this.#filter,
    };
    return status.runJob("Looking for a seed that fits", (job) => call("nextMatching", request, job), {
      until,
    });
  }

  /** @param {number} first */
  async #showMatch(first) {
    const seed = await this.#match(first);
    this.#trail.push(this.#viewer.subject.seed ?? 0);
    await this.#viewer.choose({ seed });
  }

  /** @param {boolean} isShown */
  #showFilter(isShown) {
    byId("conditions").hidden = !isShown;
    byId("filter").ariaExpanded = String(isShown);
    if (isShown) {
      this.#where.focus();
    }
  }

  /** @param {boolean} isShown */
  #showGallery(isShown) {
    this.#isGallery = isShown;
    document.body.classList.toggle("in-gallery", isShown);
    byId("many").ariaPressed = String(isShown);
    const signal = this.#drawings.next();
    for (const card of this.#cards) {
      card.hidden ||= !isShown;
      card.ariaBusy = "true";
    }
    if (isShown) {
      this.#viewer.status.attempt(this.#drawGallery(signal));
    }
  }

  /** @param {AbortSignal} signal */
  async #drawGallery(signal) {
    const viewer = this.#viewer;
    const { subject } = viewer;
    let seed = (subject.seed ?? 0) - 1;
    for (const [index, card] of this.#cards.entries()) {
      try {
        seed = this.#filter ? await this.#match(seed + 1, signal) : seed + 1;
      } catch (error) {
        this.#cards.slice(signal.aborted ? GALLERY_SIZE : index).forEach((rest) => (rest.hidden = true));
        throw error;
      }
      const request = { ...subject, seed, images: knownImages() };
      const {
        drawing,
        facts = [],
        playable,
      } = seed <= LAST_SEED ? await viewer.call("thumbnail", request, { signal }) : {};
      await loadImages(drawing);
      signal.throwIfAborted();
      card.hidden = !drawing;
      card.ariaBusy = "false";
      if (drawing) {
        const summary = playable === false ? "Unplayable" : facts.join(" · ");
        const picture = element(
          "span",
          { className: "thumbnail" },
          miniature(drawing, 260, 200, viewer.hiddenLayers),
        );
        card.classList.toggle("bad", playable === false);
        card.title = [`Seed ${seed}`, ...facts].join("\n");
        card.replaceChildren(picture, element("b", {}, String(seed)), element("span", {}, summary));
        card.value = String(seed);
        card.onclick = () => {
          this.#showGallery(false);
          void viewer.choose({ seed: Number(card.value) });
          viewer.stage.focus();
        };
      }
    }
  }
}
