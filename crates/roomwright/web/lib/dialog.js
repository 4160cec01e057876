/** @import { Child } from "./dom.js" */
import { button, labelled, offering, select } from "./controls.js";
import { h } from "./dom.js";

/**
 * Shows a dialog, which leaves the page once it is closed.
 * @param {string} title
 * @param {Child[]} content
 */
export function dialog(title, ...content) {
  const close = button("Close", () => box.close(), { icon: "close", bare: true });
  /** @type {HTMLDialogElement} */
  const box = h(
    "dialog",
    { ariaLabel: title, onclose: () => box.remove() },
    h("header", null, h("h2", null, title), close),
    ...content,
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/** @typedef {{ label: string, value?: string, choices?: [string, string][], offers?: string[] }} Question */

/**
 * Asks for some texts. There are none if the user thinks better of it.
 * @param {string} title
 * @param {Question[]} questions
 * @returns {Promise<string[]>}
 */
export function ask(title, ...questions) {
  const boxes = questions.map(({ label, value = "", choices }) =>
    choices
      ? select(label, choices, value || choices[0][0], () => {})
      : h("input", { ariaLabel: label, value, required: true }),
  );
  const rows = boxes.map((box, index) => labelled(questions[index].label, offering(box, questions[index].offers)));
  const footer = h(
    "footer",
    null,
    button("Cancel", () => box.close()),
    h("button", { className: "button primary", value: "ok" }, "OK"),
  );
  /** @type {HTMLDialogElement} */
  const box = dialog(title, h("form", { method: "dialog" }, h("div", "content", rows), footer));
  boxes[0].focus();
  if (boxes[0] instanceof HTMLInputElement) boxes[0].select();
  return new Promise((resolve) => {
    box.addEventListener("close", () => resolve(box.returnValue === "ok" ? boxes.map(({ value }) => value) : []));
  });
}
