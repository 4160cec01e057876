/** @import { Action, Point, Row, Shortcut } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
/** @import { Brush } from "./palette.js" */
/** @import { Box } from "./pictures.js" */
import { Latest, conditionsOf, pairs } from "../../lib/api.js";
import { Canvas, coordinatesOf } from "../../lib/canvas.js";
import { button, group, spacer } from "../../lib/controls.js";
import { fill, h, shape } from "../../lib/dom.js";
import { recall } from "../../lib/place.js";
import { ARROWS, stepOf } from "../../shell/keyboard.js";
import { vocabulary } from "../palaces/options.js";
import { Palette, lineFor } from "./palette.js";
import { PAGE_COLUMNS, ROWS, TILE } from "./pictures.js";
import { inspectRoom } from "./room-inspector.js";

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Box} box In tiles. */
const tiles = ({ x, y, width, height }) =>
  shape("rect", { x: x * TILE, y: y * TILE, width: width * TILE, height: height * TILE });

/** @param {Row} thing */
const keyOf = ({ pool_index, command, enemy }) =>
  `pool_index=${pool_index}&${enemy === undefined ? `command=${command}` : `enemy=${enemy}`}`;

/** One room on its grid of tiles. */
export class RoomEditor {
  studio;
  open;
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
  /** @type {Row | undefined} */
  selected;
  /** @type {Record<string, string>} */
  help = {};
  /** @type {string[]} */
  abilities = [];
  /** What the selection will look like after the edit under way, which may renumber the things. @type {Row | undefined} */
  #expected;
  /** Where the brush is. */
  #cursor = { x: 8, y: 8 };
  #loading = new Latest();

  /** @type {Shortcut[]} */
  shortcuts = [
    { keys: ["Escape", "V"], label: "Put the brush down, or deselect", run: () => this.#letGo() },
    { keys: ["B", "/"], label: "Find a thing to place", run: () => this.palette.find() },
    {
      keys: ["Enter"],
      label: "Place it at the cursor",
      run: () => !!this.palette.chosen && this.#place(this.palette.chosen, { ...this.#cursor, width: 1, height: 1 }),
    },
    { keys: ARROWS, label: "Move the selection or the cursor", run: (event) => this.#nudge(stepOf(event)) },
    {
      keys: ARROWS.map((key) => `Shift+${key}`),
      label: "Resize the selection",
      run: (event) => this.#grow(stepOf(event)),
    },
    {
      keys: [".", ","],
      label: "Select the next or previous thing",
      run: ({ key }) => this.#cycle(key === "." ? 1 : -1),
    },
    { keys: ["Ctrl+D"], label: "Duplicate", run: () => this.duplicate() },
    { keys: ["Delete", "Backspace"], label: "Remove", run: () => this.remove() },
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
    const { element, frame } = this.#canvas;
    element.addEventListener(
      "pointerdown",
      (event) => frame.contains(/** @type {Node} */ (event.target)) && this.#press(event),
      { capture: true },
    );
    frame.addEventListener("click", (event) => this.palette.chosen || this.#thingAt(event) || this.select(undefined));
    frame.addEventListener(
      "pointermove",
      (event) => this.palette.chosen && event.buttons === 0 && this.#aim(this.#locator()(event)),
    );
    frame.addEventListener(
      "contextmenu",
      (event) => this.palette.chosen && (event.preventDefault(), this.palette.choose(null)),
    );
  }

  get index() {
    return Number(recall("room"));
  }

  get #group() {
    return this.#canvas.part(`pool_index=${this.room.pool_index}`);
  }

  get #columns() {
    return this.room.pages * PAGE_COLUMNS;
  }

  refresh() {
    const where = [`pool_index=${this.index}`];
    const answers = Promise.all([
      this.studio.list(where),
      this.studio.list(where, { of: "things" }),
      this.studio.draw({ where }),
      vocabulary(),
    ]);
    return this.#loading.take(answers, async ([[room], things, [picture], { help, abilities }]) => {
      await this.palette.stock(room.palaceNumber ?? 1);
      const wanted = room.pool_index === this.room.pool_index ? (this.#expected ?? this.selected) : undefined;
      const alike = things.filter(({ category, kind }) => category === wanted?.category && kind === wanted?.kind);
      this.selected =
        alike.findLast(({ x, y }) => x === wanted?.x && y === wanted?.y) ??
        alike.find((thing) => wanted && keyOf(thing) === keyOf(wanted));
      [this.room, this.things, this.help, this.abilities, this.#expected] = [room, things, help, abilities, undefined];
      this.#canvas.show(picture.svg, String(room.pool_index));
      this.#drawGuides();
      this.#render();
    });
  }

  #drawGuides() {
    const columns = Array.from({ length: this.#columns }, (_, x) => `M${x * TILE} 0v${ROWS * TILE}`);
    const rows = Array.from({ length: ROWS }, (_, y) => `M0 ${y * TILE}h${this.#columns * TILE}`);
    this.#canvas.overlay("grid", this.#group, shape("path", { d: [...columns, ...rows].join("") }));
    const floors = this.things.filter(({ category, command }) => category === "floor" && command >= 0);
    this.#canvas.overlay(
      "floors",
      this.#group,
      ...floors.map(({ x }) => shape("path", { d: `M${x * TILE + 1} ${ROWS * TILE - 1}v-6l6 3z` })),
    );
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
      : "Drag a thing to move it, or its corner to resize it. The wheel zooms.";
    this.#aim(this.#cursor);
    const box = this.selected && this.#boxOf(this.selected);
    const canGrow =
      box && this.palette.brushes.some(({ kind, stretches }) => stretches && kind === this.selected?.kind);
    const grip = canGrow
      ? [
          shape("rect", {
            class: "grip",
            x: (box.x + box.width) * TILE - 2.5,
            y: (box.y + box.height) * TILE - 2.5,
            width: 5,
            height: 5,
          }),
        ]
      : [];
    this.#canvas.overlay("selection", box && this.#group, ...(box ? [tiles(box), ...grip] : []));
    fill(this.inspector, inspectRoom(this));
  }

  /**
   * The tiles that a thing covers in the picture.
   * @param {Row} thing
   * @returns {Box}
   */
  #boxOf(thing) {
    const box = thing.category !== "floor" && this.#canvas.part(keyOf(thing))?.getBBox();
    if (!box) return { x: thing.x, y: 0, width: 1, height: ROWS };
    return { x: box.x / TILE, y: box.y / TILE, width: box.width / TILE, height: box.height / TILE };
  }

