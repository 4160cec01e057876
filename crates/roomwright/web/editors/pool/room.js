/** @import { Action, Point, Row, Shortcut } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
/** @import { Box } from "./pictures.js" */
import { Canvas, coordinatesOf, gridLines } from "../../lib/canvas.js";
import { button, group, spacer } from "../../lib/controls.js";
import { fill, h, shape } from "../../lib/dom.js";
import { recall } from "../../lib/place.js";
import { ARROWS, stepOf } from "../../shell/keyboard.js";
import { vocabulary } from "../palaces/options.js";
import { Palette, lineFor } from "./palette.js";
import { PAGE_COLUMNS, ROWS, TILE, boxBetween, overlaps, tiles } from "./pictures.js";
import { inspectRoom } from "./room-inspector.js";
import { Selection, keyOf } from "./selection.js";

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** One room on its grid of tiles. */
export class RoomEditor {
  studio;
  open;
  selection;
  #canvas = new Canvas();
  palette = new Palette(() => {
    this.#render();
    this.#canvas.frame.focus();
  });
  toolbar = h("div", "slot");
  view = h("div", "rows room", this.#canvas.element, this.palette.element);
  inspector = h("div", "scrolls");
  /** @type {Row} */
  room = {};
  /** @type {Row[]} */
  things = [];
  /** @type {Record<string, string>} */
  help = {};
  /** @type {string[]} */
  abilities = [];
  /** Where the brush is. */
  #cursor = { x: 8, y: 8 };

  /** @type {Shortcut[]} */
  shortcuts = [
    { keys: ["Escape", "V"], label: "Put the brush down, or deselect", run: () => this.#letGo() },
    { keys: ["B", "/"], label: "Find a thing to place", run: () => this.palette.find() },
    {
      keys: ["Enter"],
      label: "Place it at the cursor",
      run: () => this.#place(boxBetween(this.#cursor, this.#cursor)),
    },
    { keys: ARROWS, label: "Move the selection or the cursor", run: (event) => this.#nudge(stepOf(event)) },
    { keys: ARROWS.map((key) => `Shift+${key}`), label: "Resize", run: (event) => this.selection.grow(stepOf(event)) },
    {
      keys: [".", ","],
      label: "Select the next or previous thing",
      run: ({ key }) => this.#cycle(key === "." ? 1 : -1),
    },
    { keys: ["Ctrl+C"], label: "Copy", run: () => this.selection.copy() },
    { keys: ["Ctrl+V"], label: "Paste, in any room", run: () => this.selection.paste(this.index) },
    { keys: ["Ctrl+D"], label: "Duplicate", run: () => this.selection.duplicate(this.columns) },
    { keys: ["Delete", "Backspace"], label: "Remove", run: () => this.selection.remove() },
    {
      keys: ["PageDown", "PageUp"],
      label: "Next or previous room",
      run: ({ key }) => this.#turn(key === "PageDown" ? 1 : -1),
    },
  ];

  /**
   * @param {Studio} studio
   * @param {(index: number) => unknown} open
   */
  constructor(studio, open) {
    this.studio = studio;
    this.open = open;
    this.selection = new Selection(studio);
    const { frame } = this.#canvas;
    this.#canvas.onPress((event) => this.#press(event));
    frame.onclick = (event) => void (this.palette.chosen || event.shiftKey || this.#thingAt(event) || this.select([]));
    frame.onpointermove = (event) =>
      void (this.palette.chosen && event.buttons === 0 && this.#aim(this.#locator()(event)));
    frame.oncontextmenu = (event) => {
      event.preventDefault();
      this.#letGo();
    };
  }

  get index() {
    return Number(recall("room"));
  }

  get columns() {
    return this.room.pages * PAGE_COLUMNS;
  }

  get #group() {
    return this.#canvas.part(`pool_index=${this.room.pool_index}`);
  }

  async refresh() {
    const { studio } = this;
    const where = [`pool_index=${this.index}`];
    const answers = [
      studio.list(where),
      studio.list(where, { table: "things" }),
      studio.draw({ pool: { where } }),
      vocabulary(),
    ];
    const [[room], things, [picture], { fields, abilities }] = /** @type {any[]} */ (await Promise.all(answers));
    await this.palette.stock(room.palaceNumber ?? 1);
    const help = Object.fromEntries(Object.entries(fields).map(([name, { description }]) => [name, description]));
    Object.assign(this, { room, things, help, abilities });
    this.selection.follow(things);
    this.#canvas.show(picture.svg, String(room.pool_index));
    this.#canvas.overlay("grid", this.#group, gridLines(this.columns, ROWS, TILE));
    const floors = this.things.filter(({ category, command }) => category === "floor" && command >= 0);
    const marks = floors.map(({ x }) => shape("path", { d: `M${x * TILE + 1} ${ROWS * TILE - 1}v-6l6 3z` }));
    this.#canvas.overlay("floors", this.#group, ...marks);
    this.#render();
  }

  #render() {
    const { chosen } = this.palette;
    fill(
      this.toolbar,
      group(
        "Tools",
        button("Select", () => this.palette.choose(null), { icon: "pointer", pressed: !chosen, hint: "V" }),
        button("Place", () => this.palette.find(), { icon: "brush", pressed: !!chosen, hint: "B" }),
      ),
      spacer(),
      button("Previous room", () => this.#turn(-1), { icon: "previous", bare: true, disabled: this.index === 0 }),
      h("small", null, `Room ${this.index}`),
      button("Next room", () => this.#turn(1), { icon: "next", bare: true }),
    );
    this.#canvas.element.classList.toggle("drawing", !!chosen);
    this.#canvas.hint = chosen
      ? `${chosen.stretches ? "Click or drag" : "Click"} to place ${chosen.shape ? "a floor from that column on" : chosen.kind}. Esc puts the brush down.`
      : "Drag a thing to move it, or its corner to resize it. With Shift, click or drag to select several.";
    this.#aim(this.#cursor);
    const boxes = this.selection.things.map((thing) => this.#boxOf(thing));
    const grips = (this.palette.stretches(this.selection.only) ? boxes : []).map(({ x, y, width, height }) =>
      shape("rect", { class: "grip", x: (x + width) * TILE - 2.5, y: (y + height) * TILE - 2.5, width: 5, height: 5 }),
    );
    this.#canvas.overlay("selection", this.#group, ...boxes.map(tiles), ...grips);
    fill(this.inspector, inspectRoom(this));
  }

  /**
   * The tiles that a thing covers in the picture.
   * @param {Row} thing
   * @returns {Box}
   */
  #boxOf(thing) {
    const handle = thing.category !== "floor" && this.#canvas.part(keyOf(thing));
    if (!handle) return { x: thing.x, y: 0, width: 1, height: ROWS };
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(handle.getAttribute(name)) / TILE);
    return { x, y, width, height };
  }

  /** @returns {(point: Point) => Point} The room's tile nearest to a point of the window. */
  #locator() {
    const locate = this.#group ? coordinatesOf(this.#group) : () => this.#cursor;
    return (point) => this.#inside({ x: Math.floor(locate(point).x / TILE), y: Math.floor(locate(point).y / TILE) });
  }

  /** @param {Point} tile */
  #inside({ x, y }) {
    return { x: clamp(x, 0, this.columns - 1), y: clamp(y, 0, ROWS - 1) };
  }

  /** @param {Box[]} boxes */
  #ghost(boxes) {
    this.#canvas.overlay("ghost", this.#group, ...boxes.map(tiles));
  }

  /** @param {Point} tile */
  #aim(tile) {
    const brush = this.palette.chosen;
    this.#cursor = tile;
    this.#ghost(brush ? [{ ...tile, width: 1, height: 1, ...(brush.hasRow ? {} : { y: 0, height: ROWS }) }] : []);
  }

