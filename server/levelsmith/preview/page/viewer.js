/**
 * Knows which level is shown, keeps its scene up to date, and hands it to the present mode.
 *
 * All that is shown was made from a file, a level, a seed and a revision. `choose` drops what another file, level or
 * seed outdates, and `#arriveAt` what another revision does. What stays until its successor comes is marked as busy.
 */

import { Latest, oneAtATime, pause } from "./channel.js";
import { bindButtons, byId, element, fill, withCode } from "./dom.js";
import { Ghosts } from "./ghosts.js";
import { Inspector } from "./inspector.js";
import { keyOf, Memory } from "./memory.js";
import { knownImages, loadImages } from "./renderer.js";
import { Stage } from "./stage.js";
import { describe, Status } from "./status.js";

/** @import { Channel } from "./channel.js" */
/** @import { Broken, Calls, Finding, Identity, ModeName, News, Place, Point, Range, Remembered, Scene, SceneRequest, Subject } from "./protocol" */
/** @import { SourceView } from "./source-view.js" */
/** @import { Handler } from "./stage.js" */

/**
 * A host is what VS Code and a browser do differently.
 * @typedef {object} Host
 * @property {Channel} channel
 * @property {boolean} asksForFileName
 * @property {SourceView} [source]
 * @property {() => Promise<Calls["ready"][1]>} start
 * @property {(subject: Subject, hasDice: boolean) => void} shown
 * @property {(data: Remembered) => void} remember
 * @property {(place: Place) => Promise<unknown>} reveal
 * @property {(text: string) => Promise<unknown>} copy
 * @property {(inTurn: (action: () => Promise<void>) => void) => void} [bindSaveKey] A browser saves each stroke at once.
 * @property {(request: Omit<Calls["save"][0], "suffix">, suffix: string) => Promise<unknown>} save The suffix follows the level's name.
 */

/**
 * @typedef {object} ModeParts
 * @property {(scene: Scene) => void} update The scene is new, or the mode has just been entered.
 * @property {() => void} [leave]
 * @property {() => void} [reset] Another level or seed is about to be shown.
 * @property {string[]} [hides] The layers that would be in the way.
 */
/** @typedef {Handler & ModeParts} Mode */

/** What is not needed for the picture waits this long, so that it does not hold up the next keystroke. */
const AFTER_THE_PICTURE = 60;
const BEFORE_SAMPLING = 400;

export class Viewer {
  stage = new Stage();
  status = new Status();
  /** Each choice of the user's replaces it, so that an answer about an earlier one is known as such. @type {Subject} */
  subject = { uri: "" };
  /** The last good scene. @type {Scene | undefined} */
  scene;
  /** @type {ModeName} */
  mode = "look";
  /** @type {Partial<Record<ModeName, Mode>>} */
  modes = {};
  /** @type {Set<string>} */
  hiddenLayers = new Set();
  /** What the text at the cursor made. @type {Point[][]} */
  outlines = [];
  isBroken = false;
  /** They hear of every good scene. @type {((scene: Scene) => void)[]} */
  listeners = [];
  /** They hear that another file is about to be shown. @type {(() => void)[]} */
  fileListeners = [];
  /** @type {(news: News) => void} */
  onOtherNews = () => undefined;
  refresh = oneAtATime(() => this.#fetch());

  #levels = /** @type {HTMLSelectElement} */ (byId("level"));
  #isFetching = false;
  /** The scene is of an earlier file, level or seed. */
  #isOutdated = false;
  #revision = "";
  #followed = "";
  /** @type {Range | undefined} */
  #selection;
  #hasCursorMoved = false;
  ghosts = new Ghosts(() => this.stage.redraw());
  /** The findings that only the last second pass made. @type {Finding[]} */
  #late = [];
  #afterwards = new Latest();
  #refreshCursor = oneAtATime(() => this.#fetchCursor());

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.call = host.channel.call.bind(host.channel);
    this.memory = new Memory(host.remember);
    this.inspector = new Inspector(this);
    host.channel.onNews = (news) => this.#hear(news);
    const levels = this.#levels;
    bindButtons({
      "mode-look": () => this.enter("look"),
      "mode-paint": () => this.enter("paint"),
      "mode-play": () => this.enter("play"),
      "previous-level": () => this.#turnTo(levels.selectedIndex - 1),
      "next-level": () => this.#turnTo(levels.selectedIndex + 1),
    });
    levels.addEventListener("change", () => this.#turnTo(levels.selectedIndex));
  }

  /** @returns {SceneRequest} */
  get request() {
    const query = this.mode === "play" ? {} : this.memory.query(this.subject);
    return { ...this.subject, ...query, mode: this.mode, images: knownImages() };
  }

  /** A file that has been broken since it was opened may have dice, so it keeps any seed that was asked for. */
  get #hasDice() {
    return this.scene?.hasDice ?? true;
  }

