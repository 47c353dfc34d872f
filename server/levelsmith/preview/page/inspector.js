/** The words around the level: its title and verdict, findings, metrics, layers and legend, and the close-up. */

import { bindButtons, byId, element, fill, inWords, withCode } from "./dom.js";
import { miniature, swatchCanvas } from "./renderer.js";

/** @import { Finding, Move, Picture, Scene } from "./protocol" */
/** @import { Viewer } from "./viewer.js" */

/** It would make no sense to hide the level itself. */
const BASE_LAYER = "tiles";
const COUNT = "count.";

export class Inspector {
  /** @type {Finding[]} */
  findings = [];
  /** @type {(moves: Move[]) => void} */
  onPlay = () => undefined;
  #viewer;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    bindButtons({ side: () => this.setVisible(byId("side").ariaExpanded !== "true") });
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    byId("side").ariaExpanded = String(isVisible);
    document.body.classList.toggle("without-side", !isVisible);
  }

  clear() {
    byId("title").textContent = byId("facts").textContent = "";
    byId("verdict").hidden = true;
  }

  /** @param {Scene} scene */
  showScene({ picture, verdict, metrics }) {
    byId("title").textContent = picture.title;
    byId("facts").textContent = picture.facts.join(" · ");
    Object.assign(byId("verdict"), {
      hidden: !verdict,
      className: `badge ${verdict?.good === undefined ? "unsure" : verdict.good ? "good" : "bad"}`,
      textContent: verdict?.label ?? "",
    });
    this.#showNotes();
    fill("legend", picture.legend, (legend) =>
      legend.map((key) => element("li", {}, swatchCanvas(key), key.name)),
    );
    const entries = Object.entries(metrics);
    fill(
      "metrics",
      entries.filter(([name]) => !name.startsWith(COUNT)),
      numbersOf,
    );
    fill(
      "counts",
      entries.filter(([name, value]) => name.startsWith(COUNT) && value > 0),
      numbersOf,
    );
    const layers = picture.drawing.layers.map((layer) => layer.name).filter((name) => name !== BASE_LAYER);
    fill("layers", layers, (names) => names.map((name) => this.#layerToggle(name)));
  }

  /** @param {Finding[]} findings */
  showFindings(findings) {
    this.findings = findings;
    fill("findings", findings, () => findings.map((finding) => this.#findingItem(finding)));
    this.#showNotes();
  }

  /** @param {Picture | undefined} part */
  showCloseUp(part) {
    byId("close-up").hidden = !part;
    fill("close-up", part, () => {
      if (!part) {
        return [];
      }
      const caption = [element("b", {}, part.title), ["", ...part.facts].join(" · ")];
      const notes = element("ul", { className: "notes" }, ...notesOf(part.warnings, part.captions));
      return [miniature(part.drawing, 360, 280), element("figcaption", {}, ...caption, notes)];
    });
  }

  #showNotes() {
    const { scene } = this.#viewer;
    const reasons = [
      scene?.verdict?.reason ?? [],
      scene?.refusedWalls.map((wall) => `not built: ${wall.reason}`) ?? [],
    ].flat();
    // Without dice, the level's problems are the file's findings, which say more.
    const listed = scene?.hasDice ? [] : this.findings.map(({ rule }) => `${rule}: `);
    const own =
      scene?.picture.warnings.filter((warning) => !listed.some((rule) => warning.startsWith(rule))) ?? [];
    const warnings = [
      ...reasons.filter((reason) => !own.some((warning) => warning.includes(reason))),
      ...own,
    ];
    fill("notes", warnings, () => notesOf(warnings, []));
    fill("captions", scene?.picture.captions ?? [], (captions) => notesOf([], captions));
  }

  /** @param {Finding} finding */
  #findingItem({ severity, rule, message, help, place, seed, moves }) {
    const viewer = this.#viewer;
    const where = `${rule} · ${place.cell ?? `line ${place.range.start.line + 1}`}`;
    const onclick = () => viewer.status.attempt(viewer.reveal(place));
    const item = element(
      "li",
      { className: severity },
      element("button", { onclick, title: help ?? "" }, ...withCode(message), element("small", {}, where)),
    );
    const offers = element("fieldset", { disabled: viewer.isBroken });
    if (moves) {
      const play = () => viewer.choose({ seed: seed ?? viewer.subject.seed }).then(() => this.onPlay(moves));
      offers.append(element("button", { className: "framed", onclick: play }, "Play its moves"));
    } else if (seed !== undefined) {
      offers.append(
        element(
          "button",
          { className: "framed", onclick: () => viewer.choose({ seed }) },
          `Show seed ${seed}`,
        ),
      );
    }
    item.append(offers);
    return item;
  }

  /** @param {string} layer */
  #layerToggle(layer) {
    const { hiddenLayers } = this.#viewer;
    const box = element("input", { type: "checkbox", checked: !hiddenLayers.has(layer) });
    box.onchange = () => {
      hiddenLayers[box.checked ? "delete" : "add"](layer);
      this.#viewer.present();
    };
    return element("label", {}, box, inWords(layer));
  }
}

/** The tooltip has the name that a filter takes. @param {[string, number][]} metrics */
function numbersOf(metrics) {
  return metrics.map(([name, value]) => {
    const label = inWords(name.startsWith(COUNT) ? name.slice(COUNT.length) : name);
    const shown = value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 1 ? 2 : 1 });
    return element("div", { title: name }, element("dt", {}, label), element("dd", {}, shown));
  });
}

/** @param {string[]} warnings @param {string[]} captions */
function notesOf(warnings, captions) {
  return [
    ...warnings.map((text) => element("li", { className: "warning" }, ...withCode(text))),
    ...captions.map((text) => element("li", {}, ...withCode(text))),
  ];
}
