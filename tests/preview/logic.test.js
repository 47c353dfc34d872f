// The page's logic that needs no browser. `make lint-extension` runs it with `node --test`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, parseSeed, subjectIn } from "../../server/levelsmith/preview/page/address.js";
import { Camera, visibleCells } from "../../server/levelsmith/preview/page/camera.js";
import { Channel, oneAtATime, pause } from "../../server/levelsmith/preview/page/channel.js";
import * as geometry from "../../server/levelsmith/preview/page/geometry.js";
import { Memory } from "../../server/levelsmith/preview/page/memory.js";
import * as mesh from "../../server/levelsmith/preview/page/mesh-geometry.js";
import { decodeNumbers } from "../../server/levelsmith/preview/page/packing.js";
import { columnsOf, LONGEST_LINE, piecesOf } from "../../server/levelsmith/preview/page/source-lines.js";
import { StrokeQueue } from "../../server/levelsmith/preview/page/stroke-queue.js";

function cameraOn(across, down) {
  const extent = { origin: [0, 0], size: [across, down], scale: 32 };
  return Object.assign(new Camera(10), {
    extent,
    isGrid: true,
    screen: { width: 820, height: 620, density: 1 },
  });
}

test("an address keeps any file, level and seed", () => {
  const subject = { uri: "my levels/a&b #1.txt", level: "Level 5 = 100%", seed: 0 };
  assert.deepEqual(subjectIn(addressOf(subject, "?token=a").slice(1)), subject);
  assert.equal(addressOf({ uri: "" }, "?token=a&file=b&seed=1"), "/?token=a");
  assert.deepEqual(["1,234", " 7 ", "-1", "1e3", "", "1234567890"].map(parseSeed), [
    1234,
    7,
    ...Array(4).fill(undefined),
  ]);
});

test("a level that fits is centered, with whole pixels to a cell", () => {
  const { x, y, scale } = cameraOn(30, 10).view;
  assert.deepEqual([x, y, scale], [20, 180, 26]);
});

test("a zoom keeps the point under the pointer, and a pan cannot lose the level", () => {
  const camera = cameraOn(1000, 1000);
  const before = camera.pointAt([400, 200]);
  camera.zoomTo(20, [400, 200]);
  assert.ok(geometry.distance(camera.pointAt([400, 200]), before) < 0.1);
  camera.pan(1e6, 1e6);
  assert.deepEqual(visibleCells(camera.view, [1000, 1000]), { left: 0, top: 0, right: 68, bottom: 51 });
  camera.bringIntoView([999.5, 500]);
  const { right, top, bottom } = visibleCells(camera.view, [1000, 1000]);
  assert.ok(right === 1000 && top < 500 && bottom > 500);
});

test("cells unpack from one, two or four bytes", () => {
  for (const numbers of [Uint8Array.of(1, 255, 0), Uint16Array.of(1, 300, 0), Uint32Array.of(1, 70_000, 0)]) {
    assert.deepEqual(decodeNumbers(Buffer.from(numbers.buffer).toString("base64"), 3), numbers);
  }
});

test("a trail is not drawn across a teleport", () => {
  const trail = [0, 1, 2, 7].map((x) => [x, 3]);
  assert.deepEqual(geometry.stretchesOf(trail), [trail.slice(0, 3), trail.slice(3)]);
});

test("a quick stroke has no gaps", () => {
  assert.equal(geometry.cellsBetween([0, 0], [4, -1]).join(" "), "1,0 2,0 3,-1 4,-1");
  assert.deepEqual(geometry.cellsBetween([2, 2], [2, 2]), []);
  assert.equal([...geometry.cellsWithin([1, 1], [0, 0])].join(" "), "0,0 1,0 0,1 1,1");
});

test("an outline crosses itself where two sides meet, or one runs back along the last", () => {
  const crosses = (text, isClosed) =>
    mesh.crossesItself(
      text.split(" ").map((each) => each.split(",").map(Number)),
      isClosed,
    );
  assert.equal(crosses("0,0 5,0 9,0 9,9 0,9", true), false);
  assert.equal(crosses("0,0 9,0 0,9 9,9", false), false);
  assert.equal(crosses("0,0 9,0 0,9 9,9", true), true);
  assert.equal(crosses("0,0 9,0 9,9 4,0", false), true);
  assert.equal(crosses("0,0 9,0 4,0", false), true);
  assert.equal(crosses("0,0 4,0 9,0", true), true);
});

