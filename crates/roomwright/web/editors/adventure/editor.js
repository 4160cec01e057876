/** @import { Action, AdventureOperation, Finding, Listing, Picture, Row, Shortcut } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
import { call, coalesced, pairs } from "../../lib/api.js";
import { Canvas, within } from "../../lib/canvas.js";
import { button, select, spacer } from "../../lib/controls.js";
import { ask } from "../../lib/dialog.js";
import { count, fill, h, inWords, shape } from "../../lib/dom.js";
import { recall, remember } from "../../lib/place.js";
import { ARROWS, stepOf } from "../../shell/keyboard.js";
import { messageOf } from "../../shell/notices.js";
import { inspectGame } from "./inspector.js";
import { DIRECTIONS, Game, addressOf, isRoom, towards } from "./places.js";
import { Play } from "./play.js";

const FLAT = ["north", "east", "south", "west"];

/** An adventure, a level at a time. */
export class AdventureEditor {
  studio;
  #path;
  #canvas = new Canvas();
  #play;
  toolbar = h("div", "bar");
  view = h("div", "columns", this.#canvas.element);
  inspector = h("div", "scrolls");
  game = new Game([]);
  /** @type {Picture[]} */
  #levels = [];
  /** What `solve` last said. @type {Row | null} */
  solution = null;
  /** How many edits the solver has yet to answer for. */
  #unsolved = 0;
  /** @type {Row | undefined} */
  selected;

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
    { keys: ["Delete", "Backspace"], label: "Remove", run: () => !!this.selected && this.remove(this.selected) },
    { keys: ["P"], label: "Play", run: () => this.#switchPlay() },
    { keys: ["Escape"], label: "Deselect", run: () => !!this.selected && this.select(undefined) },
  ];

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   */
  constructor(studio, listing) {
    this.studio = studio;
    this.#path = listing.path;
    this.#play = new Play(listing, (hasMoved) => {
      if (hasMoved) this.#bringIntoView(this.game.byId.get(this.#play.room));
      this.#render();
    });
    const { frame } = this.#canvas;
    this.#canvas.onPress((event) => this.#press(event));
    frame.addEventListener("click", (event) => {
      const direction = /** @type {Element} */ (event.target)
        .closest("[data-direction]")
        ?.getAttribute("data-direction");
      return direction && this.selected ? this.addRoom(this.selected, direction) : this.select(this.#rowAt(event));
    });
    this.#canvas.hint = "Click a room, side or item. Drag an item to another room.";
  }

  async refresh() {
    this.#unsolved += 1;
    this.#solve();
    const [rows, levels] = await Promise.all([this.studio.list(["id~:"]), this.studio.draw()]);
    [this.game, this.#levels] = [new Game(rows), levels];
    const same = this.game.byId.get(this.selected?.id);
    this.selected =
      same?.kind === "place" || this.#keepsSelection || same?.name === this.selected?.name ? same : undefined;
    this.#keepsSelection = false;
    this.#showLevel();
    if (this.#play.element.isConnected) await this.#play.run();
  }

  /** Whether the edit under way leaves every row's id as it is. Others may renumber the things. */
  #keepsSelection = false;

  /** The search may take a while, and editing goes on meanwhile. */
  #solve = coalesced(async () => {
    const edits = this.#unsolved;
    this.solution = await call("solve", { path: this.#path }).then(
      ([{ evidence }]) => evidence,
      (error) => ({ verdict: "error", why: messageOf(error) }),
    );
    this.#unsolved -= edits;
    this.#renderToolbar();
    if (!this.selected && this.#level) fill(this.inspector, inspectGame(this));
  });

  get #level() {
    const start = this.game.all("game")[0];
    const home = start && this.game.placeAt(start["playerStart.map"], start["playerStart.coords"]);
    const named = (/** @type {string | null} */ wanted) => this.#levels.find(({ name }) => name === wanted);
    return named(recall("level")) ?? named(`${home?.map}-${home?.level}`) ?? this.#levels[0];
  }

  #showLevel() {
    this.#canvas.show(this.#level.svg, this.#level.name, 16);
    this.#render();
  }

