/** @import { Shortcut } from "../lib/types.js" */
/** @import { Studio } from "./studio.js" */
import { frontPage } from "../lib/connection.js";
import { button, focusSearch, spacer } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/text.js";
import { showChanges } from "./changes.js";
import { focusPanel, showShortcuts } from "./keyboard.js";
import { switchTheme } from "./theme.js";

/** Those of pan-zoom.js. */
const PICTURE_KEYS = [
  { keys: ["+", "-", "Wheel"], label: "Zoom" },
  { keys: ["0"], label: "Show all" },
  { keys: ["Arrows", "Drag", "Middle button"], label: "Pan" },
];

/** What works whatever is open, as buttons and as keys. No button is disabled: pressing one may commit a field first. */
export class TopBar {
  #studio;

  /** @type {Shortcut[]} */
  shortcuts = [
    { keys: ["Ctrl+S"], label: "Save", run: () => this.#studio.save() },
    { keys: ["Ctrl+Shift+S"], label: "See what Save will change", run: () => showChanges(this.#studio) },
    { keys: ["Ctrl+Z"], label: "Undo", run: () => this.#studio.step("undo") },
    { keys: ["Ctrl+Y", "Ctrl+Shift+Z"], label: "Redo", run: () => this.#studio.step("redo") },
    { keys: ["Ctrl+P"], label: "Find a file", run: () => this.#findFile() },
    { keys: ["Ctrl+B"], label: "Show or hide the files", run: () => this.#foldFiles() },
    { keys: ["F6", "Shift+F6"], label: "Next or previous panel", run: ({ shiftKey }) => focusPanel(shiftKey ? -1 : 1) },
    { keys: ["F8"], label: "Next finding", run: () => this.#studio.findings.step(1) },
    { keys: ["Shift+F8"], label: "Previous finding", run: () => this.#studio.findings.step(-1) },
    { keys: ["Shift+T"], label: "Light or dark", run: switchTheme },
    { keys: ["?"], label: "This list", run: () => this.#showKeys() },
  ];

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  #foldFiles() {
    document.body.classList.toggle("without-files");
  }

  #findFile() {
    document.body.classList.remove("without-files");
    focusSearch("Find a file");
  }

  #showKeys() {
    showShortcuts({
      Everywhere: this.shortcuts,
      "This editor": this.#studio.editor?.shortcuts ?? [],
      Picture: PICTURE_KEYS,
    });
  }

  render() {
    const studio = this.#studio;
    const { folder, name, unsaved } = studio.state;
    const steps = /** @type {const} */ (["undo", "redo"]).map((way) => {
      const [label, step] = [way === "undo" ? "Undo" : "Redo", studio.state[way]];
      return button(label, () => studio.step(way), {
        icon: way,
        bare: true,
        look: step ? "" : "idle",
        hint: step ? `${label}: ${step.label}` : label,
      });
    });
    const path = studio.document?.path ?? ".";
    const isSaved = unsaved.length === 0;
    document.title = `${isSaved ? "" : "• "}${studio.document?.name ?? name} – Roomwright`;
    return h(
      "header",
      "top",
      button("Show or hide the files", () => this.#foldFiles(), { icon: "sidebar", bare: true }),
      h("img", { src: new URL("../icon.svg", import.meta.url).href, alt: "", width: 20, height: 20 }),
      h("h1", null, frontPage ? h("a", { href: frontPage }, "Roomwright") : "Roomwright"),
      h("p", { class: "crumbs", title: folder }, name, path !== "." && h("b", null, path)),
      spacer(),
      steps,
      button(isSaved ? "All saved" : count(unsaved.length, "changed file"), () => showChanges(studio), {
        look: "quiet status",
        hint: "See what Save will change",
      }),
      button("Save", () => studio.save(), { look: isSaved ? "primary idle" : "primary", hint: "Ctrl+S" }),
      button("Light or dark", switchTheme, { icon: "theme", bare: true }),
      button("Keyboard", () => this.#showKeys(), { icon: "keyboard", bare: true }),
    );
  }
}
