import { Disconnected } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, prose } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

const notice = h("div", { className: "notice", popover: "manual" });
document.body.append(notice);
let timer = 0;

/**
 * Says something for a while, in place of the last notice.
 * @param {string} text
 * @param {"check" | "note" | "error"} [kind]
 * @param {number} [seconds]
 */
export function tell(text, kind = "note", seconds = 3 + text.length / 15) {
  const dismiss = button("Dismiss", () => notice.hidePopover(), { icon: "close", bare: true });
  notice.role = kind === "error" ? "alert" : "status";
  notice.replaceChildren(icon(kind), h("p", null, prose(text)), dismiss);
  // Shown anew, it comes above a dialog that has opened since.
  notice.hidePopover();
  notice.showPopover();
  clearTimeout(timer);
  if (Number.isFinite(seconds)) timer = setTimeout(() => notice.hidePopover(), seconds * 1000);
}

/** @param {unknown} error */
export function complain(error) {
  tell(messageOf(error), "error", error instanceof Disconnected ? Infinity : undefined);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

addEventListener("unhandledrejection", (event) => {
  complain(event.reason);
  // A refusal is a plain Error; anything else is a fault of the page, and belongs in the console too.
  if ([Error, Disconnected].includes(event.reason?.constructor)) event.preventDefault();
});
