/** The page as a panel of VS Code. The extension does its errands. */

import { Channel } from "./channel.js";

/** @import { Host } from "./viewer.js" */

/**
 * @param {ReturnType<NonNullable<typeof acquireVsCodeApi>>} api
 * @returns {Host}
 */
export function vscodeHost(api) {
  const channel = new Channel((message) => api.postMessage(message));
  addEventListener("message", ({ data }) => channel.receive(data));
  return {
    channel,
    asksForFileName: true,
    start: () => channel.call("ready", {}),
    shown(subject, hasDice) {
      api.setState({ subject });
      void channel.call("showReportButton", { hasDice });
    },
    remember: (data) => void channel.call("remember", data),
    reveal: (place) => channel.call("reveal", place),
    copy: (text) => channel.call("copy", { text }),
    bindSaveKey(inTurn) {
      addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, altKey }) => {
        if (key.toLowerCase() === "s" && (ctrlKey || metaKey) && !shiftKey && !altKey) {
          inTurn(async () => void (await channel.call("saveText", {})));
        }
      });
    },
    save: (request, suffix) => channel.call("save", { ...request, suffix }),
  };
}
