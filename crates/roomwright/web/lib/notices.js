import { button } from "./controls.js";
import { h, render } from "./dom.js";
import { icon } from "./icons.js";
import { messageOf, prose } from "./text.js";
import { Disconnected, Refused } from "./transport.js";

const notice = Object.assign(document.createElement("div"), { className: "notice", popover: "manual" });
document.body.append(notice);
let timer = 0;
/** @type {((message: string) => unknown) | null} */
let listener = null;

/**
 * Says something for a while, in place of the last notice.
 * @param {string} text
 * @param {"check" | "note" | "warning" | "error"} [kind]
 * @param {{ stays?: boolean, action?: [label: string, act: () => unknown] }} [options]
 */
export function tell(text, kind = "note", { stays = false, action } = {}) {
  const hide = () => notice.hidePopover();
  const offered = action && button(action[0], () => (hide(), action[1]()), { look: "small accented" });
  notice.role = kind === "error" ? "alert" : "status";
  render(
    [icon(kind), h("p", null, prose(text)), offered, button("Dismiss", hide, { icon: "close", bare: true })],
    notice,
  );
  // Shown anew, it comes above a dialog that has opened since.
  hide();
  notice.showPopover();
  clearTimeout(timer);
  if (!stays) timer = setTimeout(hide, ((action ? 10 : 3) + text.length / 15) * 1000);
}

/** @param {unknown} error */
export function complain(error) {
  if (listener) listener(messageOf(error));
  else tell(messageOf(error), "error", { stays: error instanceof Disconnected });
  // Anything but a refusal is a fault of the page, and belongs in the console too.
  if (error instanceof Error && ![Error, Refused, Disconnected].some((kind) => error.constructor === kind))
    reportError(error);
}

/**
 * Runs a task whose complaints go to a dialog instead of a notice.
 * @param {(message: string) => unknown} hear
 * @param {() => unknown} task
 */
export async function divertComplaints(hear, task) {
  listener = hear;
  try {
    return await task();
  } catch (error) {
    complain(error);
    return false;
  } finally {
    listener = null;
  }
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason);
});
