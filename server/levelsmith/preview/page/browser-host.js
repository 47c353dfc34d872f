/** The page in a browser. It has a socket to `levelsmith preview`, and shows the folder and the source itself. */

import { addressOf, subjectIn } from "./address.js";
import { Channel } from "./channel.js";
import { bindButtons, byId, element } from "./dom.js";
import { Folder } from "./folder.js";
import { NewLevel } from "./new-level.js";
import { decodeBase64 } from "./packing.js";
import { SourceView } from "./source-view.js";

/** @import { ModeName, Subject } from "./protocol" */
/** @import { Host } from "./viewer.js" */

const GONE = "levelsmith preview has stopped. Run it again, and open the address that it prints.";

/** @returns {Host} */
export function browserHost() {
  const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  const channel = new Channel((message) => socket.send(JSON.stringify(message)));
  const source = new SourceView(channel);
  const folder = new Folder(channel, visit);
  /** What the command line named. A folder has no URI. @type {Subject} */
  let home = { uri: "" };
  let storageKey = "";

  /** @param {Subject} subject @param {ModeName} [mode] */
  function visit(subject, mode) {
    history.pushState(null, "", addressOf(subject));
    followAddress(mode);
  }

  /** @param {ModeName} [mode] */
  function followAddress(mode) {
    channel.receive({ type: "show", subject: layOutForAddress(), mode });
  }

  function layOutForAddress() {
    const asked = subjectIn(location.search);
    const subject = {
      uri: asked.uri || home.uri,
      level: asked.level ?? home.level,
      seed: asked.seed ?? home.seed,
    };
    document.body.classList.toggle("in-folder", !subject.uri);
    byId("back").hidden = Boolean(home.uri) || !subject.uri;
    folder.setVisible(!subject.uri);
    return subject;
  }

  socket.addEventListener("close", () => {
    channel.close(GONE);
    channel.receive({ type: "gone" });
    byId("gone").textContent = GONE;
    byId("gone").hidden = false;
  });
  addEventListener("popstate", () => followAddress());
  addEventListener("storage", ({ key, newValue }) => {
    if (key === storageKey && newValue) {
      channel.receive({ type: "remembered", data: JSON.parse(newValue) });
    }
  });
  new NewLevel(channel, (uri) => visit({ uri }, "paint"));
  bindButtons({ back: () => visit({ uri: "" }) });

  return {
    channel,
    source,
    asksForFileName: false,
    start: () =>
      new Promise((resolve) => {
        socket.addEventListener("message", ({ data }) => {
          const message = JSON.parse(data);
          if (message.type === "welcome") {
            home = message.home;
            storageKey = `levelsmith:${message.root}`;
            const remembered = JSON.parse(localStorage.getItem(storageKey) ?? "null");
            resolve({ remembered, subject: layOutForAddress() });
          } else if (message.type === "changed" && folder.isVisible) {
            void folder.refresh();
          } else {
            channel.receive(message);
          }
        });
      }),
    shown: (subject, hasDice) => {
      history.replaceState(null, "", addressOf(hasDice ? subject : { ...subject, seed: undefined }));
      document.title = `${subject.uri} · Levelsmith`;
    },
    remember: (data) => localStorage.setItem(storageKey, JSON.stringify(data)),
    reveal: (place) => source.reveal(place),
    copy: (text) => navigator.clipboard.writeText(text),
    save: async (request, suffix) => {
      const name = request.uri.replace(/^.*\//, "").replace(/(?<=.)\..*/, "") + suffix;
      const bytes = decodeBase64(await channel.call("export", { ...request, ending: name.slice(-4) }));
      const href = URL.createObjectURL(new Blob([bytes]));
      element("a", { href, download: name }).click();
      URL.revokeObjectURL(href);
    },
  };
}
