/** The page's own files declare what it and the extension say to each other. */

import type { Calls } from "../../../server/levelsmith/preview/page/protocol";

export type {
  Calls,
  Incoming,
  Place,
  Remembered,
  SceneRequest,
} from "../../../server/levelsmith/preview/page/protocol";

export type Call = { [M in keyof Calls]: { id: number; method: M; params: Calls[M][0] } }[keyof Calls];
