/** @import { PlanEntry } from "schemas/studio-answers" */
/** @import { Line } from "../../lib/controls.js" */
/** @import { StageEditor } from "./editor.js" */
import { button, group, list, search } from "../../lib/controls.js";
import { h, keyed } from "../../lib/dom.js";
import { matches } from "../../lib/text.js";

export const SEARCH = "Find an object";

/** @type {Record<string, (row: PlanEntry) => boolean>} */
const SHELVES = {
  Objects: ({ id }) => id !== null,
  Exits: ({ section, marker }) => section === "SCEN" || marker === "entrance",
  Flags: () => false,
  Other: ({ id, section, marker }) => id === null && section !== "SCEN" && marker !== "entrance",
};

/** @param {PlanEntry} row */
export const idOf = ({ id }) => (id === null ? "" : `0x${id.toString(16).toUpperCase().padStart(4, "0")}`);

/** A stage's entries and flags, to search and to choose from. */
export class EntryList {
  #editor;
  #shelf = "Objects";
  #typed = "";

  /** @param {StageEditor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /**
   * @param {string} typed
   * @param {string} [shelf]
   */
  #narrow(typed, shelf = this.#shelf) {
    [this.#typed, this.#shelf] = [typed, shelf];
    if (this.#editor.flag) void this.#editor.showFlag(null);
    this.#editor.studio.update();
  }

  render() {
    const [{ flag }, typed] = [this.#editor, this.#typed.trim()];
    const [label, lines] = flag
      ? [`Uses of ${flag}`, this.#users()]
      : typed
        ? ["Found", this.#found(typed)]
        : [this.#shelf, this.#shelved()];
    const shelves = Object.keys(SHELVES).map((shelf) =>
      button(shelf, () => this.#narrow("", shelf), { look: "small", pressed: shelf === label }),
    );
    const takeFirst = () => (lines[0]?.open(), this.#editor.surface.canvas.frame.focus());
    const bar = h(
      "div",
      "bar",
      search(SEARCH, this.#typed, (text) => this.#narrow(text), takeFirst),
      group("Lists", shelves),
      h("small", null, lines.length),
    );
    return h("div", "entries", bar, flag && h("p", "caption", label), keyed(label, list(label, lines)));
  }

  /** @param {string} typed */
  #found(typed) {
    const titles = new Map(this.#editor.names.stages.map(({ value, label }) => [value, label]));
    /** @param {PlanEntry} row */
    const textOf = (row) =>
      [
        row.label,
        row.section,
        idOf(row),
        row.id,
        row.description,
        row.flags,
        titles.get(row.label.match(/→ (\w+)/)?.[1] ?? ""),
      ].join(" ");
    const isNamed = (/** @type {Line} */ { text }) => Number(text.toLowerCase().startsWith(typed.toLowerCase()));
    const lines = this.#lines((row) => !["OBJN", "ARCN"].includes(row.section) && matches(textOf(row), typed));
    return lines.sort((one, other) => isNamed(other) - isNamed(one));
  }

  /** @returns {Line[]} */
  #shelved() {
    const editor = this.#editor;
    if (this.#shelf !== "Flags") return this.#lines((row) => editor.isShown(row) && SHELVES[this.#shelf](row));
    const flags = [
      ...Map.groupBy(
        editor.entries.flatMap(({ row }) => row.flags),
        String,
      ),
    ];
    flags.sort(([one], [other]) => one.localeCompare(other, "en", { numeric: true }));
    return flags.map(([flag]) => ({ key: flag, text: flag, open: () => editor.showFlag(flag) }));
  }

  /**
   * @param {(row: PlanEntry) => boolean} test
   * @returns {Line[]}
   */
  #lines(test) {
    const editor = this.#editor;
    return editor.entries
      .filter(({ row }) => test(row))
      .map((entry) => {
        const { label, room, layer, flags } = entry.row;
        const aside = [room !== null && `room ${room}`, layer !== null && `layer ${layer}`, ...flags]
          .filter(Boolean)
          .join(", ");
        return {
          key: entry.id,
          text: `${label} ${idOf(entry.row)}`.trim(),
          aside,
          open: () => editor.select(entry),
          isCurrent: entry === editor.selected,
        };
      });
  }

  /** @returns {Line[]} */
  #users() {
    const editor = this.#editor;
    return editor.users.map(({ stage, key, title, access }, at) => ({
      key: at,
      text: title,
      aside: access,
      open: () => key && editor.visit(stage, key),
    }));
  }
}
