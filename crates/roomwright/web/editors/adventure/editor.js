/** @import { AdventureEvidence } from "schemas/studio-answers" */
/** @import { Action, AdventureOperation, Declarations, Finding } from "../../lib/types.js" */
/** @import { Listing, Picture, Shortcut } from "../../lib/types.js" */
/** @import { ChangeOptions, Studio } from "../../shell/studio.js" */
/** @import { GameRecord, GameRow } from "./game.js" */
import { call, coalesced, declarations } from "../../lib/api.js";
import { button, select, spacer } from "../../lib/controls.js";
import { ask, askOperation } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { offerFile } from "../../lib/download.js";
import { tell } from "../../lib/notices.js";
import { recall, remember } from "../../lib/place.js";
import { count, inWords, messageOf } from "../../lib/text.js";
import { ARROWS, stepOf } from "../../shell/keyboard.js";
import { DIRECTIONS, FLAT, Game, addressOf, isRoom, towards } from "./game.js";
import { inspectRecord } from "./inspector.js";
import { MapSurface } from "./map-surface.js";
import { Overview } from "./overview.js";
import { Play } from "./play.js";
import { RecordForm } from "./record-form.js";

/** @param {GameRow | undefined} room */
const levelOf = (room) => `${room?.map}-${room?.level}`;

/** An adventure, a level at a time. */
export class AdventureEditor {
  studio;
  #path;
  game = new Game();
  #surface = new MapSurface(this);
  #overview = new Overview(this);
  play;
  /** @type {Picture[]} */
  #levels = [];
  /** @type {Declarations | undefined} */
  #declared;
  /** What `solve` last said, or why it could not run. @type {AdventureEvidence | string | null} */
  solution = null;
  /** The most steps that the solver tries, if not its usual number. @type {number | undefined} */
  budget;
  /** How many edits the solver has yet to answer for. */
  #unsolved = 0;
  /** The selected record. @type {RecordForm | undefined} */
  #form;
  /** Lists mark it, so that the user finds the place again. @type {GameRecord | undefined} */
  lastSelected;

  /** @type {Shortcut[]} */
  shortcuts = [
    { keys: ARROWS, label: "Select the next room", run: (event) => this.#walk(event, false) },
    {
      keys: ARROWS.map((key) => `Shift+${key}`),
      label: "Add a room that way",
      run: (event) => this.#walk(event, true),
    },
    {
      keys: ["PageDown", "PageUp"],
      label: "Next or previous level",
      run: ({ key }) => this.#turn(key === "PageDown" ? 1 : -1),
    },
    {
      keys: ["Delete", "Backspace"],
      label: "Remove",
      waits: true,
      run: () => !!this.selected && this.remove(this.selected),
    },
    { keys: ["P"], label: "Play", run: () => this.play.switch() },
    { keys: ["Escape"], label: "Deselect", run: () => !!this.selected && this.select(undefined) },
  ];

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   */
  constructor(studio, { path }) {
    this.studio = studio;
    this.#path = path;
    this.play = new Play(studio, path, (room) => this.#bringIntoView(this.game.withId(room)));
  }

  dispose() {
    this.#warnOfWaiting();
    this.#surface.canvas.dispose();
  }

  get selected() {
    return this.#form?.record;
  }

  async refresh() {
    this.#unsolved += 1;
    void this.#solve();
    const [rows, levels, declared] = await Promise.all([
      this.studio.list("adventure objects", ["id~:"]),
      this.studio.draw(),
      declarations(),
    ]);
    this.game.update(/** @type {GameRow[]} */ (rows));
    await this.#open(this.#declared ? this.selected : this.game.withId(recall("id")));
    [this.#levels, this.#declared] = [levels, declared];
    this.#showLevel();
    await this.play.replay();
  }

  /** The search may take a while, and editing goes on meanwhile. */
  #solve = coalesced(async () => {
    const edits = this.#unsolved;
    const solving = call("solve", { path: this.#path, options: { adventure: { budget: this.budget } } });
    this.solution = await solving.then(([{ evidence }]) => /** @type {AdventureEvidence} */ (evidence), messageOf);
    this.#unsolved -= edits;
    this.studio.update();
  });

  /** @returns {Picture | undefined} */
  get #level() {
    const named = (/** @type {string | null} */ wanted) => this.#levels.find(({ name }) => name === wanted);
    return named(recall("level")) ?? named(levelOf(this.game.start?.row)) ?? this.#levels[0];
  }

  #showLevel() {
    if (this.#level) this.#surface.canvas.show(this.#level.svg, `${this.#path} ${this.#level.name}`, 16);
    else this.#surface.canvas.clear();
  }

  /** @param {number} by */
  #turn(by) {
    const at = this.#levels.findIndex((level) => level === this.#level);
    this.#turnTo(this.#levels.at((at + by) % this.#levels.length)?.name ?? "");
  }

  /** @param {string} level */
  #turnTo(level) {
    remember({ level });
    this.#showLevel();
    this.studio.update();
  }

