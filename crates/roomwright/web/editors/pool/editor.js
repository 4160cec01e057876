/** @import { Editor, Finding, Listing } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
import { button, group } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { recall, remember } from "../../lib/place.js";
import { GeneratorOptions } from "../palaces/options.js";
import { PalaceView } from "../palaces/view.js";
import { Gallery } from "./gallery.js";
import { RoomEditor } from "./room.js";
import { Statistics } from "./statistics.js";

/** @typedef {Omit<Editor, "reveal">} Page */

const TABS = { gallery: "Rooms", room: "Editor", palaces: "Palaces", statistics: "Statistics" };
/** @typedef {keyof typeof TABS} Tab */

/** A Zelda II pool, on four pages. */
export class PoolEditor {
  #studio;
  #tabs = h("div", "slot");
  #tools = h("div", "slot");
  toolbar = h("div", "bar", this.#tabs, this.#tools);
  view = h("div", "slot");
  inspector = h("div", "slot");
  #pages;
  #gallery;
  #room;

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   */
  constructor(studio, listing) {
    this.#studio = studio;
    const options = new GeneratorOptions();
    const open = (/** @type {number} */ room) => this.#show("room", { room });
    this.#gallery = new Gallery(studio, listing, open);
    this.#room = new RoomEditor(studio, open);
    /** @type {Record<Tab, Page>} */
    this.#pages = {
      gallery: this.#gallery,
      room: this.#room,
      palaces: new PalaceView(studio, listing, { options, openRoom: open }),
      statistics: new Statistics(listing, options),
    };
  }

  get #tab() {
    const tab = recall("view") ?? "";
    return /** @type {Tab} */ (Object.hasOwn(TABS, tab) ? tab : "gallery");
  }

  get shortcuts() {
    const tabs = Object.entries(TABS).map(([tab, label], index) => ({
      keys: [`Alt+${index + 1}`],
      label,
      run: () => this.#show(/** @type {Tab} */ (tab)),
    }));
    return [...this.#pages[this.#tab].shortcuts, ...tabs];
  }

  /**
   * @param {Tab} view
   * @param {{ room?: number }} [place]
   */
  async #show(view, place = {}) {
    remember({ view, ...place }, { push: true });
    await this.#studio.redraw();
  }

  async refresh() {
    const page = this.#pages[this.#tab];
    const tab = (/** @type {Tab} */ name) =>
      button(TABS[name], () => this.#show(name), { pressed: name === this.#tab });
    fill(this.#tabs, group("Pages", /** @type {Tab[]} */ (Object.keys(TABS)).map(tab)));
    if (this.view.firstChild !== page.view) {
      this.#tools.replaceChildren(page.toolbar);
      this.view.replaceChildren(page.view);
      this.inspector.replaceChildren(page.inspector);
    }
    await page.refresh();
  }

  /** @param {Finding[]} findings */
  checked(findings) {
    this.#gallery.mark(findings);
  }

  /** @param {Finding} finding */
  isInView(finding) {
    return this.#tab !== "room" || finding.pool_index === undefined || finding.pool_index === this.#room.index;
  }

  /** @param {Finding} finding */
  async reveal(finding) {
    if (finding.pool_index === undefined) return false;
    await this.#show("room", { room: finding.pool_index });
    if (finding.x !== undefined) this.#room.pointAt({ x: finding.x, y: finding.y ?? 0 });
    return true;
  }
}
