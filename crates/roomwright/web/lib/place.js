// Where the user is lives in the address, so that a reload, Back and undo all return there. The page follows the
// browser's Back only after the edits that were waiting, so it keeps its own copy.
import "./connection.js";

let place = new URLSearchParams(location.hash.slice(1));

/** @param {string} name */
export function recall(name) {
  return place.get(name);
}

/**
 * @param {Record<string, string | number | null>} values Null forgets one.
 * @param {{ push?: boolean }} [options] With `push`, Back returns to the place before.
 */
export function remember(values, options) {
  const next = new URLSearchParams(place);
  for (const [name, value] of Object.entries(values)) {
    if (value === null) next.delete(name);
    else next.set(name, String(value));
  }
  if (String(next) !== here()) moveTo(String(next), options);
}

/**
 * @param {string} address
 * @param {{ push?: boolean }} [options]
 */
export function moveTo(address, { push = false } = {}) {
  place = new URLSearchParams(address);
  history[push ? "pushState" : "replaceState"](null, "", `#${place}`);
}

export function here() {
  return String(place);
}
