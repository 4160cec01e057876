/**
 * Makes an element. A string is always text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} selector Of an element that page.html has. */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * A button that the page treats as a typed command.
 * @param {string} label
 * @param {string} command
 */
export function commandButton(label, command) {
  const button = element("button", { type: "button" }, label);
  button.dataset.command = command;
  return button;
}
