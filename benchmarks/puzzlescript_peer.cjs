// Runs a breadth-first search in the original PuzzleScript engine, from a checkout of it.
// It reads a list of jobs from standard input, and writes what each came to.

const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { runInThisContext } = require("node:vm");

const SCRIPTS = `storagewrapper bitvec level languageConstants globalVariables debug font rng riffwave sfxr
  codemirror/stringstream colorhelpers colors engine parser compiler`.split(/\s+/);
const SCREEN =
  `canvasResize redraw consolePrint consolePrintFromRule consoleError consoleCacheDump killAudioButton
  showAudioButton regenSpriteImages addToDebugTimeline`.split(/\s+/);

const nothing = () => null;
const body = { classList: { contains: nothing }, addEventListener: nothing };
Object.assign(globalThis, Object.fromEntries(SCREEN.map((name) => [name, nothing])), {
  window: globalThis,
  canvas: null,
  lastDownTarget: null,
  forceRegenImages: false,
  localStorage: { getItem: nothing, setItem: nothing, removeItem: nothing },
  document: { URL: "", body, getElementById: nothing, createElement: () => ({ getContext: nothing }) },
});

/** Runs beside the engine's scripts, whose variables it uses. */
function search({ source, number, turns: mostTurns, seconds: mostSeconds }) {
  const clock = () => process.cpuUsage().user / 1e6;
  let won = false;
  DoWin = () => (won = true);
  playSound = addUndoState = () => {};
  DoUndo = () => level.objects.set(before);
  unitTesting = true;
  lazyFunctionGeneration = false;
  compile(["restart"], source);
  loadLevelFromState(
    state,
    state.levels.indexOf(state.levels.filter((each) => !each.message)[number - 1]),
    "0",
  );
  const key = () => Buffer.from(level.objects.buffer).latin1Slice();
  const [start, seen, moves] = [clock(), new Set([key()]), "noaction" in state.metadata ? 4 : 5];
  let [frontier, turns, before] = [[level.objects.slice()], 0, undefined];
  for (let depth = 1; frontier.length > 0; depth++) {
    const following = [];
    for (before of frontier) {
      if (turns >= mostTurns || (turns % 100 === 0 && clock() - start > mostSeconds)) {
        return { turns, seconds: clock() - start, moves: null };
      }
      for (let move = 0; move < moves; move++, turns++) {
        level.objects.set(before);
        processInput(move);
        while (againing && !won) {
          processInput(-1);
        }
        if (won) {
          return { turns, seconds: clock() - start, moves: depth };
        }
        if (seen.size < seen.add(key()).size) {
          following.push(level.objects.slice());
        }
      }
    }
    frontier = following;
  }
  return { turns, seconds: clock() - start, moves: 0 };
}

const scripts = SCRIPTS.map((name) => readFileSync(join(process.argv[2], "src/js", `${name}.js`), "utf8"));
const run = runInThisContext(`${scripts.join("\n;")}\n;(${search})`);
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(run)));
