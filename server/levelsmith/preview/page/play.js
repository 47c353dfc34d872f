/** Play mode. The service makes every move and judges it: this only asks, and draws the answers. */

import { Latest, pause } from "./channel.js";
import { bindButtons, buttonById, byId, counted, element, fill, isTouch, markFrame } from "./dom.js";
import { drawArc, fly } from "./flights.js";
import { centerOf, HEADINGS, neighbourOf, optionsAt, optionTowards, stretchesOf } from "./geometry.js";
import { COLORS } from "./overlay.js";
import { Stages } from "./stages.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Flight, Move, Option, Outlook, Point, Scene, Turn } from "./protocol" */
/** @import { Mode, Viewer } from "./viewer.js" */
/** @template Value @typedef {Value | Promise<Value>} Eventually */

/** @type {{ [letter: string]: string }} */
const WASD = { w: "ArrowUp", a: "ArrowLeft", s: "ArrowDown", d: "ArrowRight" };
/** The keys of a scripted game's action and tick. */
const ON_THE_SPOT = ["x", "."];
const MOST_LISTED_MOVES = 200;
/** A key that is held down may get this far ahead of the answers. */
const MOST_WAITING = 3;
const SOLUTION_MILLISECONDS = 8000;
/** A key that is held down repeats sooner than this, and so starts no search for flights. */
const MILLISECONDS_BEFORE_FLIGHTS = 60;

/** @implements {Mode} */
export class Play {
  hides = ["art", "route", "reach", "order"];

  #viewer;
  #stages;
  /** @type {Turn | undefined} */
  #turn;
  /** @type {Turn | undefined} */
  #drawn;
  /** @type {Outlook | undefined} */
  #outlook;
  /** @type {Promise<Outlook> | undefined} */
  #judging;
  /** Settles once the turn has all its options. @type {Promise<void> | undefined} */
  #offering;
  /** The keyboard or a hint points at this move. @type {Option | undefined} */
  #aim;
  /** The way so far of a solution that is being shown in real time. @type {Point[] | undefined} */
  #flown;
  #last = Promise.resolve();
  #waiting = 0;
  #judgements = new Latest();
  #showings = new Latest();
  /** @type {Scene | undefined} */
  #scene;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    this.#stages = new Stages(viewer);
    viewer.inspector.onPlay = (moves) => {
      this.#giveUpFor(moves);
      viewer.enter("play");
    };
    bindButtons({
      "take-back": () => this.#act(({ moves }) => this.#giveUpFor(moves.slice(0, -1))),
      "bring-back": () => this.#act(() => this.#history.givenUp.pop()),
      restart: () => this.#act(() => this.#giveUpFor([])),
      "show-hint": () => viewer.status.attempt(this.#hint()),
      solve: () => viewer.status.attempt(this.#showSolution()),
      go: () => this.#makeAimed(),
      rewind: () => this.#rewind(),
      ...Object.fromEntries(
        [...Object.keys(HEADINGS), ...ON_THE_SPOT].map((key) => [`pad-${key}`, () => this.#press(key)]),
      ),
    });
  }

  /** @param {Scene} scene */
  update(scene) {
    byId("stage").dataset.tool = "play";
    if (scene !== this.#scene) {
      this.#scene = scene;
      this.#showings.cancel();
      this.#enqueue(() => this.#history.moves);
    }
  }

  leave() {
    this.#judgements.cancel();
    this.#showings.cancel();
    this.#scene = this.#turn = this.#outlook = this.#judging = this.#offering = undefined;
    this.#aimAt(undefined);
    this.#stages.offer(undefined);
    showPending("");
  }

  reset() {
    this.leave();
  }

  /** Makes the move that a cell stands for. Where there are several, each click aims at the next. @param {Point} spot */
  click(spot) {
    this.#make(async ({ position }) => {
      const options = await this.#allOptions();
      const meant = optionsAt(options, spot);
      if (meant.length > 1) {
        this.#aimAtNext(meant, 1);
        this.#viewer.status.say(`${meant.length} moves pass here. Choose the cell again for the next, or Go`);
        return undefined;
      }
      return meant[0] ?? (needsAim(options) ? undefined : stepTowards(options, position, spot));
    });
  }

  /** @param {KeyboardEvent} event */
  key({ key: typed, shiftKey, repeat }) {
    const key = WASD[typed.toLowerCase()] ?? (typed === "X" ? "x" : typed);
    const heading = HEADINGS[key];
    const offered = this.#turn?.options ?? [];
    if (heading && shiftKey && this.#isAimed) {
      this.#act(async ({ position }) => {
        const options = await this.#allOptions();
        this.#aimAt(optionTowards(options, this.#aim?.towards ?? position, heading) ?? this.#aim);
      });
    } else if (
      heading ||
      (this.#turn?.isScripted && ON_THE_SPOT.includes(key)) ||
      offered.some((option) => option.key === key)
    ) {
      if (!repeat || this.#waiting < MOST_WAITING) {
        this.#press(key);
      }
    } else if (key === "[" || key === "]") {
      this.#act(async () => this.#aimAtNext(leftToRight(await this.#allOptions()), key === "]" ? 1 : -1));
    } else if (key === "Enter" || key === " ") {
      this.#makeAimed();
    } else {
      return false;
    }
    return true;
  }