  /** @param {Event} event */
  #thingAt(event) {
    return this.things.find((thing) => keyOf(thing) === this.#canvas.keyAt(event));
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const [brush, thing, tileAt, { selection }] = [this.palette.chosen, this.#thingAt(press), this.#locator(), this];
    const start = tileAt(press);
    /** @type {(boxesAt: (tile: Point) => Box[], commit: (tile: Point, hasMoved: boolean) => unknown) => void} */
    const drag = (boxesAt, commit) =>
      this.#canvas.drag(press, {
        move: (event) => this.#ghost(boxesAt(tileAt(event))),
        end: (event, hasMoved) => commit(tileAt(event), hasMoved),
        cancel: () => this.#ghost([]),
      });
    if (selection.only && /** @type {Element} */ (press.target).matches(".grip")) {
      const box = this.#boxOf(selection.only);
      const sized = (/** @type {Point} */ { x, y }) =>
        boxBetween(box, { x: Math.max(x, box.x), y: Math.max(y, box.y) });
      const growth = (/** @type {Box} */ { width, height }) => ({ x: width - box.width, y: height - box.height });
      drag(
        (tile) => [sized(tile)],
        (tile, hasMoved) => hasMoved && selection.grow(growth(sized(tile))),
      );
    } else if (brush) {
      const span = (/** @type {Point} */ tile) => boxBetween(brush.stretches ? start : tile, tile);
      drag(
        (tile) => [span(tile)],
        (tile) => this.#place(span(tile)),
      );
    } else if (press.shiftKey) {
      drag(
        (tile) => [boxBetween(start, tile)],
        (tile, hasMoved) => this.#selectMore(hasMoved ? boxBetween(start, tile) : null, thing),
      );
    } else if (thing) {
      if (!selection.things.includes(thing)) this.select([thing]);
      /** @type {(tile: Point) => (own: Row) => Box} */
      const moved =
        ({ x, y }) =>
        (own) => {
          const box = this.#boxOf(own);
          return { ...box, x: box.x + x - start.x, y: own.y === null ? box.y : box.y + y - start.y };
        };
      drag(
        (tile) => selection.things.map(moved(tile)),
        ({ x, y }, hasMoved) => (hasMoved ? this.#nudge({ x: x - start.x, y: y - start.y }) : this.select([thing])),
      );
    }
  }

