/** @import { Answers, PlanEntry } from "schemas/studio-answers" */
/** @import { Handle } from "../../lib/tracker.js" */
/** @import { Action, Finding, Listing, Point, Query, Shortcut, StageOperation } from "../../lib/types.js" */
/** @import { ChangeOptions, Studio } from "../../shell/studio.js" */
import { call, conditionsOf, declarations } from "../../lib/api.js";
import { button, focusSearch, group, select, spacer } from "../../lib/controls.js";
import { askOperation } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { tell } from "../../lib/notices.js";
import { recall, remember } from "../../lib/place.js";
import { inWords } from "../../lib/text.js";
import { Tracker } from "../../lib/tracker.js";
import { ARROWS, stepOf } from "../../shell/keyboard.js";
import { addEntrance, addExit, addObject } from "./adding.js";
import { EntryList, SEARCH } from "./entry-list.js";
import { inspectEntry } from "./inspector.js";
import { PlanSurface } from "./plan-surface.js";
import { StageSettings } from "./settings.js";

/** @typedef {Handle<PlanEntry>} Entry */

/** How far an arrow key moves an object, in the game's units. */
const NUDGE = 10;

/** A Skyward Sword stage from above. */
export class StageEditor {
  studio;
  #listing;
  #settings;
  #list = new EntryList(this);
  surface = new PlanSurface(
    (row) => this.select(this.#tracker.find((own) => own === row)),
    (row) => {
      const entry = this.#tracker.find((own) => own === row);
      return async (by) => entry && this.#shift(entry, by);
    },
  );
  /** @type {Tracker<PlanEntry>} */
  #tracker = new Tracker(
    ({ key, content }) => `${key} ${content}`,
    ({ room, layer, section, content }) => `${room} ${layer} ${section} ${content}`,
    ({ room, name, id, key }) => (id === null ? key : `${room} ${name} ${id}`),
    ({ name, position, key }) => (position ? `${name} ${position}` : key),
    ({ key }) => key,
  );
  /** The selected entry, with its fields. @type {{ entry: Entry, details: NonNullable<Answers["entry"]> } | undefined} */
  #selection;
  /** The selected entry's key as this editor last put it in the address. @type {string | null} */
  #addressed = null;
  /** The uses of the chosen flag, in all stages. @type {Answers["flag-users"]} */
  users = [];
  /** @type {Answers["stage-names"]} */
  names = { actors: [], items: [], stages: [] };
  /** Moves by key that wait for their turn, to be made as one. @type {Point & { entry: Entry } | null} */
  #pending = null;