  /** @param {Overlay} overlay */
  drawOverlay(overlay) {
    if (!this.#turn) {
      return;
    }
    if (this.#turn !== this.#drawn) {
      this.#drawn = this.#turn;
      markFrame("turn");
    }
    if (this.#stages.draw(overlay)) {
      return;
    }
    const { changes, trail, options, position, won, isScripted } = this.#turn;
    const cell = overlay.cellSize;
    const color = won ? COLORS.good : this.#outlook?.canWin === false ? COLORS.bad : COLORS.accent;
    changes.forEach(({ cells, look }) => overlay.tiles(cells, look));
    const arc = this.#flown ?? this.#turn.arc;
    drawWay(overlay, isScripted ? [] : trail, arc, {
      color: `${color}88`,
      width: Math.min(Math.max(cell / 8, 1.5), 5),
    });
    if (needsAim(options) && !this.#flown) {
      for (const { towards } of options) {
        overlay.dot(centerOf(towards), Math.max(cell / 4, 2), { color, fill: `${color}30`, width: 1.5 });
      }
    }
    if (this.#aim) {
      const { path, towards } = this.#aim;
      drawWay(overlay, [position, ...path], this.#aim.arc, { color: COLORS.lit, width: 2.5, dashed: true });
      overlay.block(towards, towards, { color: COLORS.lit, width: 3, fill: `${COLORS.lit}40` });
    }
    if (isScripted) {
      return;
    }
    const [x, y] = arc?.at(-1) ?? centerOf(position);
    overlay.dot([x, y], Math.max(cell * 0.42, 6), {
      fill: color,
      color: COLORS.white,
      width: Math.max(cell / 16, 1.5),
    });
    if (cell >= 12) {
      [-0.13, 0.13].forEach((side) => overlay.dot([x + side, y - 0.06], cell * 0.07, { fill: COLORS.white }));
    }
  }

  /** Each level and seed keeps its play, so that a look at another loses nothing. */
  get #history() {
    return this.#viewer.memory.history(this.#viewer.subject);
  }

  /** Whether the player aims their moves, as they must a jump. */
  get #isAimed() {
    return Boolean(this.#scene?.isRealTime) || needsAim(this.#turn?.options ?? []);
  }

