/** @import { Choice } from "../../lib/controls.js" */
/** @import { Finding, Listing, Row, Shortcut } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
import { Latest } from "../../lib/api.js";
import {
  actions,
  button,
  focusSearch,
  group,
  heading,
  hint,
  labelled,
  panel,
  search,
  section,
  select,
  spacer,
  tick,
} from "../../lib/controls.js";
import { ask } from "../../lib/dialog.js";
import { h, memo } from "../../lib/dom.js";
import { recall, remember } from "../../lib/place.js";
import { count, matches, messageOf, prose } from "../../lib/text.js";
import { ARROWS, stepOf } from "../../shell/keyboard.js";
import { EXITS, nameOf } from "./rooms.js";
import { parseSearch } from "./search.js";
import { Thumbnails } from "./thumbnails.js";

/** @typedef {Row<"pool rooms">} Room */

const SEARCH = "Search, or pages<4";
/** @type {[label: string, field: keyof Room][]} */
const FILTERS = [
  ["Palace", "palaceNumber"],
  ["Role", "role"],
  ["Group", "group"],
  ["Author", "author"],
  ["Tag", "tags"],
  ["Holds", "holds"],
  ["Requires", "requires"],
];

/** Every room of a pool as a card. The search and the filters are conditions of `list`, and live in the address. */
export class Gallery {
  #studio;
  #path;
  #open;
  #thumbnails;
  /** @type {Room[]} */
  #rooms = [];
  /** The rooms that meet the conditions; null without any. @type {Set<number> | null} */
  #meeting = null;
  #refusal = "";
  #searching = new Latest();
  #isScrollDue = false;

  /** @type {Shortcut[]} */
  shortcuts = [
    { keys: ["/"], label: "Search", run: () => focusSearch(SEARCH) },
    { keys: ARROWS, label: "Go from room to room", run: walk },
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
    this.#thumbnails = new Thumbnails(path);
  }

  dispose() {
    this.#thumbnails.dispose();
  }

  async refresh() {
    [this.#rooms] = await Promise.all([this.#studio.list("pool rooms"), this.#narrow()]);
    this.#isScrollDue = true;
  }

  get #typed() {
    return recall("search") ?? "";
  }

