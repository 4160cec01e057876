const SIGN = /!=|<=|>=|[=<>~]/;

/**
 * Splits a search as a shell would. A part with a sign is a condition of `--where`, and the others are words to look for.
 * @param {string} typed
 */
export function parseSearch(typed) {
  const parts = [...typed.matchAll(/(?:"[^"]*"?|\s*(?:!=|<=|>=|[=<>~])\s*|[^\s"])+/g)].map(([part]) => part.trim());
  const unquoted = (/** @type {string} */ part) => part.replaceAll('"', "");
  const isCondition = (/** @type {string} */ part) => SIGN.test(part);
  const conditions = parts.filter(isCondition).map((part) => part.replace(/\s*(!=|<=|>=|[=<>~])\s*/, "$1"));
  return {
    conditions: conditions.map(unquoted),
    words: unquoted(parts.filter((part) => !isCondition(part)).join(" ")),
  };
}
