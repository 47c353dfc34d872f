/** Unpacks what the service sends as bytes. */

/** @param {string} text */
export function decodeBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = characters.charCodeAt(index);
  }
  return bytes;
}

/**
 * Returns so many numbers of equal size, which tells whether each has one, two or four bytes.
 * @param {string} text
 * @param {number} count
 */
export function decodeNumbers(text, count) {
  const bytes = decodeBase64(text);
  if (bytes.length === count) {
    return bytes;
  }
  return bytes.length === 2 * count ? new Uint16Array(bytes.buffer) : new Uint32Array(bytes.buffer);
}

/**
 * Returns a function that works out its answer once for each object.
 * @template {object} Key
 * @template Value
 * @param {(key: Key) => Value} make
 * @returns {(key: Key) => Value}
 */
export function once(make) {
  /** @type {WeakMap<Key, Value>} */
  const made = new WeakMap();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}
