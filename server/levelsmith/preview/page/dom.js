/** Finds and makes elements, and ties buttons to their keys. */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`index.html has no #${id}`);
  }
  return found;
}

/** @param {string} id */
export function buttonById(id) {
  return /** @type {HTMLButtonElement} */ (byId(id));
}

/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();

/**
 * Fills an element anew only if its data has changed, so that the focus and the scroll position stay.
 * @template Data
 * @param {string} id
 * @param {Data} data
 * @param {(data: Data) => (Node | string)[]} make
 */
export function fill(id, data, make) {
  const [parent, key] = [byId(id), JSON.stringify(data ?? null)];
  if (filledFrom.get(parent) !== key) {
    filledFrom.set(parent, key);
    parent.replaceChildren(...make(data));
  }
}

/** Sets what a message has between backticks as code. @param {string} message */
export function withCode(message) {
  return message
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));
}

/** Whether the user has a finger for a pointer, and so probably no keyboard. */
export function isTouch() {
  return matchMedia("(pointer: coarse)").matches;
}

/** Tells the benchmarks that the frame being drawn shows something new. @param {string} name */
export function markFrame(name) {
  performance.clearMarks(name);
  performance.mark(name);
}

/** Spells `route_length` as "Route length". @param {string} name */
export function inWords(name) {
  return name.replace(/[_-]/g, " ").replace(/^./, (letter) => letter.toUpperCase());
}

/** @param {number} number @param {string} noun */
export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @type {[key: string, button: HTMLButtonElement][]} */
const shortcuts = [];

/**
 * Gives buttons their actions. A button's tooltip ends with its key, so the two cannot disagree.
 * @param {Record<string, () => void>} actions
 */
export function bindButtons(actions) {
  for (const [id, action] of Object.entries(actions)) {
    const button = buttonById(id);
    button.addEventListener("click", action);
    const [, label, key] = /^(.*) \((.+)\)$/.exec(button.title) ?? [];
    if (label && key) {
      shortcuts.push([key.toLowerCase(), button]);
      button.ariaKeyShortcuts = key.replace("Ctrl", "Control");
      button.ariaLabel ??= button.textContent.trim() ? null : label;
    }
  }
}

/** Presses the visible button that has this key, if there is one. @param {KeyboardEvent} event */
export function pressShortcut(event) {
  const { key, target, ctrlKey, metaKey, altKey, shiftKey } = event;
  const isTyping = target instanceof Element && target.matches("select, input:not([type=checkbox])");
  const chord =
    ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}${key.toLowerCase()}` : key.toLowerCase();
  const wanted = { "=": "+", "ctrl+shift+z": "ctrl+y" }[chord] ?? chord;
  const button = shortcuts.find(([own, each]) => own === wanted && each.checkVisibility())?.[1];
  const closesMenu = key === "Escape" && document.querySelector(":popover-open");
  if (button && !isTyping && !closesMenu && !altKey && !event.defaultPrevented) {
    event.preventDefault();
    event.stopPropagation(); // VS Code listens on the window, and would act on Ctrl+Z too.
    button.click();
  }
}
