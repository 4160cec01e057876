/** @import { Shortcut } from "../lib/types.js" */
import { dialog } from "../lib/dialog.js";
import { h, isTextual } from "../lib/dom.js";

/** Those that work in a text field too; the rest of the keyboard is the field's. */
const EVERYWHERE = ["Ctrl+S", "Ctrl+Shift+S", "Ctrl+P", "F8", "Shift+F8"];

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
    if ((isTyping && !EVERYWHERE.includes(chord)) || isPressing) return;
    if (current().some(({ keys, run }) => keys.includes(chord) && run(event) !== false)) event.preventDefault();
  };
  document.addEventListener("keydown", pressed, { capture: true });
}

/** @param {Record<string, Pick<Shortcut, "keys" | "label">[]>} groups */
export function showShortcuts(groups) {
  /** @param {Pick<Shortcut, "keys" | "label">} shortcut */
  const line = ({ keys, label }) => {
    const names = new Set(
      keys.map((key) => (keys.length >= ARROWS.length ? key.replace(/Arrow\w+/, "Arrows") : key.replace("Arrow", ""))),
    );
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
  dialog("Keyboard", h("div", "content shortcuts", lists));
}
