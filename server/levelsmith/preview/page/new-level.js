/** The folder's dialog for a new level: it asks for a format and a name, and shows why one is refused. */

import { bindButtons, buttonById, byId, withCode } from "./dom.js";
import { describe } from "./status.js";

/** @import { Channel } from "./channel.js" */
/** @import { Offer } from "./protocol" */

export class NewLevel {
  #channel;
  #open;
  #dialog = /** @type {HTMLDialogElement} */ (byId("new-dialog"));
  #format = /** @type {HTMLSelectElement} */ (byId("new-format"));
  #name = /** @type {HTMLInputElement} */ (byId("new-name"));
  /** @type {Offer[]} */
  #offers = [];
  #suggested = "";

  /** @param {Channel} channel @param {(uri: string) => void} open */
  constructor(channel, open) {
    this.#channel = channel;
    this.#open = open;
    bindButtons({ "new-level": () => void this.#ask(), "new-cancel": () => this.#dialog.close() });
    this.#format.addEventListener("change", () => this.#suggest());
    this.#name.addEventListener("focus", () => this.#name.setSelectionRange(...stemOf(this.#name.value)));
    this.#name.addEventListener("input", () => this.#complain());
    this.#dialog.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#create();
    });
  }

  async #ask() {
    if (this.#dialog.open) {
      return;
    }
    this.#name.value = this.#suggested = "";
    try {
      const { offers, usual } = await this.#channel.call("newLevelOffers", {});
      this.#offers = offers;
      this.#format.replaceChildren(...offers.map(({ title }) => new Option(title)));
      this.#format.selectedIndex = usual;
      this.#suggest();
    } catch (error) {
      this.#complain(error);
    }
    this.#dialog.showModal();
  }

  /** What the user has typed of the name stays, in the new format's folder and with its ending. */
  #suggest() {
    const typed = this.#name.value;
    const name = this.#offers[this.#format.selectedIndex]?.name ?? "";
    const [start, end] = stemOf(name);
    const isOwn = typed !== "" && typed !== this.#suggested;
    this.#name.value = isOwn ? name.slice(0, start) + typed.slice(...stemOf(typed)) + name.slice(end) : name;
    this.#suggested = name;
    this.#complain();
  }

  async #create() {
    const format = this.#offers[this.#format.selectedIndex]?.format;
    const button = buttonById("new-create");
    button.disabled = true;
    try {
      const uri = await this.#channel.call("newLevel", { uri: this.#name.value.trim(), format });
      this.#dialog.close();
      this.#open(uri);
    } catch (error) {
      this.#complain(error);
      this.#name.focus();
    } finally {
      button.disabled = false;
    }
  }

  /** @param {unknown} [error] */
  #complain(error) {
    byId("new-error").replaceChildren(...(error === undefined ? [] : withCode(describe(error))));
  }
}

/**
 * Returns where a path's own name starts and ends: after the folders, and before the endings.
 * @param {string} path
 * @returns {[number, number]}
 */
function stemOf(path) {
  const start = path.lastIndexOf("/") + 1;
  const dot = path.indexOf(".", start);
  return [start, dot < 0 ? path.length : dot];
}