  /** @param {number} by */
  #turn(by) {
    this.#turnTo(this.#levels.at((this.#levels.indexOf(this.#level) + by) % this.#levels.length)?.name ?? "");
  }

  /** @param {string} level */
  #turnTo(level) {
    remember({ level });
    this.#showLevel();
  }

  #renderToolbar() {
    if (!this.#level) return;
    const { verdict = "unknown", commands, traps } = this.solution ?? {};
    const words = commands
      ? `Winnable in ${count(commands.length, "command")}${traps.length > 0 ? `, ${count(traps.length, "trap")}` : ""}`
      : verdict === "error"
        ? "Cannot be solved"
        : inWords(verdict);
    const chip = {
      className: `badge verdict ${verdict}`,
      ariaLabel: "Verdict",
      ariaBusy: String(this.#unsolved > 0),
      title: this.solution?.why ?? "",
    };
    fill(
      this.toolbar,
      select(
        "Level",
        this.#levels.map(({ name, title }) => [name, title]),
        this.#level.name,
        (level) => this.#turnTo(level),
      ),
      h("button", { ...chip, onclick: () => this.select(undefined) }, this.solution ? words : "Solving…"),
      spacer(),
      button("Play", () => this.#switchPlay(), { icon: "play", pressed: this.#play.element.isConnected, hint: "P" }),
    );
  }

  #render() {
    this.#renderToolbar();
    this.#canvas.outline("player", this.#play.element.isConnected ? `id=${this.#play.room}` : null);
    this.#canvas.outline("selection", `id=${this.selected?.id}`);
    this.#drawSprouts();
    fill(this.inspector, inspectGame(this));
  }

  /** A plus on each side of the selected room that has no neighbour. */
  #drawSprouts() {
    const room = this.selected;
    const part = room && isRoom(room) ? this.#canvas.part(`id=${room.id}`) : undefined;
    const { width = 0, height = 0 } = part?.querySelector("rect")?.getBBox() ?? {};
    const sprouts = FLAT.filter((direction) => room && part && this.game.hasSpace(room, direction)).map((direction) => {
      const [right, down] = DIRECTIONS[direction];
      const transform = `translate(${((1 + right) * width) / 2 + right * 2} ${((1 + down) * height) / 2 + down * 2}) scale(${width / 156})`;
      const label = { "data-direction": direction, "data-tip": `Add a room to the ${direction}` };
      return shape(
        "g",
        { class: "sprout", transform, ...label },
        shape("circle", { r: 9 }),
        shape("path", { d: "M-4.5 0h9M0-4.5v9" }),
      );
    });
    this.#canvas.overlay(
      "sprouts",
      part && this.#canvas.frame.querySelector("svg"),
      shape("g", { transform: part?.getAttribute("transform") ?? "" }, sprouts),
    );
  }

  /** @param {string[]} [lines] Commands to play from the start. */
  async play(lines) {
    this.view.append(this.#play.element);
    this.#play.command.focus();
    await this.#play.run(lines);
  }

  #switchPlay() {
    if (!this.#play.element.isConnected) return this.play();
    this.#play.element.remove();
    this.#render();
  }

  /** @param {Event} event */
  #rowAt(event) {
    return this.game.byId.get(this.#canvas.keyAt(event)?.slice("id=".length));
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const item = this.#rowAt(press);
    if (item?.kind !== "item") return;
    this.select(item);
    const roomAt = (/** @type {Event} */ event) => {
      const row = this.#rowAt(event);
      return [row && this.game.homeOf(row)].find(isRoom);
    };
    const svg = /** @type {SVGSVGElement} */ (this.#canvas.frame.querySelector("svg"));
    this.#canvas.drag(press, {
      move: (event) => {
        this.#canvas.outline("trail", `id=${roomAt(event)?.id}`);
        this.#canvas.overlay(
          "ghost",
          svg,
          shape("circle", { cx: within(svg, event).x, cy: within(svg, event).y, r: 6 }),
        );
      },
      end: (event, hasMoved) => {
        const room = roomAt(event);
        if (hasMoved) return room && room !== this.game.homeOf(item) ? this.moveItem(item, room) : this.#showLevel();
      },
      cancel: () => this.#showLevel(),
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} adds
   */
  #walk(event, adds) {
    const { x, y } = stepOf(event);
    const direction = FLAT.find((name) => String(DIRECTIONS[name]) === String([x, y, 0])) ?? "";
    const room = [this.selected && this.game.homeOf(this.selected)].find(isRoom);
    if (!room)
      return this.select(this.#canvas.keys.map((key) => this.game.byId.get(key.slice("id=".length))).find(isRoom));
    const next = this.game.placeAt(room.map, towards(room, direction, 1));
    return next ? this.select(next) : adds && this.addRoom(room, direction);
  }

  /** @param {Row | undefined} row */
  #bringIntoView(row) {
    const home = row && this.game.homeOf(row);
    if (home && isRoom(home) && `${home.map}-${home.level}` !== this.#level.name)
      this.#turnTo(`${home.map}-${home.level}`);
    this.#canvas.follow(`id=${home?.id}`);
  }

  /** @param {Row | undefined} row */
  select(row) {
    this.selected = row;
    if (!this.#canvas.part(`id=${row?.id}`) || isRoom(row)) this.#bringIntoView(row);
    this.#render();
  }

  /**
   * @param {Row} row
   * @param {Record<string, unknown>} fields
   */
  set(row, fields) {
    this.#keepsSelection = true;
    return this.studio.change(`Change ${row.name}`, [{ set: pairs(fields), where: [`id=${row.id}`] }]);
  }

  /**
   * @param {string} label
   * @param {AdventureOperation[]} edits
   */
  operate(label, ...edits) {
    return this.studio.change(
      label,
      edits.map((adventure) => ({ edit: { adventure } })),
    );
  }

  /**
   * @param {Row} from
   * @param {string} direction
   */
  async addRoom(from, direction) {
    const [name] = await ask(`Add a room ${FLAT.includes(direction) ? `to the ${direction}` : direction}`, {
      label: "Name",
    });
    const coords = towards(from, direction, 1);
    /** @type {AdventureOperation[]} */
    const edits = [
      { operation: "add-room", place: addressOf({ ...from, coords }), name },
      { operation: "set-side", place: addressOf(from), direction, type: "opening" },
    ];
    if (name && (await this.operate(`Add ${name}`, ...edits))) this.select(this.game.placeAt(from.map, coords));
  }

  /**
   * @param {Row} item
   * @param {Row} room
   */
  async moveItem(item, room) {
    /** @type {Action} */
    const move = { edit: { adventure: { operation: "move-item", place: addressOf(room) } }, where: [`id=${item.id}`] };
    if (await this.studio.change(`Move ${item.name}`, [move])) this.selectNamed("item", item.name, room);
  }

  /**
   * @param {string} kind
   * @param {string} name
   * @param {Row} room
   */
  selectNamed(kind, name, room) {
    this.select(this.game.all(kind).findLast((row) => row.name === name && this.game.homeOf(row)?.id === room.id));
  }

  /** @param {Row} row */
  remove(row) {
    this.selected = undefined;
    return this.studio.change(`Remove ${row.name}`, [
      { edit: { adventure: { operation: "remove" } }, where: [`id=${row.id}`] },
    ]);
  }

  /** @param {Finding} finding */
  async reveal({ file, line, subject }) {
    const before = this.game.rows.filter(
      (row) => row.file && `/${file}`.endsWith(`/${row.file}`) && row.line <= (line ?? 0),
    );
    // What could not be read has no row, and the row before it is not what the finding is about.
    const nearest = before.toSorted((one, other) => other.line - one.line).slice(0, 1);
    const row = nearest.find(({ name }) => name === subject);
    if (row) this.select(row);
    return !!row && !!this.game.homeOf(row);
  }
}