  /** Shows another file, level or seed. @param {Partial<Subject>} choice */
  choose(choice) {
    const before = this.subject;
    this.subject = { ...before, ...choice };
    this.#leaveSeed();
    if (this.subject.uri !== before.uri) {
      this.#leaveFile();
    } else if (this.subject.level !== before.level) {
      this.#leaveLevel();
    }
    return this.refresh();
  }

  /** @param {ModeName} name */
  enter(name) {
    this.#setMode(name);
    this.status.say("");
    this.present();
    this.stage.focus();
    void this.refresh();
  }

  /** Puts the last good scene on the stage. */
  present() {
    const { scene } = this;
    const mode = this.modes[this.mode];
    this.stage.handler = this.isBroken ? this.#brokenHandler : mode;
    if (scene) {
      this.stage.show(
        scene.picture.drawing,
        scene.isGrid,
        new Set([...this.hiddenLayers, ...(mode?.hides ?? [])]),
      );
    }
    if (scene && !this.isBroken) {
      mode?.update(scene);
    }
  }

  /** Selects a place in the text, or names it where no editor can go. @param {Place | null | undefined} place */
  async reveal(place) {
    if (place && !place.cell) {
      if (this.host.source) {
        this.inspector.setVisible(true);
      }
      await this.host.reveal(place);
    } else {
      this.status.say(place ? `That is cell ${place.cell}` : "No text made this spot");
    }
  }

