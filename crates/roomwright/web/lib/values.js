// Reading and changing a JSON value at a path, without changing the original.

/** @typedef {(string | number)[]} Path Keys of objects, and positions in lists. */
/** @typedef {[path: Path, value: unknown]} PathChange Null removes the value. */

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Files may have a single value in place of a list of one.
 * @param {unknown} value
 * @returns {unknown[]}
 */
export function listOf(value) {
  return Array.isArray(value) ? value : value === null || value === undefined ? [] : [value];
}

/** @param {unknown} description Such as `look:A brass lamp.` */
function splitDescription(description) {
  const [key, text = ""] = String(description).split(/:(.*)/s);
  return /** @type {[key: string, text: string]} */ ([key.trim().toLowerCase(), text.trim()]);
}

/** @param {unknown} value A list of `key:text`. */
export function descriptionsOf(value) {
  return new Map(listOf(value).map(splitDescription));
}

/**
 * @param {unknown} container
 * @param {Path} path
 * @returns {unknown}
 */
export function valueAt(container, [step, ...rest]) {
  if (step === undefined) return container;
  return valueAt(
    typeof step === "number" ? listOf(container)[step] : isObject(container) ? container[step] : undefined,
    rest,
  );
}

/**
 * @param {unknown} container
 * @param {Path} path
 * @param {unknown} value
 * @returns {unknown}
 */
function withValue(container, [step, ...rest], value) {
  if (step === undefined) return value;
  const old = valueAt(container, [step]);
  const isDescription = step === "descriptions" && typeof rest[0] === "string";
  const inner = isDescription ? withDescription(listOf(old), String(rest[0]), value) : withValue(old, rest, value);
  if (typeof step === "number") return listOf(container).toSpliced(step, 1, ...(inner === null ? [] : [inner]));
  const object = { ...(isObject(container) ? container : {}), [step]: inner };
  if (inner === null || (rest.length > 0 && Array.isArray(inner) && inner.length === 0)) delete object[step];
  return object;
}

/** @type {(list: unknown[], key: string, text: unknown) => unknown[]} */
function withDescription(list, key, text) {
  const at = list.findLastIndex((description) => splitDescription(description)[0] === key);
  return list.toSpliced(at < 0 ? list.length : at, 1, ...(text === null ? [] : [`${key}:${text}`]));
}

/**
 * @param {Record<string, unknown>} object
 * @param {PathChange[]} changes
 */
export function withChanges(object, changes) {
  /** @type {unknown} */
  let changed = object;
  for (const [path, value] of changes) changed = withValue(changed, path, value);
  return /** @type {Record<string, unknown>} */ (changed);
}

/**
 * The changes as the fields of `set`, which names inner fields with dots, and takes a list as a whole.
 * @param {Record<string, unknown>} object
 * @param {PathChange[]} changes
 */
export function changedFields(object, changes) {
  const changed = withChanges(object, changes);
  const entries = changes.map(([path, value]) => {
    const list = path.slice(
      0,
      Math.max(
        0,
        path.findIndex((step) => typeof step === "number"),
      ),
    );
    return list.length > 0 ? [list.join("."), valueAt(changed, list) ?? null] : [path.join("."), value];
  });
  return /** @type {Record<string, unknown>} */ (Object.fromEntries(entries));
}
