/** @import { Action, Finding, MinimapOperation, Listing, Point, Row, Shortcut } from "../../lib/types.js" */
/** @import { ChangeOptions, Studio } from "../../shell/studio.js" */
/** @import { Cell, Spot, Tool } from "./tools.js" */
import { declarations, fieldsOf } from "../../lib/api.js";
import { button, group, spacer } from "../../lib/controls.js";
import { ask, askOperation } from "../../lib/dialog.js";
import { inWords } from "../../lib/text.js";
import { ARROWS, stepOf } from "../../shell/keyboard.js";
import { FloorSurface } from "./floor-surface.js";
import { inspectFloor } from "./inspector.js";
import { Preview } from "./preview.js";
import { TOOLS, cellsBetween, nameOf } from "./tools.js";

const [SELECT, ROOMS, OPENINGS, ERASE] = TOOLS;

/** One floor of a dungeon, among the others as the game shows them. */
export class MinimapEditor {
  studio;
  #listing;
  #surface = new FloorSurface();
  /** @type {Row<"minimap floors"> | undefined} */
  #floor;
  /** @type {Cell[]} */
  #cells = [];
  /** @type {Row<"minimap overrides">[]} */
  overrides = [];
  /** The chests, bosses and walls that the game's data has on this floor. @type {Row<"minimap keys">[]} */
  gameKeys = [];
  /** @type {Point | null} */
  selected = null;
  #tool = SELECT;
  #preview;
  #isPreviewing = false;