  /** @type {Handler} */
  #brokenHandler = {
    click: () => this.status.say("This picture is out of date until the error is mended"),
    drawOverlay: () => undefined,
  };

  /** @param {News} news */
  #hear(news) {
    if (news.type === "show") {
      if (news.mode) {
        this.#setMode(news.mode);
      }
      this.#show(news.subject);
    } else if (news.type === "cursor") {
      this.#hasCursorMoved ||= JSON.stringify(news.selection) !== JSON.stringify(this.#selection);
      this.#selection = news.selection;
      void this.#refreshCursor();
    } else if (news.type === "changed") {
      const { ahead } = news;
      this.#afterwards.cancel();
      const fits =
        ahead && !this.#isFetching && JSON.stringify(ahead.request) === JSON.stringify(this.request);
      void (fits ? this.#take(this.subject, JSON.parse(ahead.json)) : this.refresh());
    } else if (news.type === "remembered") {
      const before = JSON.stringify(this.request);
      this.memory.restore(news.data);
      void (before === JSON.stringify(this.request) ? this.present() : this.refresh());
    } else if (news.type === "gone") {
      this.#complain("");
      document.body.classList.add("gone");
    } else {
      this.onOtherNews(news);
    }
  }

  /** @param {Subject} wanted */
  #show(wanted) {
    const subject = this.memory.complete(wanted);
    void (keyOf(subject) === keyOf(this.subject) ? this.refresh() : this.choose(subject));
  }

  #leaveSeed() {
    this.#setOutdated(true);
    this.#afterwards.cancel();
    this.outlines = [];
    this.ghosts.show([]);
    this.status.say("");
    this.status.cancelJob();
    this.stage.cancelGesture();
    Object.values(this.modes).forEach((mode) => mode.reset?.());
  }

  #leaveLevel() {
    this.stage.handler = undefined; // A stroke on the old picture would land on the new level.
    this.stage.zoomTo(1);
    this.#dropFindings();
  }

  #leaveFile() {
    this.#selection = undefined;
    this.#revision = "";
    this.#leaveLevel();
    this.#dropScene();
    this.#showLevels([], undefined);
    this.#complain(undefined);
    this.host.source?.clear();
    this.fileListeners.forEach((hear) => hear());
  }

  /** @param {string} revision */
  #arriveAt(revision) {
    if (revision !== this.#revision) {
      this.#revision = revision;
      this.ghosts.show([]);
      this.status.say("");
      this.status.cancelJob();
      byId("findings").ariaBusy = "true";
    }
  }

  #dropScene() {
    this.scene = undefined;
    this.stage.clear();
    this.inspector.clear();
  }

  #dropFindings() {
    this.#late = [];
    this.#showFindings([]);
    this.inspector.showCloseUp(undefined);
  }

  /** @param {boolean} isOutdated */
  #setOutdated(isOutdated) {
    this.#isOutdated = isOutdated;
    document.body.classList.toggle("outdated", isOutdated);
  }

  async #fetch() {
    const { subject } = this;
    this.#follow();
    this.#isFetching = true;
    try {
      if (subject.uri) {
        await this.#take(subject, await this.call("scene", this.request));
      }
    } catch (error) {
      if (subject === this.subject) {
        this.#arriveAt("");
        this.#afterwards.cancel();
        this.#dropFindings();
        this.host.source?.clear();
        this.host.shown(subject, this.#hasDice);
        this.#complain(describe(error));
      }
    } finally {
      this.#isFetching = false;
    }
  }

  /** @param {Subject} subject @param {Scene | Broken} answer */
  async #take(subject, answer) {
    await loadImages(answer.kind === "SceneReply" ? answer.picture.drawing : undefined);
    if (subject !== this.subject) {
      return;
    }
    if (this.memory.inherit(subject.uri, answer.fingerprint)) {
      void this.choose(this.memory.complete(subject));
      return;
    }
    this.#arriveAt(answer.revision);
    const asked = JSON.stringify(this.memory.query(subject));
    // A file that is too broken to list its levels keeps the choice for when it is mended.
    if (answer.kind === "SceneReply" || answer.levels.length > 0) {
      this.#settleOnLevel(answer);
    }
    if (answer.kind === "SceneReply") {
      subject.seed = answer.seed;
      this.#draw(answer);
    } else {
      this.#complain(answer.error, answer.place);
    }
    this.memory.visit(subject, answer.fingerprint);
    this.host.shown(subject, this.#hasDice);
    this.#follow();
    if (asked !== JSON.stringify(this.memory.query(subject))) {
      void this.refresh(); // The seed or the level is known only now, and has walls from an earlier visit.
    }
    this.status.attempt(this.#fetchTheRest(subject, answer, this.#afterwards.next()));
  }

  /** Takes the answer's level, which is another than was asked for if that has a new title or is gone. @param {Identity} answer */
  #settleOnLevel({ level, position, levels }) {
    const { subject } = this;
    if (subject.level !== undefined && subject.level !== level) {
      const isRetitled = position !== undefined && [0, levels.length].includes(this.#levels.length);
      if (isRetitled) {
        this.memory.retitle(subject, level);
      } else {
        this.#leaveSeed();
        this.#leaveLevel();
      }
    }
    Object.assign(subject, { level, position });
    this.#showLevels(levels, level);
  }

  /** @param {string[]} levels @param {string | undefined} chosen */
  #showLevels(levels, chosen) {
    byId("level-choice").hidden = levels.length < 2;
    fill("level", levels, (names) => names.map((name) => new Option(name, name)));
    this.#levels.value = chosen ?? "";
  }

  /** @param {Finding[]} findings */
  #showFindings(findings) {
    this.inspector.showFindings(findings);
    this.host.source?.mark(findings);
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const startsInPaint = scene.isBlank && !this.scene;
    this.scene = scene;
    this.#setOutdated(false);
    if (!scene.modes.includes(this.mode)) {
      this.#setMode("look");
    }
    for (const name of /** @type {const} */ (["paint", "play"])) {
      byId(`mode-${name}`).hidden = !scene.modes.includes(name);
    }
    byId("modes").hidden = scene.modes.length < 2;
    this.#complain(undefined);
    this.inspector.showScene(scene);
    this.present();
    this.listeners.forEach((hear) => hear(scene));
    if (startsInPaint) {
      this.#setMode("paint");
      void this.refresh();
    }
  }

  /** The list of levels goes round. @param {number} index */
  #turnTo(index) {
    this.#levels.selectedIndex = (index + this.#levels.length) % this.#levels.length;
    void this.choose({ level: this.#levels.value });
  }

  /** @param {ModeName} name */
  #setMode(name) {
    this.stage.cancelGesture();
    this.status.cancelJob();
    this.modes[this.mode]?.leave?.();
    this.mode = document.body.dataset.mode = name;
    Object.keys(this.modes).forEach((each) => (byId(`mode-${each}`).ariaPressed = String(each === name)));
  }

  /** Tells the host what to watch, and what to ask for by itself after an edit. */
  #follow() {
    const { request } = this;
    if (JSON.stringify(request) !== this.#followed) {
      this.#followed = JSON.stringify(request);
      this.status.attempt(this.call("follow", request));
    }
  }

  /** @param {Subject} subject @param {Scene | Broken} answer @param {AbortSignal} signal */
  async #fetchTheRest(subject, answer, signal) {
    const scene = answer.kind === "SceneReply" ? answer : undefined;
    await pause(AFTER_THE_PICTURE);
    signal.throwIfAborted();
    void this.#refreshCursor();
    await this.host.source?.show(subject, answer);
    const quick = await this.call("findings", { ...subject, sampling: false }, { signal });
    /** @type {(found: Finding[]) => Finding[]} */
    const beyondQuick = (found) => found.filter(({ rule }) => !quick.some((each) => each.rule === rule));
    // Those of the second pass stay in the list until they are known anew, so that it does not jump.
    this.#late = scene?.needsSecondPass ? beyondQuick(this.#late) : [];
    this.#showFindings([...quick, ...this.#late]);
    if (this.#late.length === 0) {
      byId("findings").ariaBusy = "false";
    }
    if (scene?.isDraft && this.mode !== "play") {
      await this.status.runJob("Solving the level", (job) => this.call("solve", subject, job), {
        until: signal,
      });
      await this.refresh();
    } else if (scene?.needsSecondPass) {
      await pause(BEFORE_SAMPLING);
      const all = await this.call("findings", { ...subject, sampling: true }, { signal });
      this.#late = beyondQuick(all);
      this.#showFindings(all);
      byId("findings").ariaBusy = "false";
    }
    if (scene && !scene.isDraft && this.inspector.findings.some((finding) => finding.mayBeMended)) {
      this.ghosts.show(await this.call("mends", subject, { signal }));
    }
  }

  async #fetchCursor() {
    const { subject } = this;
    const selection = this.#selection;
    const hasMoved = this.#hasCursorMoved;
    this.#hasCursorMoved = false;
    const request = selection && { ...subject, selection, mode: this.mode, images: knownImages() };
    // A failure here is one that the scene has shown already.
    const found = request && (await this.call("atCursor", request).catch(() => undefined));
    await loadImages(found?.closeUp?.drawing);
    if (subject.uri === this.subject.uri && hasMoved && found?.level && found.level !== this.subject.level) {
      void this.choose({ level: found.level });
    } else if (subject === this.subject) {
      this.outlines = found?.outlines ?? [];
      this.stage.redraw();
      // A close-up of the whole level only adds something while that level is out of date.
      const isWhole = found?.closeUp?.title === this.scene?.picture.title && !this.isBroken;
      this.inspector.showCloseUp(isWhole ? undefined : found?.closeUp);
    }
  }

  /** Switches off whatever needs a level, so that nothing pressed now can act later. @param {string | undefined} message @param {Place} [place] */
  #complain(message, place) {
    const banner = /** @type {HTMLButtonElement} */ (byId("error"));
    this.isBroken = message !== undefined;
    if (this.isBroken && this.#isOutdated) {
      this.#dropScene(); // The last good picture may stay only if it is of this very level.
      this.#setOutdated(false);
    }
    Object.assign(banner, {
      hidden: !message,
      disabled: !place || Boolean(place.cell),
    });
    banner.replaceChildren(element("span", {}, ...withCode(message ?? "")));
    banner.onclick = () => this.status.attempt(this.reveal(place));
    byId("blank").textContent = this.isBroken ? "There is no level to draw yet." : "Drawing…";
    document.body.classList.toggle("broken", this.isBroken);
    document.body.classList.toggle("blank", !this.scene);
    document.querySelectorAll("fieldset").forEach((group) => (group.disabled = this.isBroken || !this.scene));
    if (this.isBroken) {
      this.stage.cancelGesture();
      this.status.cancelJob();
      this.status.hint("");
      this.modes[this.mode]?.leave?.();
      this.present();
    }
  }
}
