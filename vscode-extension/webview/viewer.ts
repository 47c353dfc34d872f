/** What the preview shows, and all that can be done to it. */

import type { Position } from "vscode-languageclient";
import { describe } from "../src/errors";
import { LAST_SEED, type Place, type Point, type Scene, type Subject } from "../src/protocol";
import { drawCloseUp, drawDetails } from "./details";
import { byId, element, inWords } from "./dom";
import { Gallery, GALLERY_SIZE } from "./gallery";
import { call, oneAtATime, remember } from "./host";
import { exported } from "./picture";
import { Stage } from "./stage";
import { Tools } from "./tools";

/** The level itself, which it would make no sense to hide. */
const BASE_LAYER = "tiles";

export class Viewer {
  readonly stage = new Stage((point) => this.pick(point));
  readonly tools = new Tools();
  readonly refresh = oneAtATime(() => this.redraw());

  private readonly gallery = new Gallery((seed) => {
    this.isGallery = false;
    this.goTo(seed);
    this.layOut();
    byId("stage").focus();
  });
  private readonly refreshCursor = oneAtATime(() => this.redrawCursor());
  private readonly seedField = byId("seed") as HTMLInputElement;
  private readonly hiddenLayers = new Set<string>();
  /** By URI. */
  private readonly lastSeeds = new Map<string, number | undefined>();
  /** Replaced by each choice of the user's, so that an answer about an earlier one is known as such. */
  private subject: Subject = { uri: "" };
  /** The last good one. */
  private scene?: Scene;
  private cursor?: Position;
  private isGallery = false;
  private isBroken = false;

  show({ uri, seed, level }: Subject): void {
    if (uri !== this.subject.uri) {
      this.scene = this.cursor = undefined;
      this.gallery.clear();
      this.stage.zoomTo(1);
      drawCloseUp(null);
      this.complain(undefined);
    }
    level ??= uri === this.subject.uri ? this.subject.level : undefined;
    this.choose({ uri, seed: seed ?? this.lastSeeds.get(uri), level });
    this.layOut();
  }

  moveCursor(position: Position): void {
    this.cursor = position;
    this.refreshCursor();
  }

  /** Without a seed, rolls one. */
  goTo(seed?: number): void {
    this.choose({ ...this.subject, seed: seed && Math.min(Math.max(seed, 0), LAST_SEED) });
  }

  step(direction: 1 | -1): void {
    this.goTo((this.subject.seed ?? 0) + direction * (this.isGallery ? GALLERY_SIZE : 1));
  }

  enterSeed(): void {
    const digits = this.seedField.value.replace(/[\s,]/g, "");
    if (/^[0-9]{1,9}$/.test(digits)) {
      this.goTo(Number(digits));
    } else {
      this.say(`A seed is a whole number from 0 to ${LAST_SEED.toLocaleString("en")}`);
      this.seedField.value = String(this.subject.seed ?? "");
    }
  }

  selectLevel(level: string): void {
    this.choose({ ...this.subject, level });
  }

  async findUnplayable(): Promise<void> {
    const { subject } = this;
    this.say("Looking for an unplayable seed…");
    const first = Math.min((subject.seed ?? -1) + 1, LAST_SEED);
    const seed = await call("nextUnplayable", { ...subject, seed: first });
    if (subject === this.subject) {
      this.goTo(seed);
    }
  }

  toggleGallery(): void {
    this.isGallery = !this.isGallery;
    this.layOut();
    this.refresh();
  }

  clear(): void {
    this.tools.clear();
    this.say("");
    this.refresh();
  }

  async copyCode(): Promise<void> {
    await call("copy", this.scene?.code ?? "");
    this.say("The level's code is on the clipboard");
  }

  async save(): Promise<void> {
    if (this.scene) {
      const suffix = this.scene.hasDice ? `-${this.scene.seed}` : "";
      await call("save", { ...(await exported(this.scene.picture, this.hiddenLayers)), suffix });
    }
  }

  /** Shows why an action failed. */
  attempt(action: Promise<unknown>): void {
    action.catch((error: unknown) => this.say(describe(error)));
  }

  private choose(subject: Subject): void {
    this.subject = subject;
    this.clear();
  }

  private pick(point: Point): void {
    this.say("");
    if (this.tools.current === "source") {
      this.attempt(call("sourceAt", { ...this.subject, point }).then((place) => this.reveal(place)));
    } else {
      this.tools.apply(point);
      this.refresh();
    }
  }