  /** @param {Row[]} things */
  select(things) {
    this.selection.things = things;
    this.#render();
  }

  /**
   * Adds what lies in a box to the selection or, without a box, switches one thing.
   * @param {Box | null} box
   * @param {Row | undefined} clicked
   */
  #selectMore(box, clicked) {
    /** @param {Row} thing */
    const isSelected = (thing) => {
      const was = this.selection.things.includes(thing);
      return box
        ? was || (thing.category !== "floor" && overlaps(box, this.#boxOf(thing)))
        : was !== (thing === clicked);
    };
    this.select(this.things.filter(isSelected));
  }

  /** @param {Point} tile */
  pointAt(tile) {
    this.#canvas.overlay("fault", this.#group, tiles(boxBetween(tile, tile)));
  }

  #letGo() {
    if (this.palette.chosen) this.palette.choose(null);
    else if (this.selection.things.length > 0) this.select([]);
    else return false;
  }

  /** @param {number} by */
  #cycle(by) {
    const { only } = this.selection;
    const at = only ? this.things.indexOf(only) + by : Math.min(by, 0);
    this.select(this.things.slice(at % this.things.length).slice(0, 1));
  }

  /** @param {number} by */
  async #turn(by) {
    const [next] = await this.studio.list([`pool_index=${this.index + by}`]);
    if (next) await this.open(next.pool_index);
  }

  /**
   * Edits the room.
   * @param {string} label
   * @param {Action} action
   */
  change(label, action) {
    return this.studio.change(label, [{ ...action, where: [`pool_index=${this.index}`] }]);
  }

  /** @param {Box} box */
  #place(box) {
    const brush = this.palette.chosen;
    if (!brush) return false;
    const thing = { ...brush, x: box.x, y: brush.hasRow ? box.y : null, line: lineFor(brush, box) };
    return this.selection.add(`Place ${brush.kind}`, this.index, [thing]);
  }

  /** @param {Point} by */
  #nudge(by) {
    if (!this.palette.chosen) return this.selection.move(by, this.columns);
    this.#aim(this.#inside({ x: this.#cursor.x + by.x, y: this.#cursor.y + by.y }));
  }
}
