/** @import { Action, Finding, Listing, Point, Row, Shortcut } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
import { Latest, call, conditionsOf, pairs } from "../../lib/api.js";
import { Canvas, coordinatesOf } from "../../lib/canvas.js";
import { button, search, select, spacer } from "../../lib/controls.js";
import { ask } from "../../lib/dialog.js";
import { fill, h, shape } from "../../lib/dom.js";
import { recall, remember } from "../../lib/place.js";
import { ARROWS, stepOf } from "../../shell/keyboard.js";
import { tell } from "../../shell/notices.js";
import { inspectStage, keyOf } from "./inspector.js";
import { fitMarkers } from "./markers.js";

const EVERY_SECTION = { options: { stage: { "all-sections": true } } };
/** How far an arrow key moves an object, in the game's units. */
const NUDGE = 10;
/** How long a zoom rests before the markers take their size again, in milliseconds. */
const SETTLING = 120;
/** A town may be a twentieth of a plan whose islands lie far out. */
const MOST_MAGNIFIED = 150;

/** A Skyward Sword stage from above. */
export class StageEditor {
  studio;
  #listing;
  #canvas = new Canvas({ mostMagnified: MOST_MAGNIFIED, isHeavy: true });
  finder = search(
    "Find an object",
    () => this.#inspect(),
    () => this.#takeFirst(),
  );
  #filters = h("div", "slot");
  toolbar = h(
    "div",
    "bar",
    this.#filters,
    this.finder,
    spacer(),
    button("Add", () => this.#add(), { icon: "plus" }),
  );
  view = this.#canvas.element;
  inspector = h("div", "scrolls wide-names");
  /** Every entry of the stage. @type {Row[]} */
  rows = [];
  /** The selected entry, with its fields, flags and links. @type {Row | null} */
  entry = null;
  /** The uses of the chosen flag, in all stages. @type {Row[]} */
  uses = [];
  #selecting = new Latest();
  #settling = 0;
  /** Moves that wait for their turn, to be made as one. @type {Point & { key: string | null } | null} */
  #pending = null;
  /** Whether the edit under way only moves something, which leaves the rows good enough. */
  #onlyMoves = false;

  /** @type {Shortcut[]} */
  shortcuts = [
    { keys: ["/"], label: "Find an object", run: () => this.finder.select() },
    { keys: ARROWS, label: `Move by ${NUDGE}`, run: (event) => this.#shift(stepOf(event), NUDGE) },
    {
      keys: ARROWS.map((key) => `Shift+${key}`),
      label: `Move by ${NUDGE * 10}`,
      run: (event) => this.#shift(stepOf(event), NUDGE * 10),
    },
    { keys: ["F"], label: "Zoom to the selection", run: () => this.#canvas.reveal(recall("key")) },
    { keys: ["Ctrl+D"], label: "Duplicate", run: () => !!this.entry && this.duplicate() },
    { keys: ["Delete", "Backspace"], label: "Delete", run: () => !!this.entry && this.remove() },
    {
      keys: ["Escape"],
      label: "Deselect, or drop the flag",
      run: () => (this.entry ? this.select(null) : !!this.flag && this.showFlag(null)),
    },
  ];

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   */
  constructor(studio, listing) {
    this.studio = studio;
    this.#listing = listing;
    const { element, frame } = this.#canvas;
    element.classList.add("plan");
    this.#canvas.onPress((event) => this.#press(event));
    frame.addEventListener(
      "click",
      (event) => this.#canvas.keyAt(event) === recall("key") || this.select(this.#canvas.keyAt(event)),
    );
    frame.addEventListener("viewchange", () => {
      clearTimeout(this.#settling);
      this.#settling = setTimeout(() => this.#fitMarkers(), SETTLING);
    });
    this.#canvas.hint = "Click an object to see its fields, or drag it.";
  }

  #fitMarkers() {
    fitMarkers(this.#canvas, new Map(this.rows.map((row) => [keyOf(row), row.name ?? `entrance ${row.entrance_id}`])));
  }

  /** Exits and flags lead into the other stages, so all are checked together. */
  get checkedPath() {
    return this.#listing.context;
  }

  get name() {
    return this.rows[0]?.stage ?? this.#listing.name;
  }

  get flag() {
    return recall("flag");
  }

  async refresh() {
    const [flag, isFirst] = [this.flag, this.rows.length === 0];
    const keepsRows = this.#onlyMoves;
    this.#onlyMoves = false;
    const [rows, pictures, uses] = await Promise.all([
      keepsRows ? this.rows : this.studio.list([], EVERY_SECTION),
      this.studio.draw({ stage: { layer: asList("layer"), room: asList("room").map(Number), flag } }),
      flag ? call("flag", { path: this.#listing.context ?? this.#listing.path, flag }) : [],
      this.#load(),
    ]);
    [this.rows, this.uses] = [rows, uses];
    this.#canvas.show(pictures.at(-1)?.svg ?? "", `${recall("room")}`);
    for (const key of this.#canvas.keys)
      this.#canvas.part(key)?.classList.toggle("marker", this.#canvas.part(key)?.localName === "g");
    this.#render();
    if (isFirst) await this.#arrive();
  }

  /** Goes to what the address names, which is how another stage hands over. */
  async #arrive() {
    const wanted = recall("find");
    if (wanted) {
      remember({ find: null });
      const [row] = await this.studio.list(conditionsOf(wanted), EVERY_SECTION);
      if (row) await this.select(keyOf(row));
      else tell(`${this.name} has nothing with ${conditionsOf(wanted).join(", ")}.`);
    }
    this.#canvas.follow(recall("key"));
  }

  #load() {
    const key = recall("key");
    const answer = key ? call("entry", { path: this.#listing.path, where: conditionsOf(key) }) : Promise.resolve(null);
    return this.#selecting.take(answer, (entry) => (this.entry = entry));
  }

  #render() {
    /** @type {(name: string, label: string) => HTMLElement} */
    const filter = (name, label) => {
      const tallies = Map.groupBy(
        this.rows.filter((row) => row[name] !== null && row.params1 !== undefined),
        (row) => row[name],
      );
      /** @type {[string, string][]} */
      const choices = [...tallies]
        .sort(([one], [other]) => one - other)
        .map(([value, rows]) => [String(value), `${label} ${value} (${rows.length})`]);
      return select(label, [["", `All ${name}s`], ...choices], recall(name) ?? "", (value) =>
        this.#turnTo({ [name]: value || null }),
      );
    };
    fill(this.#filters, filter("room", "Room"), filter("layer", "Layer"));
    const part = this.#canvas.part(recall("key"));
    if (part?.localName === "g") this.#canvas.overlay("selection", part, shape("circle", { r: 10 }));
    else this.#canvas.outline("selection", recall("key"));
    this.#inspect();
  }

  #takeFirst() {
    /** @type {HTMLElement | null} */ (this.inspector.querySelector(".found button"))?.click();
    this.#canvas.frame.focus();
  }

  #inspect() {
    fill(this.inspector, inspectStage(this));
  }

  /** @param {Record<string, string | null>} place */
  #turnTo(place) {
    remember(place);
    return this.studio.redraw();
  }

  /** @param {string | null} flag */
  showFlag(flag) {
    return this.#turnTo({ flag });
  }

  /** @param {string | null} key */
  async select(key) {
    remember({ key });
    await this.#load();
    this.#render();
  }

  /**
   * Selects an entry, and brings it into view even if the filters hid it.
   * @param {string} key
   */
  async show(key) {
    remember({ key });
    if (!this.#canvas.part(key)) await this.#turnTo({ layer: null, room: null });
    await this.select(key);
    this.#canvas.follow(key);
  }

  /**
   * Opens a stage at the first entry that meets some conditions.
   * @param {string} stage
   * @param {Record<string, unknown>} fields
   * @param {Record<string, string>} [more] Of the address.
   */
  visit(stage, fields, more = {}) {
    const siblings = this.studio.state.documents.filter(
      ({ kind, context }) => kind === "stage" && context === this.#listing.context,
    );
    const named =
      siblings.find(({ name }) => name === stage) ?? siblings.find(({ name }) => name.startsWith(`${stage}_st`));
    const target = stage === this.name ? this.#listing : named;
    if (!target) return tell(`The stage ${stage} is not in the opened folder.`);
    return this.studio.go({
      doc: target.path,
      find: pairs(fields)
        .map((pair) => pair.join("="))
        .join("&"),
      ...more,
    });
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const key = this.#canvas.keyAt(press);
    const marker = this.#canvas.part(key);
    // An outline selects its entry on a click, and otherwise lets the picture pan.
    if (!marker?.contains(/** @type {Node} */ (press.target)) || marker.localName === "path") return;
    const locate = coordinatesOf(/** @type {SVGGraphicsElement} */ (marker.parentNode));
    const [selected, placed] = [this.select(key), marker.getAttribute("transform") ?? ""];
    /** @type {(event: Point) => Point} */
    const offset = (event) => ({
      x: Math.round(locate(event).x - locate(press).x),
      y: Math.round(locate(event).y - locate(press).y),
    });
    this.#canvas.drag(press, {
      move: (event) => marker.setAttribute("transform", `translate(${offset(event).x} ${offset(event).y})${placed}`),
      end: (event, hasMoved) => hasMoved && selected.then(() => this.#shift(offset(event), 1)),
      cancel: () => marker.setAttribute("transform", placed),
    });
  }

  /**
   * Edits the selected entry.
   * @param {string} verb
   * @param {Action} action
   */
  change(verb, action) {
    return this.studio.change(`${verb} ${this.entry?.title}`, [about(recall("key"), action)]);
  }

  /**
   * @param {Point} by From above.
   * @param {number} scale
   */
  #shift({ x, y }, scale) {
    if (!this.entry) return false;
    const isNew = this.#pending?.key !== recall("key");
    const move = (this.#pending = this.#pending && !isNew ? this.#pending : { x: 0, y: 0, key: recall("key") });
    move.x += x * scale;
    move.y += y * scale;
    const actions = () => {
      if (this.#pending === move) this.#pending = null;
      this.#onlyMoves = true;
      return [about(move.key, { edit: { stage: { operation: "shift", dx: move.x, dy: 0, dz: move.y } } })];
    };
    return !isNew || this.studio.change(`Move ${this.entry.title}`, actions);
  }

  /**
   * Makes an edit, and selects the entry that it made.
   * @param {() => Promise<boolean>} edit
   */
  async #making(edit) {
    const known = new Set(this.rows.map(keyOf));
    const made = (await edit()) && this.rows.findLast((row) => !known.has(keyOf(row)) && row.section !== "OBJN");
    if (made) await this.show(keyOf(made));
  }

  duplicate() {
    const beside = this.entry?.row.posx === undefined ? [] : [`posx=${this.entry.row.posx + NUDGE * 10}`];
    return this.#making(() => this.change("Duplicate", { edit: { stage: { operation: "copy", fields: beside } } }));
  }

  /** @param {string} layer */
  moveToLayer(layer) {
    return this.#making(() => this.change("Move", { edit: { stage: { operation: "move", layer } } }));
  }

  remove() {
    const removal = this.change("Delete", { edit: { stage: { operation: "remove" } } });
    remember({ key: null });
    return removal;
  }

  async #add() {
    const objects = this.rows.filter((row) => row.params1 !== undefined);
    const near =
      this.entry?.row.posx === undefined
        ? objects.find((row) => [null, String(row.room)].includes(recall("room")))
        : this.entry?.row;
    const [actor, room, layer] = await ask(
      "Add an object",
      { label: "Actor", offers: objects.map(({ name }) => name).sort() },
      { label: "Room", value: String(near?.room ?? recall("room") ?? 0) },
      { label: "Layer", value: recall("layer") ?? "0" },
    );
    const fields = pairs({ posx: (near?.posx ?? 0) + NUDGE * 10, posy: near?.posy, posz: near?.posz });
    if (actor)
      await this.#making(() =>
        this.studio.change(`Add ${actor}`, [
          {
            edit: {
              stage: { operation: "add", what: actor, room, layer, fields: fields.map((pair) => pair.join("=")) },
            },
          },
        ]),
      );
  }

  /** @param {Finding} finding */
  isInView({ stage }) {
    return stage === undefined || stage === this.name;
  }

  /** @param {Finding} finding */
  async reveal({ stage, room, layer, section, index }) {
    if (section === undefined) return false;
    const row =
      stage === this.name &&
      this.rows.find(
        (own) =>
          own.room === room && own.layer === layer && own.section.trim() === section.trim() && own.index === index,
      );
    await (row
      ? this.show(keyOf(row))
      : this.visit(stage, { room: room ?? "root", layer: layer ?? "root", section, index }));
    return true;
  }
}

/**
 * An action on the entry with a key.
 * @param {string | null} key
 * @param {Action} action
 * @returns {Action}
 */
function about(key, action) {
  return { ...action, where: conditionsOf(key ?? ""), ...EVERY_SECTION };
}

/**
 * A part of the address, as a list of one value or none.
 * @param {string} name
 */
function asList(name) {
  const value = recall(name);
  return value === null ? [] : [value];
}
