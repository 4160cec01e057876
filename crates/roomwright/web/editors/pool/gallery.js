/** @import { Finding, Listing, Row } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
import { Latest, call } from "../../lib/api.js";
import {
  actions,
  button,
  group,
  heading,
  hint,
  labelled,
  matches,
  search,
  section,
  select,
  spacer,
  tick,
} from "../../lib/controls.js";
import { ask } from "../../lib/dialog.js";
import { count, fill, h, prose } from "../../lib/dom.js";
import { ARROWS, stepOf } from "../../shell/keyboard.js";
import { messageOf } from "../../shell/notices.js";
import { crop, image } from "./pictures.js";

/** A room with its badges and arrows. */
const THUMBNAIL = { x: -20, y: -26, width: 552, height: 144 };
const FILTERS = {
  Palace: "palaceNumber",
  Role: "role",
  Group: "group",
  Author: "author",
  Tag: "tags",
  Holds: "holds",
  Requires: "requires",
};
const EXITS = ["left", "right", "up", "down", "drop"];

/** @typedef {{ row: Row, element: HTMLElement, picture: HTMLImageElement, badge: HTMLElement, text: string }} Card */

/** Every room of a pool as a card. A picture is fetched once its card nears the screen. */
export class Gallery {
  #studio;
  #path;
  #open;
  #search = search(
    "Search, or pages<4",
    () => this.#searchAnew(),
    () => this.#searchAnew().then(() => this.#shown[0]?.element.focus()),
  );
  #count = h("small");
  toolbar = h(
    "div",
    "slot",
    this.#search,
    this.#count,
    spacer(),
    button("Add room", () => this.#add(), { icon: "plus" }),
  );
  view = h("div", "gallery scrolls");
  inspector = h("div", "scrolls");
  /** @type {Card[]} */
  #cards = [];
  /** @type {Map<string, string>} */
  #chosen = new Map();
  /** @type {Set<string>} */
  #exits = new Set();
  #onlyFaulty = false;
  /** @type {Finding[]} */
  #findings = [];
  /** The rooms that meet the conditions in the search; null without any. @type {Set<number> | null} */
  #meeting = null;
  #searching = new Latest();
  #nearing = new IntersectionObserver((entries) => this.#paint(entries), { root: this.view, rootMargin: "400px" });

  shortcuts = [
    { keys: ["/"], label: "Search", run: () => this.#search.select() },
    { keys: ARROWS, label: "Go from room to room", run: (/** @type {KeyboardEvent} */ event) => this.#walk(event) },
  ];

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   * @param {(index: number) => unknown} open
   */
  constructor(studio, { path }, open) {
    this.#studio = studio;
    this.#path = path;
    this.#open = open;
  }

  async refresh() {
    const old = this.#cards;
    const isSame = (/** @type {Row} */ row) => JSON.stringify(old[row.pool_index]?.row) === JSON.stringify(row);
    this.#cards = (await this.#studio.list()).map((row) => (isSame(row) ? old[row.pool_index] : this.#card(row)));
    fill(
      this.view,
      this.#cards.map(({ element }) => element),
    );
    this.view.querySelector(".last")?.scrollIntoView({ block: "center" });
    this.#renderFilters();
    this.mark(this.#findings);
    await this.#searchAnew();
  }

  /** @param {Row} row */
  #card(row) {
    const [picture, badge] = [h("img", { alt: "" }), h("span", { hidden: true })];
    const name = row.name || `Room ${row.pool_index}`;
    const onclick = () => {
      this.#cards.forEach((card) => card.element.classList.toggle("last", card.element === element));
      this.#open(row.pool_index);
    };
    const properties = {
      className: `card ${row.enabled ? "" : "off"}`,
      ariaLabel: name,
      title: `${name}\n${row.author}`,
      onclick,
    };
    const element = h(
      "button",
      properties,
      picture,
      h("div", null, h("small", null, row.pool_index), h("b", null, name), badge),
    );
    element.dataset.index = row.pool_index;
    this.#nearing.observe(element);
    return {
      row,
      element,
      picture,
      badge,
      text: [name, row.author, row.group, row.role, row.requires, row.tags, row.holds].join(" "),
    };
  }

  /** @param {IntersectionObserverEntry[]} entries */
  async #paint(entries) {
    const near = entries
      .filter(({ isIntersecting }) => isIntersecting)
      .map(({ target }) => /** @type {HTMLElement} */ (target));
    if (near.length === 0) return;
    near.forEach((element) => this.#nearing.unobserve(element));
    /** @type {(string | null)[]} */
    const markups = await call("thumbnails", {
      path: this.#path,
      rooms: near.map(({ dataset }) => Number(dataset.index)),
    });
    markups.forEach(
      (markup, at) =>
        markup &&
        image(
          crop(markup, () => THUMBNAIL),
          near[at].querySelector("img") ?? undefined,
        ),
    );
  }

  /** @param {Finding[]} findings The most severe first. */
  mark(findings) {
    this.#findings = findings;
    if (!this.view.isConnected) return;
    const byRoom = Map.groupBy(findings, (finding) => finding.pool_index);
    for (const { row, badge } of this.#cards) {
      const own = byRoom.get(row.pool_index);
      Object.assign(badge, {
        hidden: !own,
        className: `badge ${own?.[0].severity}`,
        textContent: own?.length,
        title: own?.[0].message,
      });
    }
    this.#narrow();
  }

  get #typed() {
    const words = this.#search.value.split(/\s+/);
    const conditions = words.filter((word) => /^\w+(!=|<=?|>=?|=|~)[^=]/.test(word));
    return { conditions, text: words.filter((word) => !/[=<>~]/.test(word)).join(" ") };
  }

  async #searchAnew() {
    const { conditions } = this.#typed;
    try {
      await this.#searching.take(
        conditions.length > 0 ? this.#studio.list(conditions) : Promise.resolve(null),
        (rows) => {
          this.#meeting = rows && new Set(rows.map((row) => row.pool_index));
          this.#narrow();
        },
      );
    } catch (error) {
      fill(this.#count, prose(messageOf(error)));
    }
  }

  #narrow() {
    const { text: typed } = this.#typed;
    for (const { row, element, text, badge } of this.#cards) {
      element.hidden = !(
        matches(text, typed) &&
        (this.#meeting?.has(row.pool_index) ?? true) &&
        [...this.#chosen].every(([name, value]) => value === "" || valuesOf(row, name).includes(value)) &&
        [...this.#exits].every((exit) => row.exits.includes(exit)) &&
        !(this.#onlyFaulty && badge.hidden)
      );
    }
    const [shown, all] = [this.#shown.length, count(this.#cards.length, "room")];
    this.#count.textContent = shown === this.#cards.length ? all : `${shown} of ${all}`;
  }

  get #shown() {
    return this.#cards.filter(({ element }) => !element.hidden);
  }

  #renderFilters() {
    /** @param {() => unknown} change */
    const refilter = (change) => {
      change();
      this.#renderFilters();
      this.#narrow();
    };
    const filters = Object.entries(FILTERS).map(([label, name]) => {
      const tallies = Map.groupBy(
        this.#cards.flatMap(({ row }) => valuesOf(row, name)),
        String,
      );
      /** @type {[string, string][]} */
      const choices = [...tallies.keys()].sort().map((value) => [value, `${value} (${tallies.get(value)?.length})`]);
      return labelled(
        label,
        select(label, [["", "All"], ...choices], this.#chosen.get(name) ?? "", (value) =>
          refilter(() => this.#chosen.set(name, value)),
        ),
      );
    });
    const exits = EXITS.map((exit) =>
      button(exit, () => refilter(() => this.#exits.delete(exit) || this.#exits.add(exit)), {
        pressed: this.#exits.has(exit),
      }),
    );
    const clear = () => refilter(() => ([this.#chosen, this.#exits, this.#onlyFaulty] = [new Map(), new Set(), false]));
    fill(
      this.inspector,
      heading("Rooms", `${this.#cards.filter(({ row }) => row.enabled).length} of ${this.#cards.length} enabled`),
      section("Filters", [
        filters,
        hint("With these exits"),
        group("Exits", exits),
        tick("Only rooms with findings", this.#onlyFaulty, (on) => refilter(() => (this.#onlyFaulty = on))),
        actions(button("Clear filters", clear)),
      ]),
    );
  }

  /** @param {KeyboardEvent} event */
  #walk(event) {
    const { x, y } = stepOf(event);
    const columns = getComputedStyle(this.view).gridTemplateColumns.split(" ").length;
    const at = this.#shown.findIndex(({ element }) => element === document.activeElement);
    this.#shown[at < 0 ? 0 : at + x + y * columns]?.element.focus();
  }

  async #add() {
    /** @type {[string, string][]} */
    const choices = [
      ["", "Palaces 1 to 6"],
      ["7", "Great Palace"],
    ];
    const [name, palace] = await ask("Add a room", { label: "Name" }, { label: "For", choices });
    if (
      name &&
      (await this.#studio.change(`Add ${name}`, [
        { edit: { pool: { operation: "add-room", name, palace: Number(palace) || null } } },
      ]))
    ) {
      await this.#open(this.#cards.findLastIndex(({ row }) => row.name === name));
    }
  }
}

/**
 * @param {Row} row
 * @param {string} name
 */
function valuesOf(row, name) {
  return [row[name] ?? "any of 1 to 6"].flat().map((value) => String(value) || "none");
}
