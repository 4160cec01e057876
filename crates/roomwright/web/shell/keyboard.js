/** @import { Shortcut } from "../lib/types.js" */
import { dialog } from "../lib/dialog.js";
import { h, isTextual } from "../lib/dom.js";
import { commitTyping } from "../lib/editable.js";

/** Those that work in a text field too; the rest of the keyboard is the field's. */
const EVERYWHERE = ["Ctrl+S", "Ctrl+Shift+S", "Ctrl+P", "F6", "Shift+F6", "F8", "Shift+F8"];

export const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/**
 * The columns and rows that an arrow key goes.
 * @param {KeyboardEvent} event
 */
export function stepOf({ key }) {
  return {
    x: Number(key === "ArrowRight") - Number(key === "ArrowLeft"),
    y: Number(key === "ArrowDown") - Number(key === "ArrowUp"),
  };
}

/** @param {KeyboardEvent} event */
function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const isSign = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  const parts = [
    (ctrlKey || metaKey) && "Ctrl",
    altKey && "Alt",
    shiftKey && !isSign && "Shift",
    key.length === 1 ? key.toUpperCase() : key,
  ];
  return parts.filter(Boolean).join("+");
}

/**
 * Runs the first shortcut that a key means. One that returns false leaves the key to the picture or the browser.
 * @param {() => Shortcut[]} current
 */
export function listen(current) {
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    if (event.defaultPrevented || !event.key || document.querySelector("dialog[open]")) return;
    const [chord, { target }] = [chordOf(event), event];
    const isTyping = isTextual(target) || (target instanceof HTMLSelectElement && !chord.startsWith("Ctrl"));
    const isPressing = chord === "Enter" && target instanceof Element && target.matches("button, summary");
    const isInList = target instanceof Element && !!target.closest(".list, .files") && ARROWS.includes(event.key);
    if ((isTyping && !EVERYWHERE.includes(chord)) || isPressing || isInList) return;
    if (isTyping) commitTyping();
    if (current().some(({ keys, run }) => keys.includes(chord) && run(event) !== false)) event.preventDefault();
  };
  document.addEventListener("keydown", pressed, { capture: true });
}

/** @param {Record<string, Pick<Shortcut, "keys" | "label">[]>} groups */
export function showShortcuts(groups) {
  /** @param {Pick<Shortcut, "keys" | "label">} shortcut */
  const line = ({ keys, label }) => {
    const short = keys.map((key) => key.replace(/Arrow([A-Z]\w+)/, keys.length >= ARROWS.length ? "Arrows" : "$1"));
    const names = new Set(short);
    return h(
      "li",
      null,
      h("span", null, label),
      [...names].map((name) => h("kbd", null, name)),
    );
  };
  const present = Object.entries(groups).filter(([, shortcuts]) => shortcuts.length > 0);
  const lists = present.map(([title, shortcuts]) =>
    h("section", null, h("h3", null, title), h("ul", null, shortcuts.map(line))),
  );
  dialog("Keyboard", () => h("div", "content shortcuts", lists));
}

/**
 * Moves the focus to the next or the previous panel.
 * @param {number} by
 */
export function focusPanel(by) {
  const panels = [...document.querySelectorAll(".files, main > .bar, .stage, .findings, .inspector")];
  const at = panels.findIndex((panel) => panel.contains(document.activeElement));
  const stops = panels.map((panel) =>
    panel.querySelector(":is(button, input, select, summary, .frame):not(:disabled)"),
  );
  for (let step = 1; step <= panels.length; step++) {
    const stop = stops.at((at + step * by) % panels.length);
    if (stop instanceof HTMLElement && stop.checkVisibility()) return stop.focus();
  }
}