  /** The filters, as conditions. */
  get #chosen() {
    return recall("filters")?.split("\n") ?? [];
  }

  /** @param {string[]} conditions */
  #choose(conditions) {
    return this.#change({ filters: conditions.join("\n") || null });
  }

  /** @param {Record<string, string | null>} place */
  #change(place) {
    remember(place);
    this.#studio.update();
    return this.#studio.watch(this.#narrow());
  }

  #narrow() {
    const conditions = [...parseSearch(this.#typed).conditions, ...this.#chosen];
    const answer = conditions.length > 0 ? this.#studio.list("pool rooms", conditions) : Promise.resolve(null);
    return this.#searching.take(answer.catch(messageOf), (rows) => {
      this.#refusal = typeof rows === "string" ? rows : "";
      this.#meeting = rows === null ? null : new Set(typeof rows === "string" ? [] : rows.map((row) => row.pool_index));
    });
  }

  render() {
    const [{ words }, findings, isFaultyOnly] = [
      parseSearch(this.#typed),
      this.#studio.findings.all,
      !!recall("faulty"),
    ];
    const byRoom = Map.groupBy(findings, (finding) => finding.pool_index);
    /** @param {Room} room */
    const isShown = (room) =>
      (this.#meeting?.has(room.pool_index) ?? true) &&
      (!isFaultyOnly || byRoom.has(room.pool_index)) &&
      (!words ||
        matches(
          [nameOf(room), room.author, room.group, room.role, room.requires, room.tags, room.holds].join(" "),
          words,
        ));
    const [shown, all] = [new Set(this.#rooms.filter(isShown)), count(this.#rooms.length, "room")];
    const finder = search(
      SEARCH,
      this.#typed,
      (typed) => this.#change({ search: typed || null }),
      () => shownCards()[0]?.focus(),
    );
    const cards = this.#rooms.map((room) => {
      const own = byRoom.get(room.pool_index);
      return memo(room.pool_index, [room, shown.has(room), own?.[0], own?.length], () =>
        this.#card(room, shown.has(room), own),
      );
    });
    return {
      toolbar: [
        finder,
        h("small", "tally", shown.size === this.#rooms.length ? all : `${shown.size} of ${all}`),
        spacer(),
        button("Add room", () => this.#add(), { icon: "plus" }),
      ],
      view: h("div", "gallery scrolls", this.#refusal && h("p", "refusal", prose(this.#refusal)), cards),
      inspector: memo("filters", [this.#rooms, recall("filters"), isFaultyOnly], () => this.#filters()),
    };
  }

  paint() {
    if (this.#isScrollDue)
      document.querySelector(`.card[data-index="${Number(recall("room"))}"]`)?.scrollIntoView({ block: "nearest" });
    this.#isScrollDue = false;
  }

  /**
   * @param {Room} room
   * @param {boolean} isShown
   * @param {Finding[]} [findings] The most severe first.
   */
  #card(room, isShown, findings) {
    const [name, index] = [nameOf(room), room.pool_index];
    const names = { "aria-label": name, title: `${name}\n${room.author}`, "data-index": index };
    const badge =
      findings && h("span", { class: `badge ${findings[0].severity}`, title: findings[0].message }, findings.length);
    return h(
      "button",
      {
        class: room.enabled ? "card" : "card off",
        hidden: !isShown,
        tabIndex: -1,
        onClick: () => void this.#open(index),
        ...names,
      },
      this.#thumbnails.image(room),
      h("div", null, h("small", null, index), h("b", null, name), badge),
    );
  }

  #filters() {
    const chosen = this.#chosen;
    const filters = FILTERS.map(([label, name]) => {
      const others = chosen.filter((condition) => !condition.startsWith(`${name}=`));
      const current = chosen.find((condition) => !others.includes(condition)) ?? "";
      const choose = (/** @type {string} */ condition) => this.#choose(condition ? [...others, condition] : others);
      return labelled(label, select(label, [["", "All"], ...choicesOf(this.#rooms, name)], current, choose));
    });
    const exits = EXITS.map((exit) => {
      const others = chosen.filter((condition) => condition !== `exits=${exit}`);
      const pressed = others.length < chosen.length;
      return button(exit, () => this.#choose(pressed ? others : [...others, `exits=${exit}`]), { pressed });
    });
    return panel(
      "filters",
      heading("Rooms", `${this.#rooms.filter(({ enabled }) => enabled).length} of ${this.#rooms.length} enabled`),
      section("Filters", [
        filters,
        hint("With these exits"),
        group("Exits", exits),
        tick("Only rooms with findings", !!recall("faulty"), (on) => this.#change({ faulty: on ? "yes" : null })),
        actions(button("Clear filters", () => this.#change({ filters: null, faulty: null, search: null }))),
      ]),
    );
  }

  #add() {
    /** @type {Choice[]} */
    const choices = [
      ["", "Palaces 1 to 6"],
      ["7", "Great Palace"],
    ];
    ask("Add a room", [{ label: "Name" }, { label: "For", choices }], async (name, palace) => {
      const edit = { pool: /** @type {const} */ ({ operation: "add-room", name, palace: Number(palace) || null }) };
      return (
        (await this.#studio.change(`Add ${name}`, [{ edit }], { path: this.#path })) &&
        this.#open(this.#rooms.length - 1)
      );
    });
  }
}

/**
 * A condition for each value of a field. Conditions ignore letter case, and so does this.
 * @param {Room[]} rooms
 * @param {keyof Room} name
 * @returns {Choice[]}
 */
function choicesOf(rooms, name) {
  const values = rooms.flatMap((room) => [room[name] ?? ""].flat().map((value) => String(value).trim()));
  const groups = [...Map.groupBy(values, (value) => value.toLowerCase())].sort(([one], [other]) =>
    one.localeCompare(other),
  );
  const empty = name === "palaceNumber" ? "any of 1 to 6" : "none";
  return groups.map(([, same]) => [`${name}=${same[0]}`, `${same[0] || empty} (${same.length})`]);
}

function shownCards() {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".card:not([hidden])"))];
}

/** @param {KeyboardEvent} event */
function walk(event) {
  const [{ x, y }, cards] = [stepOf(event), shownCards()];
  const columns = cards.filter(({ offsetTop }) => offsetTop === cards[0].offsetTop).length;
  const at = cards.findIndex((card) => card === document.activeElement);
  cards[at < 0 ? 0 : at + x + y * columns]?.focus();
}
