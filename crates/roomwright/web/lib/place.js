// Where the user is lives in the address, so that a reload, Back and undo all return there.

const current = () => new URLSearchParams(location.hash.slice(1));

/** @param {string} name */
export function recall(name) {
  return current().get(name);
}

/**
 * @param {Record<string, string | number | null>} values Null forgets one.
 * @param {{ push?: boolean }} [options] With `push`, Back returns to the place before.
 */
export function remember(values, { push = false } = {}) {
  const place = current();
  for (const [name, value] of Object.entries(values)) {
    if (value === null) place.delete(name);
    else place.set(name, String(value));
  }
  if (String(place) !== here()) history[push ? "pushState" : "replaceState"](null, "", `#${place}`);
}

export function here() {
  return String(current());
}
