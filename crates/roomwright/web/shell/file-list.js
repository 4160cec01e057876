/** @import { Choice } from "../lib/controls.js" */
/** @import { Listing } from "../lib/types.js" */
/** @import { Studio } from "./studio.js" */
import { button, hint, labelled, field, moveInList, search, select } from "../lib/controls.js";
import { formDialog } from "../lib/dialog.js";
import { h, memo } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { matches } from "../lib/text.js";

/** @type {[kind: string, title: string][]} */
const KINDS = [
  ["pool", "Zelda II pools"],
  ["palaces", "Palace sets"],
  ["minimap", "Minimaps"],
  ["adventure", "Adventures"],
  ["stage", "Skyward Sword stages"],
];

/** @type {Choice[]} */
const STARTS = [
  ["pool", "A Zelda II pool"],
  ["minimap", "A dungeon's minimap"],
  ["adventure", "An adventure, from an example"],
  ["empty-adventure", "An adventure, from nothing"],
  ["stage", "Skyward Sword stages"],
];

/** The folder's documents, by kind. */
export class FileList {
  #studio;
  #typed = "";

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  get #found() {
    const found = this.#studio.state.documents.filter(({ path, title }) =>
      matches(`${path} ${title ?? ""}`, this.#typed),
    );
    return KINDS.flatMap(([kind]) => found.filter((listing) => listing.kind === kind));
  }

  /** @param {string} typed */
  #narrow(typed) {
    this.#typed = typed;
    this.#studio.update();
  }

  #openFirst() {
    const [first] = this.#found;
    this.#narrow("");
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    return first && this.#studio.go({ doc: first.path });
  }

  render() {
    const { state, document } = this.#studio;
    const finder = search(
      "Find a file",
      this.#typed,
      (typed) => this.#narrow(typed),
      () => this.#openFirst(),
    );
    return h(
      "nav",
      { class: "files", "aria-label": "Files" },
      h(
        "div",
        "bar",
        finder,
        button("New…", () => this.#create(), { icon: "plus", bare: true }),
      ),
      h(
        "div",
        { class: "scrolls", onKeyDown: moveInList(".item") },
        memo("files", [state, document, this.#typed], () => this.#groups()),
      ),
    );
  }

  #groups() {
    const found = this.#found;
    const stop = found.find(({ path }) => path === this.#studio.document?.path) ?? found[0];
    const groups = KINDS.map(([kind, title]) => {
      const own = found.filter((listing) => listing.kind === kind);
      const byName = Map.groupBy(own, ({ name }) => name);
      const lines = own.map((listing) => this.#line(listing, byName.get(listing.name)?.length !== 1, listing === stop));
      return own.length > 0 && h("section", { key: kind }, h("h3", null, title), lines);
    });
    return found.length > 0 ? groups : hint("Nothing here.");
  }

  /**
   * @param {Listing} listing
   * @param {boolean} isAmbiguous
   * @param {boolean} isTabStop
   */
  #line({ path, name, title, kind, unsaved }, isAmbiguous, isTabStop) {
    const names = {
      title: `${path}\n${title ?? ""}`.trim(),
      "aria-label": path,
      "aria-current": path === this.#studio.document?.path,
    };
    return h(
      "button",
      {
        key: path,
        class: "item",
        tabIndex: isTabStop ? 0 : -1,
        onClick: () => void this.#studio.go({ doc: path }),
        ...names,
      },
      icon(kind),
      h("span", null, name),
      h("small", null, isAmbiguous ? path.slice(0, -name.length - 1) : title),
      unsaved && h("i", { class: "unsaved", title: "Not saved" }),
    );
  }

  /**
   * Each project gets a folder of its own, also where letter case does not count.
   * @param {string} kind
   */
  #freeFolder(kind) {
    const taken = new Set(this.#studio.state.documents.map(({ path }) => path.split("/")[0].toLowerCase()));
    const stem = `new-${kind.replace("empty-", "")}`;
    for (let number = 1; ; number++) {
      const name = number === 1 ? stem : `${stem}-${number}`;
      if (!taken.has(name)) return name;
    }
  }

  #create() {
    const studio = this.#studio;
    let [kind, typed] = ["pool", ""];
    const folder = () => typed.trim() || this.#freeFolder(kind);
    /** @param {() => void} update */
    const draw = (update) => [
      labelled(
        "Kind",
        select("Kind", STARTS, kind, (chosen) => ((kind = chosen), update())),
      ),
      field("Folder", folder(), (text) => ((typed = text), update())),
    ];
    formDialog("Start a project", draw, async () => {
      const known = new Set(studio.state.documents.map(({ path }) => path));
      if (!(await studio.change(`Create ${folder()}`, [{ new: kind }], { path: folder() }))) return false;
      const made = studio.state.documents.find(({ path }) => !known.has(path));
      if (made) await studio.go({ doc: made.path });
    });
  }
}