  /** @type {Shortcut[]} */
  shortcuts = [
    { keys: ["/"], label: "Find an object", run: () => focusSearch(SEARCH) },
    { keys: ["A"], label: "Add an object", run: () => addObject(this) },
    { keys: ARROWS, label: `Move by ${NUDGE}`, run: (event) => this.#nudge(stepOf(event), NUDGE) },
    {
      keys: ARROWS.map((key) => `Shift+${key}`),
      label: `Move by ${NUDGE * 10}`,
      run: (event) => this.#nudge(stepOf(event), NUDGE * 10),
    },
    {
      keys: ["F"],
      label: "Zoom to the selection",
      run: () => this.studio.inTurn(() => this.surface.zoomTo(this.selected?.row)),
    },
    { keys: ["Ctrl+D"], label: "Duplicate", run: () => !!this.selected && this.duplicate(this.selected) },
    { keys: ["Delete", "Backspace"], label: "Delete", run: () => !!this.selected && this.remove(this.selected) },
    {
      keys: ["Escape"],
      label: "Deselect, or drop the flag",
      run: () => (this.selected ? this.select(undefined) : !!this.flag && this.showFlag(null)),
    },
  ];

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   */
  constructor(studio, listing) {
    this.studio = studio;
    this.#listing = listing;
    this.#settings = new StageSettings(studio, listing);
  }

  dispose() {
    this.surface.dispose();
  }

  get checked() {
    return this.#settings.checked;
  }

  /** @returns {Query} */
  get #query() {
    return { path: this.#listing.path, options: { stage: { ...this.#settings.options, "all-sections": true } } };
  }

  get entries() {
    return this.#tracker.all;
  }

  get selected() {
    return this.#selection?.entry;
  }

  get name() {
    return this.entries.at(0)?.row.stage ?? this.#listing.name;
  }

  get flag() {
    return recall("flag");
  }

  /** @param {PlanEntry} row Whether the room and the layer that are chosen have it. */
  isShown({ room, layer }) {
    return (
      (room === null || [null, String(room)].includes(recall("room"))) &&
      (layer === null || [null, String(layer)].includes(recall("layer")))
    );
  }

  async refresh() {
    const [flag, wanted] = [this.flag, recall("key")];
    const [rows, users, names] = await Promise.all([
      call("plan", this.#query),
      flag ? call("flag-users", { query: this.checked.query, flag }) : [],
      this.entries.length > 0 ? this.names : call("stage-names", this.#query),
    ]);
    this.#tracker.update(rows);
    [this.users, this.names] = [users, names];
    this.surface.showOffset(null);
    this.#showPlan();
    if (wanted === this.#addressed) return this.#open(this.selected);
    // The address may have any conditions, which is how another stage hands over.
    const found = wanted && (await this.#details(wanted));
    if (wanted && !found) tell(`${this.name} has nothing with ${conditionsOf(wanted).join(", ")}.`);
    await this.#show(found ? this.withKey(found.key) : undefined);
  }

  #showPlan() {
    this.surface.show(
      `${this.#listing.path} ${recall("room")}`,
      this.entries.map(({ row }) => row).filter((row) => this.isShown(row)),
    );
  }

  /** @param {string} key */
  #details(key) {
    return call("entry", { ...this.#query, where: conditionsOf(key) });
  }

  /** @param {string} key */
  withKey(key) {
    return this.#tracker.find((row) => row.key === key);
  }

  /** @param {Entry | undefined} entry */
  async #open(entry) {
    const details = entry && !entry.isGone && (await this.#details(entry.row.key));
    this.#selection = details ? { entry, details } : undefined;
    this.#addressed = this.selected?.row.key ?? null;
    remember({ key: this.#addressed });
  }

  /**
   * Selects an entry, and brings it into view even if the chosen room or layer hid it.
   * @param {Entry | undefined} entry
   */
  async #show(entry) {
    await this.#open(entry);
    if (entry && !this.isShown(entry.row)) remember({ layer: null, room: null });
    this.#showPlan();
    this.surface.follow(entry?.row);
  }

  /** @param {Entry | undefined} entry */
  select(entry) {
    return this.studio.inTurn(() => this.#show(entry));
  }

  /** @param {string | null} flag */
  showFlag(flag) {
    return this.studio.turnTo({ flag });
  }

  /**
   * Opens a stage at the first entry that meets some conditions.
   * @param {string} stage
   * @param {string} key
   */
  visit(stage, key) {
    if (stage === this.name) return this.studio.turnTo({ key }, { push: true });
    const siblings = this.studio.state.documents.filter(
      ({ kind, context }) => kind === "stage" && context === this.#listing.context,
    );
    const target =
      siblings.find(({ name }) => name === stage) ?? siblings.find(({ name }) => name.startsWith(`${stage}_st`));
    if (!target) return tell(`The stage ${stage} is not in the opened folder.`);
    return this.studio.go({ doc: target.path, key, ...(this.flag ? { flag: this.flag } : {}) });
  }

  render() {
    const objects = this.entries.map(({ row }) => row).filter(({ id }) => id !== null);
    const filters = /** @type {const} */ (["room", "layer"]).map((name) => {
      const tallies = [...Map.groupBy(objects, (row) => row[name])]
        .filter(([value]) => value !== null)
        .sort(([one], [other]) => Number(one) - Number(other));
      const choices = tallies.map(
        ([value, rows]) =>
          /** @type {[string, string]} */ ([String(value), `${inWords(name)} ${value} (${rows.length})`]),
      );
      return select(inWords(name), [["", `All ${name}s`], ...choices], recall(name) ?? "", (value) =>
        this.studio.turnTo({ [name]: value || null }),
      );
    });
    const adders = [
      button("Add", () => addObject(this), { icon: "plus", hint: "Add an object (A)" }),
      button("Exit", () => addExit(this), { icon: "plus", hint: "Add an exit" }),
      button("Entrance", () => addEntrance(this), { icon: "plus", hint: "Add an entrance" }),
    ];
    const selection = this.#selection;
    return {
      toolbar: [
        group("Add", adders),
        filters,
        spacer(),
        button("Checks…", async () => this.#settings.edit(await declarations()), {
          hint: "Originals, known flags, patch lists and actors",
        }),
        button("Operations", () => this.#askOperation(), { icon: "more", bare: true }),
      ],
      view: this.surface.canvas.render("Click an object to see its fields, or drag it. F zooms to it."),
      inspector: h(
        "div",
        "browser wide-names",
        this.#list.render(),
        inspectEntry(this, selection?.entry, selection?.details),
      ),
    };
  }

  paint() {
    this.surface.mark(this.selected?.row, this.flag);
  }

  /**
   * @param {string} label
   * @param {Entry | undefined} entry What the actions are on.
   * @param {() => Action[]} plan
   * @param {ChangeOptions & { selectsNew?: boolean }} [options]
   */
  change(label, entry, plan, { selectsNew, ...options } = {}) {
    const { path, options: stage } = this.#query;
    const actions = () =>
      plan().map((action) => ({ ...action, options: stage, where: entry ? conditionsOf(entry.existing.key) : [] }));
    const newest = () =>
      this.#tracker.added.find(({ row }) => row.marker) ??
      this.#tracker.added.findLast(({ row }) => !["OBJN", "ARCN"].includes(row.section));
    return this.studio.change(label, actions, { path, loaded: () => selectsNew && this.#show(newest()), ...options });
  }

  /**
   * @param {string} verb
   * @param {Entry} entry
   * @param {() => StageOperation} operation
   * @param {ChangeOptions & { selectsNew?: boolean }} [options]
   */
  operate(verb, entry, operation, options) {
    return this.change(`${verb} ${entry.row.name}`, entry, () => [{ edit: { stage: operation() } }], options);
  }

  async #askOperation() {
    const entry = this.selected;
    /** @param {StageOperation} stage */
    const run = (stage) =>
      this.change(
        inWords(stage.operation),
        stage.operation === "add" ? undefined : entry,
        () => [{ edit: { stage } }],
        { selectsNew: ["add", "copy"].includes(stage.operation) },
      );
    const actors = this.names.actors.map(({ value }) => value);
    const note = entry ? `The selected entry is ${entry.row.label}.` : "Nothing is selected.";
    askOperation((await declarations()).operations.stage, run, {
      note,
      offers: (name) => (name === "what" ? actors : undefined),
    });
  }

  /**
   * @param {Entry} entry
   * @param {Point} by From above.
   */
  #shift(entry, by) {
    return this.operate("Move", entry, () => {
      if (this.#pending === by) this.#pending = null;
      return { operation: "shift", dx: by.x, dy: 0, dz: by.y };
    });
  }

  /**
   * @param {Point} way
   * @param {number} distance
   */
  #nudge({ x, y }, distance) {
    const entry = this.selected;
    if (!entry?.row.position) return false;
    const isNew = this.#pending?.entry !== entry;
    const move = (this.#pending = this.#pending && !isNew ? this.#pending : { x: 0, y: 0, entry });
    move.x += x * distance;
    move.y += y * distance;
    return !isNew || this.#shift(entry, move);
  }

  /** @param {Entry} entry */
  duplicate(entry) {
    const beside = () => (entry.existing.position ? [`posx=${entry.existing.position[0] + NUDGE * 10}`] : []);
    return this.operate("Duplicate", entry, () => ({ operation: "copy", fields: beside() }), { selectsNew: true });
  }

  /** @param {Entry} entry */
  remove(entry) {
    /** @returns {Action[]} */
    const plan = () => (entry.isGone ? [] : [{ edit: { stage: { operation: "remove" } } }]);
    return this.change(`Delete ${entry.row.name}`, entry, plan, { taken: () => void (entry.isGone = true) });
  }

  /** @param {Finding} finding */
  isInView({ stage, code, file }) {
    return code === "Unreadable"
      ? this.#listing.path === this.checked.query.path || file.startsWith(this.#listing.path)
      : stage === undefined || stage === this.name;
  }

  /** @param {Finding} finding */
  async reveal({ stage = this.name, room, layer, section, index }) {
    if (section === undefined) return false;
    await this.visit(stage, `room=${room ?? "root"}&layer=${layer ?? "root"}&section=${section.trim()}&index=${index}`);
    return true;
  }
}