  /** @type {Shortcut[]} */
  shortcuts = [
    ...TOOLS.map((tool) => ({ keys: [tool.key], label: tool.label, run: () => this.#take(tool) })),
    { keys: ["P"], label: "Preview a state", run: () => this.#switchPreview() },
    { keys: ARROWS, label: "Go to the next cell", run: (event) => this.#walk(event, false) },
    {
      keys: ARROWS.map((key) => `Shift+${key}`),
      label: "Paint rooms on the way",
      run: (event) => this.#walk(event, true),
    },
    { keys: ["Enter"], label: "Use the tool on the cell", run: () => this.#useOnSelection(this.#tool) },
    { keys: ["Delete", "Backspace"], label: "Erase the cell", run: () => this.#useOnSelection(ERASE) },
    { keys: ["Escape"], label: "Deselect", run: () => !!this.selected && this.select(null) },
  ];

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   */
  constructor(studio, listing) {
    this.studio = studio;
    this.#listing = listing;
    this.#preview = new Preview(studio);
    const { canvas } = this.#surface;
    canvas.onPress((press) => this.#press(press));
    canvas.onClick((press) => this.#click(canvas.keyAt(press)));
    canvas.frame.onpointermove = (event) =>
      void (this.#tool.operations && !this.#isPreviewing && this.#aim(this.#surface.locator()(event)));
    canvas.frame.onpointerleave = () => canvas.overlay("ghost");
  }

  dispose() {
    this.#surface.canvas.dispose();
  }

  /** The first edit of a game with mods moves the floor into the mod. */
  get listing() {
    return this.studio.listingOf(this.#listing.path) ?? this.#listing;
  }

  /** The files of this floor's dungeon. */
  get #siblings() {
    const folderOf = (/** @type {Listing} */ { path, name, context }) => context ?? path.slice(0, -name.length);
    const isOfDungeon = (/** @type {string} */ name) =>
      name.toLowerCase().replace(/_\d+(_alt)?\.\w+$/, "") === this.#floor?.dungeon?.toLowerCase();
    const others = this.studio.state.documents.filter(
      (own) => own.kind === "minimap" && folderOf(own) === folderOf(this.listing) && isOfDungeon(own.name),
    );
    return others.length > 0 ? others : [this.listing];
  }

  async refresh() {
    const { studio } = this;
    [[this.#floor], this.#cells, this.overrides, this.gameKeys] = await Promise.all([
      studio.list("minimap floors"),
      studio.list("minimap cells"),
      studio.list("minimap overrides"),
      this.listing.context === null ? [] : studio.list("minimap keys"),
    ]);
    if (this.#isPreviewing) await this.#preview.load(this.#siblings);
    const [picture] = await studio.draw({ minimap: this.#isPreviewing ? this.#preview.options : { labels: true } });
    this.#surface.show(picture.svg, `${this.#listing.path} ${this.#isPreviewing}`, this.#floor, !this.#isPreviewing);
  }

  render() {
    const [floor, isPreviewing] = [this.#floor, this.#isPreviewing];
    const tools = TOOLS.map((tool) =>
      button(tool.label, () => this.#take(tool), {
        icon: tool.icon,
        pressed: tool === this.#tool && !isPreviewing,
        hint: tool.key,
      }),
    );
    const hint = isPreviewing ? "Click a room to visit it, or to forget the visit." : this.#tool.hint;
    return {
      toolbar: [
        group("Tools", tools),
        spacer(),
        button("Operations", () => this.#askOperation(), { icon: "more", bare: true }),
        button("Preview", () => this.#switchPreview(), { icon: "eye", pressed: isPreviewing, hint: "P" }),
      ],
      view: this.#surface.canvas.render(hint, this.#tool.operations && !isPreviewing ? "panel drawing" : "panel"),
      inspector: isPreviewing ? this.#preview.render() : floor && inspectFloor(this, floor),
    };
  }

  paint() {
    this.#surface.markCell("selection", this.#isPreviewing ? null : this.selected);
  }

  /** @param {Spot} spot */
  #aim(spot) {
    if (this.#tool === OPENINGS) this.#surface.markSide("ghost", spot);
    else this.#surface.markCell("ghost", spot);
  }

  /** @param {Tool} tool */
  #take(tool) {
    this.#tool = tool;
    this.#surface.canvas.frame.focus();
    return this.#isPreviewing ? this.#switchPreview() : this.studio.update();
  }

  #switchPreview() {
    return this.studio.inTurn(() => ((this.#isPreviewing = !this.#isPreviewing), this.studio.load()));
  }

  /** @param {Point | null} cell */
  select(cell) {
    this.selected = cell && { x: cell.x, y: cell.y };
    this.studio.update();
  }

  /** @param {Point | null} at */
  cellAt(at) {
    return this.#cells.find(({ x, y }) => x === at?.x && y === at?.y);
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const [tool, spotAt, { canvas }] = [this.#tool, this.#surface.locator(), this.#surface];
    let last = spotAt(press);
    if (this.#isPreviewing || last.x < 0 || last.y < 0) return;
    if (tool.operations) {
      let hasBegun = false;
      const isJoined = () => hasBegun || ((hasBegun = true), false);
      void this.#use(tool, last, undefined, isJoined);
      /** @param {PointerEvent} event */
      const move = (event) => {
        for (const spot of cellsBetween(last, spotAt(event)).filter(({ x, y }) => x >= 0 && y >= 0)) {
          void this.#use(tool, spot, last, isJoined);
          last = spot;
        }
      };
      canvas.drag(press, tool.strokes ? { move } : {});
    } else if (this.cellAt(last)?.icon) {
      this.select(last);
      /** @param {PointerEvent} event */
      const end = (event) => {
        const [from, to] = [nameOf(last), nameOf(spotAt(event))];
        canvas.overlay("ghost");
        if (from !== to)
          void this.operate(
            "Move an icon",
            { operation: "move-icon", from, to },
            { taken: () => this.select(spotAt(event)) },
          );
      };
      canvas.drag(press, { move: (event) => this.#aim(spotAt(event)), end, cancel: () => canvas.overlay("ghost") });
    }
  }

  /** @param {string | null} key */
  #click(key) {
    const { name, x, y } = fieldsOf(key ?? "");
    const cell = x === undefined ? null : { x: Number(x), y: Number(y) };
    if (this.#isPreviewing) return () => cell && this.#preview.visit(name, cell);
    const other =
      name === this.#floor?.name ? undefined : this.#siblings.find((own) => own.name.replace(/\.\w+$/, "") === name);
    return () => (other ? this.studio.go({ doc: other.path }) : this.select(cell));
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} paints
   */
  #walk(event, paints) {
    if (this.#isPreviewing) return false;
    const [from, by] = [this.selected && { ...this.selected, side: "N" }, stepOf(event)];
    const to = { x: Math.max(0, from ? from.x + by.x : 0), y: Math.max(0, from ? from.y + by.y : 0), side: "N" };
    if (paints && from) void Promise.all([this.#use(ROOMS, from), this.#use(ROOMS, to, from)]);
    this.select(to);
  }

  /** @param {Tool} tool */
  #useOnSelection(tool) {
    return !!this.selected && !this.#isPreviewing && this.#use(tool, { ...this.selected, side: "N" });
  }

  /**
   * @param {Tool} tool
   * @param {Spot} spot
   * @param {Spot} [from]
   * @param {() => boolean} [isJoined] Whether the stroke has changed anything yet.
   */
  #use(tool, spot, from, isJoined) {
    const operations = () => tool.operations?.(spot, this.cellAt(spot), from) ?? [];
    const [first] = operations();
    this.select(spot);
    if (first?.operation === "place-icon") return this.placeIcon(spot, first.icon === "boss" ? "boss" : "chest");
    return this.change(`Use ${tool.label}`, () => operations().map((minimap) => ({ edit: { minimap } })), { isJoined });
  }

  /**
   * With the key of what the game has there, or else with one that the user gives.
   * @param {Point} cell
   * @param {"chest" | "boss"} icon
   * @param {string} [key]
   * @returns {unknown}
   */
  placeIcon(cell, icon, key = this.gameKeys.find((row) => row.kind === icon && row.cell === nameOf(cell))?.key) {
    if (key) return this.operate(`Place a ${icon}`, { operation: "place-icon", cell: nameOf(cell), icon, key });
    const offers = this.gameKeys.filter((row) => row.kind === icon).map((row) => row.key);
    return ask(`Place a ${icon}`, [{ label: "Key", offers }], (typed) => this.placeIcon(cell, icon, typed));
  }

  /** The new floor gets a place of its own in the panel, and is opened. */
  async addFloor() {
    const known = new Set(this.#siblings.map(({ name }) => name));
    const added = await this.operate("Add a floor", { operation: "add-floor", width: 3, height: 3 });
    const floor = this.#siblings.find(({ name }) => !known.has(name));
    if (!added || !floor) return;
    await this.operate(
      "Add a floor",
      { operation: "arrange" },
      { isJoined: () => true, announce: `Added ${floor.name}, and arranged the floors side by side.` },
    );
    await this.studio.go({ doc: floor.path });
  }

  async #askOperation() {
    /** @param {MinimapOperation} operation */
    const run = (operation) =>
      this.operate(inWords(operation.operation), operation, { announce: `Done: ${inWords(operation.operation)}.` });
    const [keys, cell] = [this.gameKeys.map(({ key }) => key), this.selected ? [nameOf(this.selected)] : []];
    askOperation((await declarations()).operations.minimap, run, {
      without: ["remove"],
      offers: (name) => ({ key: keys, cell })[name],
    });
  }

  /**
   * @param {string} label
   * @param {Action[] | (() => Action[])} plan
   * @param {ChangeOptions} [options]
   */
  change(label, plan, options) {
    return this.studio.change(label, plan, { path: this.listing.path, ...options });
  }

  /**
   * @param {string} label
   * @param {MinimapOperation} minimap
   * @param {ChangeOptions} [options]
   */
  operate(label, minimap, options) {
    return this.change(label, [{ edit: { minimap } }], options);
  }

  /** @param {Finding} finding */
  async reveal({ subject, file }) {
    const [, x, y] = subject.match(/^(\d+),(\d+)$/) ?? [];
    if (x === undefined || file !== this.listing.path) return false;
    await (this.#isPreviewing ? this.#switchPreview() : this.studio.inTurn(() => {}));
    this.select({ x: Number(x), y: Number(y) });
    this.#surface.markCell("fault", this.selected);
    return true;
  }
}
