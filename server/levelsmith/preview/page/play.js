/** Play mode. The service makes every move and judges it: this only asks, and draws the answers. */

import { Latest, pause } from "./channel.js";
import { bindButtons, buttonById, byId, counted, element, fill, markFrame } from "./dom.js";
import { centerOf, HEADINGS, optionTowards, stretchesOf } from "./geometry.js";
import { isSamePoint } from "./memory.js";
import { COLORS } from "./overlay.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Move, Option, Outlook, Point, Scene, Turn } from "./protocol" */
/** @import { Mode, Viewer } from "./viewer.js" */

const MOST_LISTED_MOVES = 200;
/** A key that is held down may get this far ahead of the answers. */
const MOST_WAITING = 3;
const SOLUTION_MILLISECONDS = 8000;

/** @implements {Mode} */
export class Play {
  hides = ["route", "reach", "order"];

  #viewer;
  /** These are the player's moves. Those that an edit has made impossible stay until the next move. @type {Move[]} */
  #moves = [];
  /** @type {Turn | undefined} */
  #turn;
  /** @type {Turn | undefined} */
  #drawn;
  /** @type {Outlook | undefined} */
  #outlook;
  /** @type {Promise<Outlook> | undefined} */
  #judging;
  /** The keyboard or a hint points at this move. @type {Option | undefined} */
  #aim;
  #last = Promise.resolve();
  #waiting = 0;
  #judgements = new Latest();
  #showings = new Latest();
  /** @type {Scene | undefined} */
  #scene;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    viewer.inspector.onPlay = (moves) => {
      this.#moves = moves;
      viewer.enter("play");
    };
    const buttons = {
      "take-back": () => this.#act(({ moves }) => moves.slice(0, -1)),
      restart: () => this.#act(() => []),
      "show-hint": () => viewer.status.attempt(this.#hint()),
      solve: () => viewer.status.attempt(this.#showSolution()),
      rewind: () => this.#act(({ moves }) => moves.slice(0, (this.#outlook?.lostAt ?? 1) - 1)),
      ...Object.fromEntries(Object.keys(HEADINGS).map((key) => [`pad-${key}`, () => this.#press(key)])),
    };
    // The arrow keys must go on working after a click on a button.
    bindButtons(
      Object.fromEntries(
        Object.entries(buttons).map(([id, act]) => [id, () => (act(), viewer.stage.focus())]),
      ),
    );
  }

  /** @param {Scene} scene */
  update(scene) {
    byId("stage").dataset.tool = "play";
    if (scene !== this.#scene) {
      this.#scene = scene;
      this.#showings.cancel();
      this.#enqueue(() => this.#moves);
    }
  }

  leave() {
    this.#judgements.cancel();
    this.#showings.cancel();
    this.#scene = this.#turn = undefined;
  }

  reset() {
    this.leave();
    this.#moves = [];
  }

  /** A click takes the move that ends there, or for a walker the step in that direction. @param {Point} spot */
  click(spot) {
    this.#act(({ moves, options, position }) => {
      const [right, down] = [spot[0] - position[0], spot[1] - position[1]];
      const exact = options.find(({ to }) => isSamePoint(to, spot));
      /** @type {Point} */
      const heading = Math.abs(right) > Math.abs(down) ? [Math.sign(right), 0] : [0, Math.sign(down)];
      const option = exact ?? (!needsAim(options) ? optionTowards(options, position, heading) : undefined);
      return option && [...moves, option.move];
    });
  }

  /** @param {KeyboardEvent} event */
  key({ key, shiftKey, repeat }) {
    const [heading, turn, aim] = [HEADINGS[key], this.#turn, this.#aim];
    if (heading && shiftKey && turn && needsAim(turn.options)) {
      this.#aim = optionTowards(turn.options, aim?.towards ?? turn.position, heading) ?? aim;
      this.#viewer.stage.moveTo(this.#aim?.to);
    } else if (heading || turn?.options.some((option) => option.key === key)) {
      if (!repeat || this.#waiting < MOST_WAITING) {
        this.#press(key);
      }
    } else if (key === "Enter" || key === " ") {
      this.#act(({ moves }) => (aim === this.#aim && aim ? [...moves, aim.move] : undefined));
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
    const { changes, trail, options, position, won } = this.#turn;
    const cell = overlay.cellSize;
    const color = won ? COLORS.good : this.#outlook?.canWin === false ? COLORS.bad : COLORS.accent;
    changes.forEach(({ cells, look }) => overlay.tiles(cells, look));
    for (const stretch of stretchesOf(trail)) {
      overlay.line(stretch.map(centerOf), {
        color: `${color}88`,
        width: Math.min(Math.max(cell / 8, 1.5), 5),
      });
    }
    for (const option of options) {
      if (option === this.#aim) {
        overlay.line([position, option.towards].map(centerOf), {
          color: COLORS.lit,
          width: 2.5,
          dashed: true,
        });
        overlay.block(option.towards, option.towards, {
          color: COLORS.lit,
          width: 3,
          fill: `${COLORS.lit}40`,
        });
      } else if (needsAim(options)) {
        overlay.dot(centerOf(option.to), Math.max(cell / 4, 2), { color, fill: `${color}30`, width: 1.5 });
      }
    }
    const [x, y] = centerOf(position);
    overlay.dot([x, y], Math.max(cell * 0.42, 6), {
      fill: color,
      color: COLORS.white,
      width: Math.max(cell / 16, 1.5),
    });
    if (cell >= 12) {
      [-0.13, 0.13].forEach((side) => overlay.dot([x + side, y - 0.06], cell * 0.07, { fill: COLORS.white }));
    }
  }

  /** @param {string} key */
  #press(key) {
    const heading = HEADINGS[key];
    this.#act(({ moves, options, position }) => {
      // Where a plain step is barred, a platformer's player takes the nearest jump in that direction.
      const option =
        options.find((each) => each.key === key) ?? (heading && optionTowards(options, position, heading));
      return option && [...moves, option.move];
    });
  }

  /** Does what the player asks, and stops a solution that is being shown. @param {(turn: Turn) => Move[] | undefined} decide */
  #act(decide) {
    this.#showings.cancel();
    this.#viewer.status.say("");
    this.#enqueue(() => this.#turn && decide(this.#turn));
  }

  /** Each decision waits for the answer to the one before, so that quick keys are neither lost nor misread. @param {() => Move[] | undefined} decide */
  #enqueue(decide) {
    const { subject, status } = this.#viewer;
    this.#waiting++;
    const done = this.#last.then(async () => {
      const moves = subject === this.#viewer.subject && this.#scene ? decide() : undefined;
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
    this.#moves = moves;
    const turn = await viewer.call("play", { ...subject, moves }, { signal });
    [this.#turn, this.#outlook, this.#aim] = [turn, undefined, undefined];
    if (turn.moves.length < moves.length && !turn.won) {
      status.say(`Move ${turn.moves.length + 1} can no longer be made, so the play stops before it`);
    }
    stage.camera.bringIntoView(centerOf(turn.position));
    stage.moveTo(undefined);
    this.#describe(turn);
    // The frame with the move goes first.
    this.#judging = pause(20).then(() =>
      viewer.call("outlook", { ...subject, moves: turn.moves }, { signal }),
    );
    status.attempt(
      this.#judging.then((outlook) => {
        this.#outlook = outlook;
        this.#describe(turn);
        stage.redraw();
      }),
    );
  }

  /** Returns the moves that win from here, or says why there are none. */
  async #solution() {
    await this.#last;
    const outlook = await this.#judging;
    if (!outlook?.canWin) {
      this.#viewer.status.say(
        outlook?.canWin === false ? "No moves win from here" : "The search found no way within its limit",
      );
    }
    return outlook?.solution ?? [];
  }

  async #hint() {
    await this.#solution();
    this.#aim = this.#turn?.options.find(({ move }) => move === this.#outlook?.hint?.move);
    if (this.#aim) {
      this.#viewer.status.say(
        `Go to x ${this.#aim.towards[0]}, y ${this.#aim.towards[1]}. Enter makes the move`,
      );
      this.#viewer.stage.redraw();
    }
  }

  async #showSolution() {
    const signal = this.#showings.next();
    const solution = await this.#solution();
    const made = this.#turn?.moves ?? [];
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
    buttonById("show-hint").disabled = buttonById("solve").disabled = won;
    byId("move-count").textContent = counted(moves.length, "move");
    fill("holding", holding, () =>
      holding.map(({ name, count }) => element("li", {}, name, element("b", {}, String(count)))),
    );
    const first = Math.max(moves.length - MOST_LISTED_MOVES, 0);
    fill("moves", [moves.slice(first), first, lostAt], () =>
      moves.slice(first).map((move, index) => {
        const number = first + index + 1;
        const className = lostAt && number >= lostAt ? (number === lostAt ? "fatal" : "lost") : "";
        return element("li", { className, title: `Move ${number}: ${move}` }, arrows.charAt(number - 1));
      }),
    );
    const keys = !needsAim(options)
      ? "Arrow keys move"
      : "Arrows walk. To jump, click a ring, or aim with Shift and the arrows and press Enter";
    this.#viewer.status.hint(won ? "R plays again" : keys);
  }
}

/** @param {Outlook | undefined} outlook */
function verdictOf(outlook) {
  if (outlook?.canWin === undefined) {
    return ["unsure", "Too large to tell"];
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