  async #allOptions() {
    await this.#offering;
    return this.#turn?.options ?? [];
  }

  /** Replaces the play, and keeps the old one for Redo. @param {Move[]} moves */
  #giveUpFor(moves) {
    const history = this.#history;
    if (history.moves.some((move, index) => move !== moves[index])) {
      history.givenUp.push(history.moves);
    }
    history.moves = moves;
    return moves;
  }

  #rewind() {
    // It is read now, because the second click of a double click finds the move gone.
    const lostAt = this.#outlook?.lostAt;
    if (lostAt) {
      this.#act(({ moves }) => this.#giveUpFor(moves.slice(0, lostAt - 1)));
    }
  }

  /** Where a plain step is barred, a platformer's player takes the nearest jump in that direction. @param {string} key */
  #press(key) {
    const heading = HEADINGS[key];
    this.#make(async ({ options, position, isScripted }) => {
      const own = options.find((option) => option.key === key);
      return own || isScripted ? own : heading && optionTowards(await this.#allOptions(), position, heading);
    });
  }

  /** @param {Option | undefined} option */
  #aimAt(option) {
    this.#aim = option;
    buttonById("go").disabled = !option;
    const { stage } = this.#viewer;
    if (option) {
      stage.camera.bringIntoView(centerOf(option.towards));
    }
    stage.redraw();
  }

  /** @param {Option[]} options @param {1 | -1} step */
  #aimAtNext(options, step) {
    this.#aimAt(neighbourOf(options, this.#aim, step));
  }

  #makeAimed() {
    this.#make(() => this.#aim);
  }

  /** @param {(turn: Turn) => Eventually<Option | undefined>} choose */
  #make(choose) {
    this.#act(async (turn) => {
      const option = await choose(turn);
      if (!option) {
        return undefined;
      }
      this.#history.givenUp = [];
      return [...turn.moves, option.move];
    });
  }

  /** Does what the player asks, and stops a solution that is being shown. @param {(turn: Turn) => Eventually<Move[] | void>} decide */
  #act(decide) {
    this.#showings.cancel();
    this.#viewer.status.say("");
    this.#enqueue(() => this.#turn && decide(this.#turn));
  }

  /** Each decision waits for the answer to the one before, so that quick keys are neither lost nor misread. @param {() => Eventually<Move[] | void>} decide */
  #enqueue(decide) {
    const { subject, status } = this.#viewer;
    this.#waiting++;
    const done = this.#last.then(async () => {
      const moves = subject === this.#viewer.subject && this.#scene ? await decide() : undefined;
      if (moves) {
        await this.#replay(moves);
      }
    });
    status.attempt(done);
    this.#last = done.catch(() => undefined).then(() => void this.#waiting--);
  }

  /** @param {Move[]} moves */
  async #replay(moves) {
    const viewer = this.#viewer;
    const { subject, stage, status } = viewer;
    const signal = this.#judgements.next();
    this.#history.moves = moves;
    const turn = await viewer.call("play", { ...subject, moves }, { signal });
    this.#turn = turn;
    this.#outlook = undefined;
    this.#stages.offer(turn);
    this.#aimAt(undefined);
    if (turn.moves.length < moves.length && !turn.won) {
      status.say(`Move ${turn.moves.length + 1} can no longer be made, so the play stops before it`);
    }
    stage.camera.bringIntoView(this.#flown?.at(-1) ?? centerOf(turn.position));
    stage.moveTo(undefined);
    this.#describe(turn);
    this.#offering = this.#offerFlights(turn, signal);
    status.attempt(this.#offering);
    this.#judging = this.#judge(turn, signal);
    status.attempt(this.#judging);
  }

  /** Flights take a search, which a move does not wait for. @param {Turn} turn @param {AbortSignal} signal */
  async #offerFlights(turn, signal) {
    if (!this.#scene?.isRealTime) {
      return;
    }
    const { call, stage, subject } = this.#viewer;
    await pause(MILLISECONDS_BEFORE_FLIGHTS);
    turn.options = await call("options", { ...subject, moves: turn.moves }, { signal });
    stage.redraw();
  }

  /** @param {Turn} turn @param {AbortSignal} until */
  async #judge(turn, until) {
    const { call, stage, status, subject } = this.#viewer;
    await Promise.all([pause(20), this.#offering]); // The frame with the move goes first, and then its flights.
    until.throwIfAborted();
    try {
      this.#outlook = await status.runJob(
        "Looking for a way to win",
        (job) => call("outlook", { ...subject, moves: turn.moves }, job),
        { until, onSlow: () => turn.won || showPending("Searching…") },
      );
    } catch (error) {
      if (!until.aborted && !turn.won) {
        this.#judging = undefined;
        showPending("Not searched");
      }
      throw error;
    }
    this.#describe(turn);
    stage.redraw();
    return this.#outlook;
  }

  /** Returns the moves that win from here, or says why there are none. */
  async #solution() {
    await this.#last;
    this.#judging ??= this.#turn && this.#judge(this.#turn, this.#judgements.next());
    const outlook = await this.#judging;
    if (outlook?.isUnjudged) {
      this.#viewer.status.say("This level gets no verdict, and so no hint");
    } else if (!outlook?.canWin) {
      this.#viewer.status.say(
        outlook?.canWin === false ? "No moves win from here" : "The search found no way within its limit",
      );
    }
    return outlook?.solution ?? [];
  }

  async #hint() {
    const { stage, status } = this.#viewer;
    stage.focus();
    await this.#solution();
    const option = this.#outlook?.aim ?? this.#turn?.options.find(({ move }) => move === this.#outlook?.hint);
    this.#aimAt(option);
    if (option) {
      const [x, y] = option.towards;
      const aim = ON_THE_SPOT.includes(option.move)
        ? `Press ${option.move.toUpperCase()}`
        : `Head for x ${x}, y ${y}`;
      status.say(`${aim}. ${isTouch() ? "Go" : "Enter"} makes the move`);
    }
  }

  async #showSolution() {
    const signal = this.#showings.next();
    const solution = await this.#solution();
    const made = this.#turn?.moves ?? [];
    if (this.#outlook?.flights) {
      return this.#showInRealTime(this.#outlook.flights, [...made, ...solution], signal);
    }
    const stride = Math.ceil(solution.length / 200);
    for (let count = 0; count < solution.length && !signal.aborted;) {
      const shown = solution.slice(0, (count += stride));
      this.#enqueue(() => [...made, ...shown]);
      await Promise.all([
        this.#last,
        pause(Math.min((SOLUTION_MILLISECONDS * stride) / solution.length, 160)),
      ]);
    }
  }

  /**
   * The player keeps time by the clock. The rest of the page follows at each landing, unless it is still behind.
   * @param {Flight[]} flights @param {Move[]} moves They end with those of the flights. @param {AbortSignal} signal
   */
  async #showInRealTime(flights, moves, signal) {
    const { stage } = this.#viewer;
    const before = this.#turn?.arc ?? [];
    let asked = 0;
    this.#aimAt(undefined);
    await fly(
      flights,
      (flown, landings) => {
        this.#flown = [...before, ...flown];
        if (landings > asked && !this.#waiting) {
          asked = landings;
          this.#enqueue(() => moves.slice(0, landings - flights.length));
        }
        stage.camera.bringIntoView(flown.at(-1) ?? [0, 0]);
        stage.redraw();
      },
      signal,
    );
    if (!signal.aborted) {
      this.#enqueue(() => moves);
      await this.#last;
    }
    this.#flown = undefined;
    stage.redraw();
  }

  /** @param {Turn} turn */
  #describe({ moves, arrows, holding, won, options }) {
    const outlook = this.#outlook;
    const lostAt = outlook?.lostAt;
    const banner = byId("outlook");
    banner.ariaBusy = String(!outlook && !won);
    if (outlook || won) {
      const [className, textContent] = won
        ? ["good", `Won in ${counted(moves.length, "move")}`]
        : verdictOf(outlook);
      Object.assign(banner, { className: `badge ${className}`, textContent });
      byId("prospect").textContent =
        outlook?.canWin && !won ? `A win is ${counted(outlook.solution.length, "move")} away.` : "";
      Object.assign(byId("rewind"), { hidden: !lostAt, textContent: `Go back to before move ${lostAt}` });
    }
    buttonById("take-back").disabled = buttonById("restart").disabled = moves.length === 0;
    buttonById("bring-back").disabled = this.#history.givenUp.length === 0;
    buttonById("show-hint").disabled = buttonById("solve").disabled = won;
    byId("move-count").textContent = counted(moves.length, "move");
    fill("holding", holding, () =>
      holding.map(({ name, count }) => element("li", {}, name, element("b", {}, String(count ?? "")))),
    );
    for (const key of ON_THE_SPOT) {
      byId(`pad-${key}`).hidden = !options.some((option) => option.key === key);
    }
    const first = Math.max(moves.length - MOST_LISTED_MOVES, 0);
    fill("moves", [moves.slice(first), first, lostAt], () =>
      moves.slice(first).map((move, index) => {
        const number = first + index + 1;
        const className = lostAt && number >= lostAt ? (number === lostAt ? "fatal" : "lost") : "";
        return element("li", { className, title: `Move ${number}: ${move}` }, arrows.charAt(number - 1));
      }),
    );
    this.#viewer.status.hint(howToPlay(won, options, this.#isAimed));
  }
}

