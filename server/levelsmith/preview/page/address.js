/** Seeds as users type them, and the address that keeps a browser's token, file, level and seed. */

/** @import { Subject } from "./protocol" */

export const LAST_SEED = 999_999_999;

/** Returns undefined for what is no seed. @param {string} text */
export function parseSeed(text) {
  const digits = text.replace(/[\s,]/g, "");
  return /^[0-9]{1,9}$/.test(digits) ? Number(digits) : undefined;
}

/** Returns the present address with another subject. @param {Subject} subject @param {string} search */
export function addressOf({ uri, level, seed }, search = location.search) {
  const token = new URLSearchParams(search).get("token") ?? undefined;
  const parts = Object.entries({ token, file: uri || undefined, level, seed });
  const query = new URLSearchParams(
    parts.flatMap(([key, value]) => (value === undefined ? [] : [[key, `${value}`]])),
  );
  return `/?${query}`.replaceAll("%2F", "/");
}

/**
 * @param {string} search
 * @returns {Subject}
 */
export function subjectIn(search) {
  const query = new URLSearchParams(search);
  return {
    uri: query.get("file") ?? "",
    level: query.get("level") ?? undefined,
    seed: parseSeed(query.get("seed") ?? ""),
  };
}