  /** @param {GameRecord | undefined} record */
  #bringIntoView(record) {
    const home = this.game.homeOf(record?.row)?.row;
    if (isRoom(home) && levelOf(home) !== this.#level?.name) this.#turnTo(levelOf(home));
    this.#surface.canvas.follow(`id=${home?.id}`);
  }

  render() {
    const [form, declared, level] = [this.#form, this.#declared, this.#level];
    const levels = this.#levels.map(({ name, title }) => /** @type {[string, string]} */ ([name, title]));
    const hint = "Click a room, side or item. Drag an item to another room.";
    return {
      toolbar: [
        level && select("Level", levels, level.name, (name) => this.#turnTo(name)),
        this.#verdict(),
        spacer(),
        button("Game", () => this.select(undefined), {
          icon: "adventure",
          pressed: !form,
          hint: "The verdict, and all records",
        }),
        declared && button("Operations", () => this.#askOperation(declared), { icon: "more", bare: true }),
        button("Publish", () => this.#publish(), { icon: "download", hint: "The game as one web page" }),
        button("Play", () => this.play.switch(), { icon: "play", pressed: this.play.isOpen, hint: "P" }),
      ],
      view: h("div", "columns", this.#surface.canvas.render(hint), this.play.render()),
      inspector: declared && (form ? inspectRecord(this, form, declared) : this.#overview.render(declared)),
    };
  }

  #publish() {
    return this.studio.inTurn(async () => {
      const out = `${this.studio.document?.name.replace(/\.adventure$/i, "")}.html`;
      const { text } = await call("convert", { query: { path: this.#path }, to: "html", out });
      offerFile(out, new Blob([text]));
      tell(`${out} plays in any browser. Send it to your players, or put it on a web host.`, "check");
    });
  }

  #verdict() {
    const { solution } = this;
    const {
      verdict = "error",
      commands,
      traps = [],
      why,
    } = typeof solution === "string" ? { why: solution } : (solution ?? {});
    const winnable =
      commands &&
      `Winnable in ${count(commands.length, "command")}${traps.length > 0 ? `, ${count(traps.length, "trap")}` : ""}`;
    const words = !solution ? "Solving…" : verdict === "error" ? "Cannot be solved" : (winnable ?? inWords(verdict));
    const names = { "aria-label": "Verdict", "aria-busy": this.#unsolved > 0, title: why ?? "" };
    return h(
      "button",
      { class: `badge verdict ${solution ? verdict : ""}`, onClick: () => void this.select(undefined), ...names },
      words,
    );
  }

  paint() {
    this.#surface.paint();
  }

  #warnOfWaiting() {
    const form = this.#form;
    if (form?.reason && form.waiting.length > 0)
      tell(`A change of ${form.record.row.name} was not made: ${form.reason}`, "warning");
  }

  /** @param {GameRecord | undefined} record */
  async #open(record) {
    const wanted = record?.isGone ? undefined : record;
    const form = wanted === this.selected ? this.#form : wanted && new RecordForm(this.studio, this.#path, wanted);
    await form?.refresh();
    if (form !== this.#form) this.#warnOfWaiting();
    [this.#form, this.lastSelected] = [form, wanted ?? this.lastSelected];
    remember({ id: wanted?.row.id ?? null });
  }

  /** @param {GameRecord | undefined} record */
  async #show(record) {
    await this.#open(record);
    if (isRoom(record?.row) || !this.#surface.canvas.part(`id=${record?.row.id}`)) this.#bringIntoView(record);
  }

  /** @param {GameRecord | undefined} record */
  select(record) {
    return this.studio.inTurn(() => this.#show(record));
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} adds
   */
  #walk(event, adds) {
    const { x, y } = stepOf(event);
    const direction = FLAT.find((name) => String(DIRECTIONS[name]) === String([x, y, 0])) ?? "";
    return this.studio.inTurn(() => {
      const room = this.game.homeOf(this.selected?.row);
      if (!room || !isRoom(room.row))
        return this.#show(this.game.all("room").find(({ row }) => levelOf(row) === this.#level?.name));
      const next = this.game.beside(room.row, direction, 1);
      return next ? this.#show(next) : adds && this.addRoom(room, direction);
    });
  }

  /**
   * Runs operations as one edit.
   * @param {string} label
   * @param {() => AdventureOperation[]} plan
   * @param {ChangeOptions & { on?: GameRecord, selects?: string }} [options] `on` is the record that they are for, and
   *   `selects` is the kind of record that they add.
   */
  operate(label, plan, { on, selects, ...options } = {}) {
    /** @returns {Action[]} */
    const actions = () =>
      plan().map((adventure) => ({ edit: { adventure }, where: on ? [`id=${on.existing.id}`] : [] }));
    const loaded = () => selects && this.#show(this.game.added(selects));
    return this.studio.change(label, actions, { path: this.#path, loaded, ...options });
  }

  /** @param {Declarations} declared */
  #askOperation({ operations }) {
    const on = this.selected;
    const rooms = this.game
      .all("room")
      .map(({ row }) => /** @type {[string, string]} */ ([addressOf(row), row.name ?? ""]));
    /** @param {AdventureOperation} operation */
    const run = (operation) => {
      const [label, isOnSelection] = [
        inWords(operation.operation),
        ["move-item", "remove"].includes(operation.operation),
      ];
      return this.operate(label, () => [operation], {
        on: isOnSelection ? on : undefined,
        announce: `Done: ${label}.`,
      });
    };
    askOperation(operations.adventure, run, {
      offers: (name, { title }) => (title === "PLACE" ? rooms : name === "map" ? this.game.names(["map"]) : undefined),
    });
  }

  /**
   * A wall on the way becomes an opening, and a door stays. A map starts at 0, so it moves over if it has to.
   * @param {GameRecord} from
   * @param {string} direction
   */
  addRoom(from, direction) {
    ask(`Add a room ${FLAT.includes(direction) ? `to the ${direction}` : direction}`, [{ label: "Name" }], (name) => {
      const isAtEdge = towards(from.row, direction, 1).includes("-");
      /** @type {GameRow} */
      let room = from.row;
      const plan = () => {
        const [dx, dy, dz] = DIRECTIONS[direction].map((step) => -step);
        const isPassable = ["door", "opening"].includes(
          this.game.beside(from.existing, direction, 0.5)?.row.type ?? "",
        );
        room = { ...from.existing, coords: towards(from.existing, direction, isAtEdge ? -1 : 0) };
        /** @type {(AdventureOperation | false)[]} */
        const steps = [
          isAtEdge && { operation: "shift-map", map: room.map ?? "", dx, dy, dz },
          { operation: "add-room", place: addressOf({ ...room, coords: towards(room, direction, 1) }), name },
          !isPassable && { operation: "set-side", place: addressOf(room), direction, type: "opening" },
        ];
        return steps.filter((step) => step !== false);
      };
      const loaded = () => this.#show(this.game.beside(room, direction, 1));
      return this.operate(`Add ${name}`, plan, {
        loaded,
        announce: isAtEdge ? "The map was moved by one cell, to make space." : undefined,
      });
    });
  }

  /**
   * @param {GameRecord} item
   * @param {GameRecord} room
   */
  moveItem(item, room) {
    return this.operate(`Move ${item.row.name}`, () => [{ operation: "move-item", place: addressOf(room.existing) }], {
      on: item,
    });
  }

  /** @param {GameRecord} record */
  remove(record) {
    const { name, kind } = record.row;
    const announce =
      isRoom(record.row) || ["map", "phase", "character", "inventory"].includes(kind)
        ? `Removed ${name}, with all that it held.`
        : undefined;
    const taken = () => void (record.isGone = true);
    return this.operate(`Remove ${name}`, () => (record.isGone ? [] : [{ operation: "remove" }]), {
      on: record,
      taken,
      announce,
    });
  }

  /** @param {Finding} finding */
  async reveal({ file, line, subject }) {
    const before = this.game.records.filter(
      ({ row }) => row.file && `/${file}`.endsWith(`/${row.file}`) && (row.line ?? 0) <= (line ?? 0),
    );
    const nearest = Math.max(...before.map(({ row }) => row.line ?? 0));
    // What could not be read has no row, and the row before it is not what the finding is about.
    const record = before.find(({ row }) => row.line === nearest && row.name === subject);
    if (record) await this.select(record);
    return !!record;
  }
}