/** @param {Overlay} overlay @param {Point[]} cells @param {Point[] | undefined} arc @param {Parameters<Overlay["line"]>[1]} style */
function drawWay(overlay, cells, arc, style) {
  if (arc) {
    drawArc(overlay, arc, style);
  } else {
    stretchesOf(cells).forEach((stretch) => overlay.line(stretch.map(centerOf), style));
  }
}

/** Takes down the outlook of an earlier move or level, while that of this one is not known. @param {string} text */
function showPending(text) {
  Object.assign(byId("outlook"), { className: text && "badge unsure", textContent: text, ariaBusy: null });
  byId("prospect").textContent = "";
  byId("rewind").hidden = true;
}

/** @param {boolean} won @param {Option[]} options @param {boolean} isAimed */
function howToPlay(won, options, isAimed) {
  if (won) {
    return isTouch() ? "" : "R plays again";
  } else if (isTouch()) {
    return isAimed ? "Tap a ring to move there" : "Tap the way that you want to go";
  }
  const offers = (/** @type {string} */ key) => options.some((option) => option.key === key);
  const more = `${offers("x") ? ", X acts" : ""}${offers(".") ? ", and . lets time pass" : ""}`;
  return isAimed
    ? "Arrows walk. To jump, click a ring, or aim with Shift and the arrows and press Enter"
    : `Arrow keys or WASD move${more}`;
}

/** @param {Option[]} options @param {Point} position @param {Point} spot */
function stepTowards(options, position, spot) {
  const [right, down] = [spot[0] - position[0], spot[1] - position[1]];
  const isAcross = Math.abs(right) > Math.abs(down);
  return optionTowards(options, position, isAcross ? [Math.sign(right), 0] : [0, Math.sign(down)]);
}

/** @param {Option[]} options */
function leftToRight(options) {
  return [...options].sort((a, b) => a.towards[0] - b.towards[0] || a.towards[1] - b.towards[1]);
}

/** @param {Outlook | undefined} outlook */
function verdictOf(outlook) {
  if (outlook?.canWin === undefined) {
    return ["unsure", outlook?.isUnjudged ? "Not judged" : "Too large to tell"];
  } else if (outlook.canWin) {
    return ["good", "Can still be won"];
  }
  return [
    "bad",
    outlook.lostAt ? `Lost at move ${outlook.lostAt}` : outlook.lostAt === 0 ? "Cannot be won" : "Lost",
  ];
}

/** Whether some move has no key of its own, as a jump has none. @param {Option[]} options */
function needsAim(options) {
  return options.some(({ key }) => !key);
}
