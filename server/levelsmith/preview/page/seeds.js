/** The controls that choose a seed, and the gallery of twelve. */

import { LAST_SEED, parseSeed } from "./address.js";
import { Latest } from "./channel.js";
import { bindButtons, byId, element, fill } from "./dom.js";
import { knownImages, loadImages, miniature } from "./renderer.js";

/** @import { Scene } from "./protocol" */
/** @import { Viewer } from "./viewer.js" */

const GALLERY_SIZE = 12;

export class Seeds {
  #viewer;
  #field = /** @type {HTMLInputElement} */ (byId("seed"));
  #where = /** @type {HTMLInputElement} */ (byId("where"));
  #isGallery = false;
  #drawings = new Latest();
  /** The cards are kept from one drawing to the next, so that neither the focus nor the layout jumps. */
  #cards = Array.from({ length: GALLERY_SIZE }, () => element("button", { className: "card", hidden: true }));
  #uri = "";

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    viewer.listeners.push((scene) => this.#update(scene));
    byId("gallery").append(...this.#cards);
    this.#field.addEventListener("change", () => this.#takeTypedSeed());
    this.#where.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") {
        byId("next-matching").click();
      } else if (key === "Escape") {
        this.#showFilter(false);
        viewer.stage.focus();
      }
    });
    bindButtons({
      previous: () => this.#step(-1),
      next: () => this.#step(1),
      roll: () => void viewer.choose({ seed: undefined }),
      unplayable: () => viewer.status.attempt(this.#findUnplayable()),
      filter: () => this.#showFilter(Boolean(byId("conditions").hidden)),
      "next-matching": () => viewer.status.attempt(this.#findMatching()),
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
    if (this.#uri !== this.#viewer.subject.uri) {
      this.#uri = this.#viewer.subject.uri;
      this.#cards.forEach((card) => (card.hidden = true));
    }
    this.#showGallery(this.#isGallery && hasDice && this.#viewer.mode === "look");
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    const seed = (this.#viewer.subject.seed ?? 0) + direction * (this.#isGallery ? GALLERY_SIZE : 1);
    void this.#viewer.choose({ seed: Math.min(Math.max(seed, 0), LAST_SEED) });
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

  /** A search starts after the seed that is shown. */
  get #onward() {
    const { subject } = this.#viewer;
    return { ...subject, seed: Math.min((subject.seed ?? -1) + 1, LAST_SEED) };
  }

  async #findUnplayable() {
    const { call, status } = this.#viewer;
    const seed = await status.runJob("Looking for an unplayable seed", (job) =>
      call("nextUnplayable", this.#onward, job),
    );
    await this.#viewer.choose({ seed });
  }

  async #findMatching() {
    const { call, status, scene } = this.#viewer;
    const where = this.#where.value.split(",").filter((condition) => condition.trim());
    const playable = Boolean(scene?.isJudged) && /** @type {HTMLInputElement} */ (byId("playable")).checked;
    const seed = await status.runJob("Looking for a seed that fits", (job) =>
      call("nextMatching", { ...this.#onward, where, playable }, job),
    );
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
    if (isShown) {
      this.#viewer.status.attempt(this.#drawGallery(signal));
    }
  }

  /** @param {AbortSignal} signal */
  async #drawGallery(signal) {
    const viewer = this.#viewer;
    const { subject } = viewer;
    for (const [index, card] of this.#cards.entries()) {
      const seed = (subject.seed ?? 0) + index;
      const request = { ...subject, seed, images: knownImages() };
      const {
        drawing,
        facts = [],
        playable,
      } = seed <= LAST_SEED ? await viewer.call("thumbnail", request, { signal }) : {};
      await loadImages(drawing);
      signal.throwIfAborted();
      card.hidden = !drawing;
      if (drawing) {
        const summary = playable === false ? "Unplayable" : (facts[0] ?? "");
        const picture = element(
          "span",
          { className: "thumbnail" },
          miniature(drawing, 260, 200, viewer.hiddenLayers),
        );
        card.classList.toggle("bad", playable === false);
        card.title = [`Seed ${seed}`, ...facts].join("\n");
        card.replaceChildren(picture, element("b", {}, String(seed)), element("span", {}, summary));
        card.onclick = () => {
          this.#showGallery(false);
          void viewer.choose({ seed });
          viewer.stage.focus();
        };
      }
    }
  }
}
