/** The words round the level: title, verdict, notes, metrics and legend; and the close-up. */

import type { Drawing, Scene } from "../src/protocol";
import { byId, element, inWords } from "./dom";
import { asImage, cutOut } from "./picture";

export function drawDetails(scene: Scene): void {
  byId("title").textContent = scene.title;
  byId("facts").textContent = scene.facts.join(" · ");
  const verdict = byId("verdict");
  verdict.hidden = scene.playable === null;
  verdict.className = scene.playable ? "good" : "bad";
  verdict.textContent = scene.playable ? "Playable" : "Unplayable";
  byId("notes").replaceChildren(...notes(scene));
  byId("legend").replaceChildren(...keys(scene));
  byId("metrics").replaceChildren(
    ...Object.entries(scene.metrics).map(([name, value]) =>
      element(
        "div",
        {},
        element("dt", {}, inWords(name)),
        element("dd", {}, value.toLocaleString(undefined, { maximumFractionDigits: 1 })),
      ),
    ),
  );
}

let closeUpPicture: string | undefined;

export function drawCloseUp(part: Drawing | null): void {
  const figure = byId("close-up");
  figure.hidden = !part;
  if (part && part.picture !== closeUpPicture) {
    closeUpPicture = part.picture;
    figure.replaceChildren(
      asImage(cutOut(part.picture).svg),
      element("figcaption", {}, element("b", {}, part.title), ["", ...part.facts].join(" · ")),
      element("ul", {}, ...notes(part)),
    );
  }
}

function notes({ warnings, captions }: Drawing): HTMLElement[] {
  return [
    ...warnings.map((text) => element("li", { className: "warning" }, text)),
    ...captions.map((text) => element("li", { className: "caption" }, text)),
  ];
}

function keys({ legend }: Drawing): HTMLElement[] {
  if (!legend) {
    return [];
  }
  const row = cutOut(legend.picture).svg;
  return legend.meanings.map((meaning, x) => {
    row.setAttribute("viewBox", `${x} 0 1 1`);
    return element("li", {}, asImage(row), meaning);
  });
}
