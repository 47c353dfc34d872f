/** Twelve seeds side by side. */

import { LAST_SEED, type Subject } from "../src/protocol";
import { byId, element } from "./dom";
import { call } from "./host";
import { asImage, cutOut } from "./picture";

export const GALLERY_SIZE = 12;

export class Gallery {
  /** They are kept from one drawing to the next, so that neither the focus nor the layout jumps. */
  private readonly cards = Array.from({ length: GALLERY_SIZE }, () => element("button", { hidden: true }));

  constructor(private readonly onChoose: (seed: number) => void) {
    byId("gallery").append(...this.cards);
  }

  /** Fills in the cards one by one, for as long as they are wanted. */
  async draw(first: Subject, hidden: ReadonlySet<string>, isWanted: () => boolean): Promise<void> {
    for (const [index, card] of this.cards.entries()) {
      const seed = (first.seed ?? 0) + index;
      const scene = seed <= LAST_SEED ? await call("scene", { ...first, seed }) : undefined;
      if (!isWanted() || (scene && "error" in scene)) {
        return;
      }
      card.hidden = !scene;
      if (scene) {
        const facts = scene.facts.filter((fact) => fact !== `seed ${seed}`);
        const summary = scene.playable === false ? "Unplayable" : (facts[0] ?? "");
        const { svg, bounds } = cutOut(scene.picture, hidden);
        // Wide levels go three to a row and others four, so that all twelve show at once.
        byId("gallery").style.setProperty("--card", bounds.width > 1.5 * bounds.height ? "190px" : "140px");
        card.className = scene.playable === false ? "bad" : "";
        card.title = [`Seed ${seed}`, ...facts, ...scene.warnings].join("\n");
        card.onclick = () => this.onChoose(seed);
        card.replaceChildren(asImage(svg), element("b", {}, String(seed)), element("span", {}, summary));
      }
    }
  }

  clear(): void {
    this.cards.forEach((card) => (card.hidden = true));
  }
}