  private async reveal(place: Place | null): Promise<void> {
    if (place && !place.cell) {
      await call("reveal", place);
    } else {
      this.say(place ? `That is cell ${place.cell ?? ""}` : "No text made this spot");
    }
  }

  private async redraw(): Promise<void> {
    const [subject, query] = [this.subject, this.tools.query];
    const isCurrent = () => subject === this.subject;
    try {
      const answer = await call("scene", { ...subject, ...query });
      if (!isCurrent()) {
        return;
      }
      if ("error" in answer) {
        this.complain(answer.error, answer.place);
      } else {
        subject.seed = answer.seed;
        this.draw(answer);
      }
      this.lastSeeds.set(subject.uri, subject.seed);
      remember(subject);
      this.refreshCursor();
      if (this.isGallery) {
        await this.gallery.draw(subject, this.hiddenLayers, () => isCurrent() && this.isGallery);
      }
    } catch (error) {
      if (isCurrent() && this.tools.retract(query)) {
        this.say(describe(error));
        this.refresh();
      } else if (isCurrent()) {
        this.complain(describe(error));
      }
    }
  }

  private async redrawCursor(): Promise<void> {
    const { subject, cursor } = this;
    // A failure here is one that the scene has shown already.
    const found = cursor && (await call("atCursor", { ...subject, position: cursor }).catch(() => undefined));
    if (subject === this.subject) {
      this.stage.light(subject.seed === this.scene?.seed ? (found?.outlines ?? []) : []);
      // A close-up of the whole level only adds something while that level is out of date.
      const part = found?.closeUp ?? null;
      drawCloseUp(part?.title === this.scene?.title && !this.isBroken ? null : part);
    }
  }

  private draw(scene: Scene): void {
    this.scene = scene;
    this.isGallery &&= scene.hasDice;
    this.complain(undefined);
    this.tools.offer(scene.interactions);
    this.stage.draw(scene, this.hiddenLayers);
    this.stage.mark(this.tools.pendingEnd);
    drawDetails(scene);
    this.drawChoices(scene);
    this.layOut();
  }

  private drawChoices({ seed, levels, layers, name, playable }: Scene): void {
    this.seedField.value = String(seed);
    byId("unplayable").hidden = playable === null;
    const chosen = this.subject.level ?? name;
    byId("level").replaceChildren(...levels.map((each) => new Option(each, each, false, each === chosen)));
    const toggles = layers.filter((layer) => layer !== BASE_LAYER).map((layer) => this.layerToggle(layer));
    byId("layers").replaceChildren(...toggles);
  }

  private layerToggle(layer: string): HTMLElement {
    const box = element("input", { type: "checkbox", checked: !this.hiddenLayers.has(layer) });
    box.onchange = () => {
      this.hiddenLayers[box.checked ? "delete" : "add"](layer);
      if (this.scene) {
        this.stage.draw(this.scene, this.hiddenLayers);
      }
    };
    return element("label", {}, box, inWords(layer));
  }

  private layOut(): void {
    byId("dice").hidden = !this.scene?.hasDice;
    byId("level").hidden = (this.scene?.levels.length ?? 0) < 2;
    const isSingle = Boolean(this.scene) && !this.isGallery;
    for (const id of ["heading", "stage", "controls", "details", "zoom", "save", "hint"]) {
      byId(id).hidden = !isSingle;
    }
    byId("copy").hidden = !(isSingle && this.scene?.code);
    byId("blank").hidden = Boolean(this.scene);
    byId("pictures").hidden = this.isGallery;
    byId("gallery").hidden = !this.isGallery;
    byId("many").ariaPressed = String(this.isGallery);
  }

  private complain(message: string | undefined, place: Place | null = null): void {
    const banner = byId("error") as HTMLButtonElement;
    this.isBroken = message !== undefined;
    banner.hidden = !this.isBroken;
    banner.textContent = message ?? "";
    banner.disabled = !place || Boolean(place.cell);
    banner.onclick = () => this.attempt(this.reveal(place));
    byId("blank").textContent = message ? "There is no level to draw yet." : "Drawing…";
    document.body.classList.toggle("broken", this.isBroken);
  }

  private say(text: string): void {
    byId("notice").textContent = text;
  }
}
