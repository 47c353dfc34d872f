/** In a browser, every level of a folder as a thumbnail. Each is drawn when it comes into view. */

import { addressOf } from "./address.js";
import { isCancellation, Latest, oneAtATime } from "./channel.js";
import { byId, counted, element, fill, withCode } from "./dom.js";
import { knownImages, loadImages, miniature } from "./renderer.js";
import { describe } from "./status.js";

/** @import { Channel } from "./channel.js" */
/** @import { Listed, Subject } from "./protocol" */

const EMPTY =
  "No levels here yet. New level starts one. If your game has levels of its own here, run levelsmith init.";

export class Folder {
  isVisible = false;
  refresh = oneAtATime(() => this.#list());

  #channel;
  #visit;
  #listings = new Latest();
  /** A card is kept for as long as its level is unchanged. @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {Map<Element, Listed>} */
  #undrawn = new Map();
  #last = Promise.resolve();
  #observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      this.#observer.unobserve(target);
      this.#last = this.#last.then(() => this.#drawThumbnail(target));
    }
  });

  /** @param {Channel} channel @param {(subject: Subject) => void} visit */
  constructor(channel, visit) {
    this.#channel = channel;
    this.#visit = visit;
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.isVisible = isVisible;
    if (isVisible) {
      void this.refresh();
    } else {
      this.#listings.cancel();
    }
  }

  async #list() {
    try {
      const { name, levels, problems, unchecked } = await this.#channel.call(
        "folder",
        {},
        { signal: this.#listings.next() },
      );
      const broken = levels.filter((level) => level.errors > 0).length;
      const counts = [
        counted(levels.length, "level"),
        broken > 0 ? `${broken} with errors` : [],
        unchecked > 0 ? `${counted(unchecked, "file")} still to check…` : [],
      ]
        .flat()
        .join(", ");
      byId("folder-name").textContent = name;
      byId("folder-facts").textContent = levels.length > 0 ? counts : EMPTY;
      fill("folder-problems", problems, () =>
        problems.map((text) => element("li", { className: "warning" }, ...withCode(text))),
      );
      document.title = this.isVisible ? `${name} · Levelsmith` : document.title;
      const keyed = levels.map((level) => /** @type {const} */ ([JSON.stringify(level), level]));
      this.#cards = new Map(keyed.map(([key, level]) => [key, this.#cards.get(key) ?? this.#card(level)]));
      const [cards, list] = [[...this.#cards.values()], byId("levels")];
      if (
        cards.length !== list.children.length ||
        cards.some((card, index) => card !== list.children[index])
      ) {
        list.replaceChildren(...cards);
      }
      if (unchecked > 0 && this.isVisible) {
        void this.refresh();
      }
    } catch (error) {
      if (!isCancellation(error)) {
        byId("folder-facts").textContent = describe(error);
      }
    }
  }

  /** @param {Listed} listed */
  #card(listed) {
    const { uri, level, format, errors, warnings } = listed;
    const [, folder = "", file = ""] = /^(.*\/)?(.*)$/s.exec(uri) ?? [];
    const [className, count] =
      errors > 0 ? ["bad", counted(errors, "error")] : ["unsure", counted(warnings, "warning")];
    const card = element(
      "a",
      { className: errors > 0 ? "card bad" : "card", href: addressOf({ uri, level }), title: uri },
      element("span", { className: "thumbnail" }),
      element("b", {}, level ? `${file} · ${level}` : file),
      element("span", { className: `badge ${className}`, hidden: errors + warnings === 0 }, count),
      element("small", {}, [folder.slice(0, -1), format].filter(Boolean).join(" · ")),
    );
    card.addEventListener("click", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.shiftKey)) {
        event.preventDefault();
        this.#visit({ uri, level });
      }
    });
    this.#undrawn.set(card, listed);
    this.#observer.observe(card);
    return card;
  }

  /** @param {Element} card */
  async #drawThumbnail(card) {
    const { uri = "", level } = this.#undrawn.get(card) ?? {};
    this.#undrawn.delete(card);
    const { drawing, error } = await this.#channel
      .call("thumbnail", { uri, level, seed: 0, images: knownImages() })
      .catch((failure) => ({ drawing: undefined, error: describe(failure) }));
    await loadImages(drawing);
    card.firstElementChild?.replaceChildren(
      drawing ? miniature(drawing, 280, 200) : element("span", {}, ...withCode(error ?? "")),
    );
  }
}
