/** The page's line to the extension. */

import type { Calls, News, Reply } from "../src/preview/messages";
import type { Subject } from "../src/protocol";

const api = acquireVsCodeApi<{ subject: Subject }>();
const waiting = new Map<number, (reply: Reply) => void>();
let lastId = 0;

export function call<Method extends keyof Calls>(
  method: Method,
  params: Calls[Method][0],
): Promise<Calls[Method][1]> {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, ({ result, error }) => {
      if (error === undefined) {
        resolve(result);
      } else {
        reject(new Error(error));
      }
    });
    api.postMessage({ id: lastId, method, params });
  });
}

export function listen(hear: (news: News) => void): void {
  addEventListener("message", ({ data }: MessageEvent<News | Reply>) => {
    if (data.type === "reply") {
      waiting.get(data.id)?.(data);
      waiting.delete(data.id);
    } else {
      hear(data);
    }
  });
  void call("ready", null);
}

/** So that the same level comes back when the window is reloaded. */
export function remember(subject: Subject): void {
  api.setState({ subject });
  void call("shown", subject);
}

/** Runs a job at once; or, if it is under way, once more when it ends. So a burst of edits builds no queue. */
export function oneAtATime(job: () => Promise<void>): () => void {
  let state: "idle" | "running" | "outdated" = "idle";
  const start = () => {
    state = "running";
    void job().finally(() => {
      if (state === "outdated") {
        start();
      } else {
        state = "idle";
      }
    });
  };
  return () => {
    if (state === "idle") {
      start();
    } else {
      state = "outdated";
    }
  };
}
