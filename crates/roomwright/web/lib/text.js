import { h } from "./dom.js";

/**
 * The library's messages name commands and options, for which the studio has controls.
 * @type {[RegExp, (...parts: string[]) => string][]}
 */
const STUDIO_TERMS = [
  [/see `flags` with the option `unused`/g, () => "the list beside the field has the free ones"],
  [/; `list` shows [^;]*/g, () => ""],
  [/add section=OBJ, or STAG for a trigger/g, () => "set “Section” to OBJ, or to STAG for a trigger"],
  [/give the icon's key, as in `[^`]*`/g, () => "type the icon's key"],
  [/use `set` to change it/g, () => "select it to change it"],
  [/`edit \S+ ([a-z-]+) ?([^`]*)`/g, (_, name, rest) => operation(name, rest)],
  [/`(resize|shift|add-[a-z]+|remove-[a-z]+|set-[a-z]+) ([^`]*)`/g, (_, name, rest) => operation(name, rest)],
  [/the operation `([a-z-]+)`/g, (_, name) => operation(name, "")],
  [/the option `([a-z-]+)`/g, (_, name) => `“${inWords(name)}”`],
  [/(?<=^|\s)`?--([a-z][a-z-]+)`?/g, (_, name) => `“${inWords(name)}”`],
];

/** @type {(name: string, values: string) => string} */
const operation = (name, values) => `“Operations → ${inWords(name)}”${values && ` (\`${values}\`)`}`;

/**
 * A message of the library, in the studio's terms, and with what it quotes in backticks set as code.
 * @param {string} text
 */
export function prose(text) {
  const reworded = STUDIO_TERMS.reduce((own, [pattern, replace]) => own.replace(pattern, replace), text);
  return reworded.split(/`([^`]*)`/).map((part, index) => (index % 2 ? h("code", null, part) : part));
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} name Such as `drop-zone` or `isDropZone`. */
export function inWords(name) {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[-_.]/g, " ")
    .toLowerCase();
  return (words.charAt(0).toUpperCase() + words.slice(1)).replace(/\brom\b/, "ROM");
}

/**
 * Whether a text has each of the typed words.
 * @param {string} text
 * @param {string} typed
 */
export function matches(text, typed) {
  const lower = text.toLowerCase();
  return typed
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}
