/** @import { Listing } from "../lib/types.js" */
/** @import { Studio } from "./studio.js" */
import { button, hint, matches, search } from "../lib/controls.js";
import { ask } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

/** @type {[kind: string, title: string][]} */
const KINDS = [
  ["pool", "Zelda II pools"],
  ["palaces", "Palace sets"],
  ["minimap", "Minimaps"],
  ["adventure", "Adventures"],
  ["stage", "Skyward Sword stages"],
];

/** The folder's documents, by kind. */
export class FileList {
  #studio;
  /** What the list shows, which most edits leave as it is. */
  #look = "";
  #list = h("div", "scrolls");
  finder = search(
    "Find a file",
    () => this.render(),
    () => this.#openFirst(),
  );
  element = h(
    "nav",
    { className: "files", ariaLabel: "Files" },
    h(
      "div",
      "bar",
      this.finder,
      button("New…", () => this.#create(), { icon: "plus", bare: true }),
    ),
    this.#list,
  );

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  #openFirst() {
    this.#list.querySelector("button")?.click();
    this.finder.value = "";
    this.finder.blur();
  }

  render() {
    const documents = this.#studio.state.documents.filter(({ path, name }) =>
      matches(`${path} ${name}`, this.finder.value),
    );
    const look = JSON.stringify([documents, this.#studio.document?.path]);
    if (look === this.#look) return;
    this.#look = look;
    const groups = KINDS.map(([kind, title]) => {
      const own = documents.filter((listing) => listing.kind === kind);
      return (
        own.length > 0 &&
        h(
          "section",
          null,
          h("h3", null, title),
          own.map((listing) => this.#line(listing, own)),
        )
      );
    });
    fill(this.#list, groups, documents.length === 0 && hint("Nothing here."));
  }

  /**
   * @param {Listing} listing
   * @param {Listing[]} others
   */
  #line({ path, name, kind, unsaved }, others) {
    const isAmbiguous = others.some((other) => other.name === name && other.path !== path);
    const ariaCurrent = String(path === this.#studio.document?.path);
    return h(
      "button",
      {
        className: "item",
        title: path,
        ariaLabel: path,
        ariaCurrent,
        onclick: () => void this.#studio.go({ doc: path }),
      },
      icon(kind),
      h("span", null, name),
      isAmbiguous && h("small", null, path.slice(0, -name.length - 1)),
      unsaved && h("i", { className: "unsaved", title: "Not saved" }),
    );
  }

  async #create() {
    const choices = KINDS.filter(([kind]) => kind !== "palaces");
    const [kind, folder] = await ask(
      "Start from an example",
      { label: "Kind", choices },
      { label: "Folder", value: "new" },
    );
    if (!kind) return;
    const known = new Set(this.#studio.state.documents.map(({ path }) => path));
    await this.#studio.change(`Create ${folder}`, [{ new: kind }], { path: folder });
    const made = this.#studio.state.documents.find(({ path }) => !known.has(path));
    if (made) await this.#studio.go({ doc: made.path });
  }
}