test("a move is bad if the floor's edge would cross itself, or an inner point would leave the floor", () => {
  const places = { a: [0, 0], b: [10, 0], c: [10, 10], d: [0, 10], m: [5, 5] };
  const handles = Object.entries(places).map(([name, at]) => ({ name, at }));
  const sides = mesh.sidesOf(
    ["abm", "mcb", "cdm", "dam"].map((names) => [...names]),
    handles,
  );
  assert.equal(mesh.isBadMove(sides, { name: "a", at: [-5, 3] }), false);
  assert.equal(mesh.isBadMove(sides, { name: "a", at: [15, 5] }), true);
  assert.equal(mesh.isBadMove(sides, { name: "m", at: [9, 1] }), false);
  assert.equal(mesh.isBadMove(sides, { name: "m", at: [-1, 1] }), true);
  assert.deepEqual(mesh.sideNear(sides, [4, -1], 2).at, [4, 0]);
  assert.equal(mesh.sideNear(sides, [4, -3], 2), undefined);
});

test("an arrow takes the nearest move in its direction", () => {
  const options = ["3,0", "1,0", "1,-2", "0,1"].map((text) => ({
    text,
    towards: text.split(",").map(Number),
  }));
  const taken = Object.values(geometry.HEADINGS).map(
    (heading) => geometry.optionTowards(options, [0, 0], heading)?.text,
  );
  assert.deepEqual(taken, [undefined, "1,0", "1,-2", "0,1"]);
});

test("walls belong to a file, a level and a seed, and outlive the page", () => {
  let saved;
  const memory = new Memory((data) => (saved = JSON.stringify(data)));
  const subject = { uri: "a", seed: 3 };
  memory.visit(subject);
  [1, 2, 1].forEach((x) => memory.toggleWall(subject, [x, 0]));
  [1, 2, 3].forEach((x) => memory.addEnd(subject, [x, 0]));
  const later = new Memory(() => undefined);
  later.restore(JSON.parse(saved));
  assert.deepEqual(later.query(later.complete({ uri: "a" })), { walls: [[2, 0]], ends: undefined });
  for (const other of [{ uri: "b" }, { seed: 4 }, { level: "x" }]) {
    assert.deepEqual(later.marks({ ...subject, ...other }), { walls: [], ends: [] });
  }
});

test("a stroke goes on top of our own strokes, and of no other change", async () => {
  const sent = [];
  const queue = new StrokeQueue(async (stroke, { revision }) => {
    sent.push(revision);
    return stroke === "refused" ? Promise.reject(new Error()) : stroke;
  });
  const add = (stroke, revision) => queue.add(stroke, { revision, layout: "" });
  await Promise.allSettled([add("b", "a"), add("refused", "a"), add("b", "a"), add("a", "a"), add("c", "a")]);
  assert.deepEqual([sent.join(""), queue.pending], ["abbba", []]);
  queue.arriveAt("a"); // The strokes have been undone.
  await add("d", "a");
  await add("e", "z");
  assert.deepEqual(sent.slice(-2), ["a", "z"]);
});

test("a burst of requests costs two runs", async () => {
  let runs = 0;
  const refresh = oneAtATime(() => pause(0).then(() => void runs++));
  await Promise.all([refresh(), refresh(), refresh(), refresh()]);
  assert.equal(runs, 2);
});

test("a call reports progress, can be cancelled, and fails when the program is gone", async () => {
  const [sent, heard, stop] = [[], [], new AbortController()];
  const channel = new Channel((message) => sent.push(message));
  const search = channel.call(
    "nextUnplayable",
    {},
    { signal: stop.signal, onProgress: (done) => heard.push(done) },
  );
  const [answered, unanswered] = [channel.call("code", {}), channel.call("code", {})];
  channel.receive({ type: "progress", id: 1, done: 5, total: 9 });
  channel.receive({ type: "reply", id: 2, json: '"x"' });
  stop.abort();
  channel.close("gone");
  await assert.rejects(search, { name: "AbortError" });
  await assert.rejects(unanswered, /gone/);
  await assert.rejects(channel.call("code", {}), /gone/);
  assert.deepEqual([await answered, heard, sent.at(-1)], ["x", [5], { cancel: 1 }]);
});

test("marks on a line count characters, and a long line shows around its selection", () => {
  const range = { start: { line: 1, character: 1 }, end: { line: 1, character: 3 } };
  const marks = [...columnsOf(range, 0), ...columnsOf(range, 1)].map((each) => ({
    ...each,
    className: "mark",
  }));
  const pieces = piecesOf("😀abc", [...marks, { start: 2, end: 4, className: "name" }]);
  assert.equal(
    pieces.map(({ text, className }) => `${text}:${className}`).join("|"),
    "😀:|a:mark|b:mark name|c:name| :",
  );
  const shown = piecesOf(`${"a".repeat(9000)}!${"a".repeat(9000)}`, [], 9000)
    .map(({ text }) => text)
    .join("");
  assert.deepEqual([shown.length, shown.includes("!"), shown[0]], [LONGEST_LINE + 2, true, "…"]);
});
