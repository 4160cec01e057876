/** @import { Finding, Listing, Page } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
import { button, group } from "../../lib/controls.js";
import { keyed } from "../../lib/dom.js";
import { recall } from "../../lib/place.js";
import { PalaceView } from "../palaces/view.js";
import { Gallery } from "./gallery.js";
import { RoomEditor } from "./room.js";
import { Statistics } from "./statistics.js";

const TABS = { gallery: "Rooms", room: "Editor", palaces: "Palaces", statistics: "Statistics" };
/** @typedef {keyof typeof TABS} Tab */
const TAB_NAMES = /** @type {Tab[]} */ (Object.keys(TABS));

/** A Zelda II pool, on four pages. */
export class PoolEditor {
  #studio;
  #pages;
  #room;

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   */
  constructor(studio, listing) {
    this.#studio = studio;
    const open = (/** @type {number} */ room) => this.#show("room", { room });
    this.#room = new RoomEditor(studio, listing, open);
    /** @type {Record<Tab, Page>} */
    this.#pages = {
      gallery: new Gallery(studio, listing, open),
      room: this.#room,
      palaces: new PalaceView(studio, listing, open),
      statistics: new Statistics(studio, listing, open),
    };
  }

  get #tab() {
    return TAB_NAMES.find((tab) => tab === recall("view")) ?? "gallery";
  }

  get shortcuts() {
    const tabs = TAB_NAMES.map((tab, at) => ({
      keys: [`Alt+${at + 1}`],
      label: TABS[tab],
      run: () => this.#show(tab),
    }));
    return [...this.#pages[this.#tab].shortcuts, ...tabs];
  }

  /**
   * @param {Tab} view
   * @param {{ room?: number }} [place]
   */
  #show(view, place = {}) {
    return this.#studio.turnTo({ view, ...place }, { push: true });
  }

  refresh() {
    return this.#pages[this.#tab].refresh();
  }

  render() {
    const tab = this.#tab;
    const { toolbar, view, inspector } = this.#pages[tab].render();
    const tabs = TAB_NAMES.map((name) => button(TABS[name], () => this.#show(name), { pressed: name === tab }));
    return {
      toolbar: [group("Pages", tabs), keyed(tab, toolbar)],
      view: keyed(tab, view),
      inspector: keyed(tab, inspector),
    };
  }

  paint() {
    this.#pages[this.#tab].paint?.();
  }

  dispose() {
    Object.values(this.#pages).forEach((page) => page.dispose());
  }

  /** @param {Finding} finding */
  isInView({ pool_index }) {
    return this.#tab !== "room" || pool_index === undefined || pool_index === this.#room.index;
  }

  /** @param {Finding} finding */
  async reveal({ pool_index, x, y }) {
    if (pool_index === undefined) return false;
    await this.#show("room", { room: pool_index });
    if (x !== undefined) this.#room.pointAt({ x, y: y ?? 0 });
    return true;
  }
}
