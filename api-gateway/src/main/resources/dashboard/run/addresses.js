// Takes an instance's address apart.

const KEY = /\[(?:"(?:[^"\\]|\\.)*"|\d+)\]/g;

/**
 * The address without its keys, and those of its modules.
 *
 * @param {string} address
 */
export function resourceOf(address) {
  return address.replace(KEY, "");
}

/**
 * The keys alone, such as `eu / web-1`.
 *
 * @param {string} address
 */
export function keysOf(address) {
  return (address.match(KEY) ?? []).map((key) => (key[1] === '"' ? key.slice(2, -2) : key)).join(" / ");
}

/**
 * A short name by which people know an instance.
 *
 * @param {string} address
 */
export function nameOf(address) {
  const keys = keysOf(address);
  return keys === "" || keys.startsWith("[") ? address : keys;
}
