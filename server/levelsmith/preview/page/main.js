/** Puts the page together, in VS Code or in a browser. */

import { browserHost } from "./browser-host.js";
import { pressShortcut } from "./dom.js";
import { Look } from "./look.js";
import { Paint } from "./paint.js";
import { Play } from "./play.js";
import { Seeds } from "./seeds.js";
import { Viewer } from "./viewer.js";
import { vscodeHost } from "./vscode-host.js";

const host = typeof acquireVsCodeApi === "function" ? vscodeHost(acquireVsCodeApi()) : browserHost();
const viewer = new Viewer(host);
viewer.modes = { look: new Look(viewer), paint: new Paint(viewer), play: new Play(viewer) };
new Seeds(viewer);
document.addEventListener("keydown", pressShortcut);

const { remembered, subject, selection } = await host.start();
viewer.memory.restore(remembered);
host.channel.receive({ type: "show", subject });
if (selection) {
  host.channel.receive({ type: "cursor", selection });
}
