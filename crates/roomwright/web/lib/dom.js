/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */

/** @param {Child[]} children */
function nodes(children) {
  const present = children.flat(2).filter((child) => child !== false && child !== null && child !== undefined);
  return present.map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Makes an element. Text is always text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "style">> | string | null} [properties] A string is its classes.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...nodes(children));
  return element;
}

/**
 * Makes an element of a picture.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...nodes(children));
  return element;
}

/** @param {string} markup A picture that the server drew. */
export function parseSvg(markup) {
  return /** @type {SVGSVGElement} */ (new DOMParser().parseFromString(markup, "image/svg+xml").querySelector("svg"));
}

let isFilling = false;

/** Taking a field out of the page commits it, which is not the user's doing. */
export function isBeingReplaced() {
  return isFilling;
}

/**
 * Gives a panel new content, and keeps its scrolling, its open sections, the focus and what is being typed.
 * @param {HTMLElement} panel
 * @param {Child[]} children
 */
export function fill(panel, ...children) {
  const focused = panel.contains(document.activeElement) ? /** @type {HTMLElement} */ (document.activeElement) : null;
  const sections = new Map([...panel.querySelectorAll("details")].map((one) => [one.dataset.name, one.open]));
  isFilling = true;
  panel.replaceChildren(...nodes(children));
  isFilling = false;
  for (const one of panel.querySelectorAll("details")) one.open = sections.get(one.dataset.name) ?? one.open;
  const twin =
    focused?.ariaLabel && panel.querySelector(`${focused.localName}[aria-label="${CSS.escape(focused.ariaLabel)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  if (isTextual(focused) && isTextual(twin)) {
    if (focused.value !== focused.defaultValue) twin.value = focused.value;
    if (focused.selectionStart !== null) twin.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}

/**
 * Whether typing goes into it.
 * @param {unknown} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isTextual(element) {
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && element.type !== "checkbox");
}

/**
 * A message of the library, with what it quotes in backticks set as code.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? h("code", null, part) : part));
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
  return words.charAt(0).toUpperCase() + words.slice(1);
}