  /** @returns {(point: Point) => Point} The room's tile nearest to a point of the window. */
  #locator() {
    const locate = this.#group ? coordinatesOf(this.#group) : () => this.#cursor;
    return (point) => this.#inside({ x: Math.floor(locate(point).x / TILE), y: Math.floor(locate(point).y / TILE) });
  }

  /** @param {Point} tile */
  #inside({ x, y }) {
    return { x: clamp(x, 0, this.#columns - 1), y: clamp(y, 0, ROWS - 1) };
  }

  /** @param {Box | null} box */
  #ghost(box) {
    this.#canvas.overlay("ghost", box && this.#group, ...(box ? [tiles(box)] : []));
  }

  /** @param {Point} tile */
  #aim(tile) {
    const brush = this.palette.chosen;
    this.#cursor = tile;
    this.#ghost(brush && { ...tile, width: 1, height: 1, ...(brush.hasRow ? {} : { y: 0, height: ROWS }) });
  }

  /** @param {Event} event */
  #thingAt(event) {
    return this.things.find((thing) => keyOf(thing) === this.#canvas.keyAt(event));
  }

  /** @param {PointerEvent} press */
  #press(press) {
    if (press.button !== 0 || !this.#group) return;
    const isGrip = /** @type {Element} */ (press.target).matches(".grip");
    const [brush, thing, tileAt] = [
      this.palette.chosen,
      isGrip ? this.selected : this.#thingAt(press),
      this.#locator(),
    ];
    const start = tileAt(press);
    /** @type {(event: Point) => Point} */
    const offset = (event) => ({ x: tileAt(event).x - start.x, y: tileAt(event).y - start.y });
    /** @type {(shapeAt: (event: Point) => Box, commit: (event: Point) => unknown, isClick?: boolean) => void} */
    const drag = (shapeAt, commit, isClick = false) =>
      this.#canvas.drag(press, {
        move: (event) => this.#ghost(shapeAt(event)),
        end: (event, hasMoved) => (hasMoved || isClick) && commit(event),
        cancel: () => this.#ghost(null),
      });
    if (brush && !isGrip) {
      /** @param {Point} event */
      const span = (event) => {
        const [from, to] = [brush.stretches ? start : tileAt(event), tileAt(event)];
        return {
          x: Math.min(from.x, to.x),
          y: Math.min(from.y, to.y),
          width: Math.abs(from.x - to.x) + 1,
          height: Math.abs(from.y - to.y) + 1,
        };
      };
      drag(span, (event) => this.#place(brush, span(event)), true);
    } else if (thing && isGrip) {
      const box = this.#boxOf(thing);
      /** @param {Point} event */
      const sized = (event) => ({
        ...box,
        width: Math.max(1, tileAt(event).x - box.x + 1),
        height: thing.y === null ? box.height : Math.max(1, tileAt(event).y - box.y + 1),
      });
      drag(sized, (event) => this.#grow({ x: sized(event).width - box.width, y: sized(event).height - box.height }));
    } else if (thing) {
      this.select(thing);
      const box = this.#boxOf(thing);
      drag(
        (event) => ({ ...box, x: box.x + offset(event).x, y: box.y + (thing.y === null ? 0 : offset(event).y) }),
        (event) => this.#nudge(offset(event)),
      );
    }
  }

  /** @param {Row | undefined} thing */
  select(thing) {
    this.selected = thing;
    this.#render();
  }

  /** @param {Point} tile */
  pointAt(tile) {
    this.#canvas.overlay("fault", this.#group, tiles({ ...tile, width: 1, height: 1 }));
  }

  #letGo() {
    if (this.palette.chosen) this.palette.choose(null);
    else if (this.selected) this.select(undefined);
    else return false;
  }

  /** @param {number} by */
  #cycle(by) {
    const at = this.selected ? this.things.indexOf(this.selected) + by : Math.min(by, 0);
    this.select(this.things.at(at % this.things.length));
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

  /**
   * @param {Brush} brush
   * @param {Box} box
   */
  #place(brush, box) {
    this.#expected = { category: brush.category, kind: brush.kind, x: box.x, y: brush.hasRow ? box.y : null };
    return this.change(`Place ${brush.kind}`, { edit: ["add", lineFor(brush, box)] });
  }

  /**
   * Sets fields of the selected thing.
   * @param {string} verb
   * @param {(thing: Row) => Row} fieldsFor
   */
  setSelected(verb, fieldsFor) {
    if (!this.selected) return false;
    return this.studio.change(`${verb} ${this.selected.kind}`, () => {
      const thing = this.selected;
      if (!thing) return [];
      const fields = fieldsFor(thing);
      this.#expected = { ...thing, ...fields };
      return [{ set: pairs(fields), where: conditionsOf(keyOf(thing)) }];
    });
  }

  /** @param {Point} by */
  #nudge(by) {
    if (this.palette.chosen) return this.#aim(this.#inside({ x: this.#cursor.x + by.x, y: this.#cursor.y + by.y }));
    return this.setSelected("Move", ({ x, y }) => {
      const to = this.#inside({ x: x + by.x, y: y + by.y });
      return { x: to.x, y: y === null ? null : to.y };
    });
  }

  /** @param {Point} by */
  #grow(by) {
    return this.setSelected("Resize", ({ width, height, y }) => ({
      width: Math.max(1, width + by.x),
      height: y === null ? null : Math.max(1, height + by.y),
    }));
  }

  duplicate() {
    if (!this.selected) return false;
    const { line, x, width, kind } = this.selected;
    const column = x + 2 * width <= this.#columns ? x + width : Math.max(0, x - width);
    this.#expected = { ...this.selected, x: column };
    return this.change(`Duplicate ${kind}`, { edit: ["add", line.replace(/ \d+/, ` ${column}`)] });
  }

  remove() {
    if (!this.selected) return false;
    return this.studio.change(`Remove ${this.selected.kind}`, () => {
      const thing = this.selected;
      this.selected = undefined;
      return thing ? [{ edit: ["remove"], where: conditionsOf(keyOf(thing)) }] : [];
    });
  }
}
