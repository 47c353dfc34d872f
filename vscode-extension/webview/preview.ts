/** The preview's page: its buttons, its keys, and the news from the extension. */

import { byId } from "./dom";
import { listen } from "./host";
import { TOOLS } from "./tools";
import { Viewer } from "./viewer";

const viewer = new Viewer();

const BUTTONS: Record<string, () => void> = {
  previous: () => viewer.step(-1),
  next: () => viewer.step(1),
  roll: () => viewer.goTo(),
  unplayable: () => viewer.attempt(viewer.findUnplayable()),
  many: () => viewer.toggleGallery(),
  "zoom-out": () => viewer.stage.zoomOut(),
  "zoom-fit": () => viewer.stage.zoomTo(1),
  "zoom-in": () => viewer.stage.zoomIn(),
  copy: () => viewer.attempt(viewer.copyCode()),
  save: () => viewer.attempt(viewer.save()),
  clear: () => viewer.clear(),
};
for (const tool of TOOLS) {
  BUTTONS[tool] = () => viewer.tools.choose(tool === viewer.tools.current ? "source" : tool);
}

/** A button's tooltip ends with its key, so the two cannot disagree. */
const byKey = new Map<string, HTMLElement>();
for (const [id, action] of Object.entries(BUTTONS)) {
  const button = byId(id);
  button.addEventListener("click", action);
  const [, label, key] = /^(.*) \((.+)\)$/.exec(button.title) ?? [];
  if (label && key) {
    byKey.set(key.toLowerCase(), button);
    button.ariaKeyShortcuts = key;
    button.ariaLabel = button.textContent.trim() ? null : label;
  }
}

addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const isTyping = target === byId("seed") || target === byId("level");
  const button = byKey.get(key === "=" ? "+" : key.toLowerCase());
  if (!(isTyping || ctrlKey || metaKey || altKey) && button?.checkVisibility()) {
    button.click();
  }
});
byId("seed").addEventListener("change", () => viewer.enterSeed());
byId("level").addEventListener("change", ({ target }) =>
  viewer.selectLevel((target as HTMLSelectElement).value),
);

listen((news) => {
  if (news.type === "show") {
    viewer.show(news.subject);
  } else if (news.type === "cursor") {
    viewer.moveCursor(news.position);
  } else {
    viewer.refresh();
  }
});
