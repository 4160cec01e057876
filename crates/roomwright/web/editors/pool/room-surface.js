/** @import { Handle } from "../../lib/tracker.js" */
/** @import { Point } from "../../lib/types.js" */
/** @import { Brush, Palette } from "./palette.js" */
/** @import { Box } from "./pictures.js" */
/** @import { RoomThings, Thing } from "./things.js" */
import { Canvas, coordinatesOf, gridLines } from "../../lib/canvas.js";
import { shape } from "../../lib/dom.js";
import { lineFor, nearestRow } from "./palette.js";
import { ROWS, TILE, boxBetween, overlaps, tiles } from "./pictures.js";

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** A room's picture, and what the pointer does on it. */
export class RoomSurface {
  canvas = new Canvas();
  #palette;
  /** @type {RoomThings | undefined} */
  #things;
  /** The key of the room's group in the picture. */
  #key = "";
  /** Where the brush is. */
  #cursor = { x: 8, y: 8 };
  #isDragging = false;

  /** @param {Palette} palette */
  constructor(palette) {
    this.#palette = palette;
    this.canvas.onPress((event) => this.#things && this.#press(this.#things, event));
    this.canvas.onClick(() => () => this.#things?.select([]));
    this.canvas.frame.onpointermove = (event) =>
      void (palette.chosen && event.buttons === 0 && this.#aim(this.#locator()(event)));
  }

  get #group() {
    return this.canvas.part(this.#key);
  }

  /**
   * @param {string} svg
   * @param {string} subject
   * @param {RoomThings} things
   */
  show(svg, subject, things) {
    [this.#things, this.#key] = [things, `pool_index=${things.room.row.pool_index}`];
    this.canvas.show(svg, subject);
    this.canvas.overlay("grid", this.#group, gridLines(things.columns, ROWS, TILE));
    const floors = things.all.filter(({ row }) => row.category === "floor" && row.x > 0);
    this.canvas.overlay(
      "floors",
      this.#group,
      ...floors.map(({ row }) => shape("path", { d: `M${row.x * TILE + 1} ${ROWS * TILE - 1}v-6l6 3z` })),
    );
  }

  paint() {
    if (!this.#isDragging) this.#aim(this.#cursor);
    const [boxes, only] = [this.#things?.selected.map((thing) => this.#boxOf(thing)) ?? [], this.#things?.only];
    const grips = (only && this.#palette.brushOf(only.row)?.stretches ? boxes : []).map(({ x, y, width, height }) =>
      shape("rect", { class: "grip", x: (x + width) * TILE - 2.5, y: (y + height) * TILE - 2.5, width: 5, height: 5 }),
    );
    this.canvas.overlay("selection", this.#group, ...boxes.map(tiles), ...grips);
  }

  /** @param {Point} tile */
  pointAt(tile) {
    this.canvas.overlay("fault", this.#group, tiles(boxBetween(tile, tile)));
  }

  /** @param {string} piece */
  #keyOf(piece) {
    return `${this.#key}&${piece.replace(":", "=")}`;
  }

  /**
   * The tiles that a thing covers in the picture.
   * @param {Handle<Thing>} thing
   * @returns {Box}
   */
  #boxOf({ row }) {
    const part = row.category !== "floor" && this.canvas.part(this.#keyOf(row.pieces[0]));
    if (!part) return { x: row.x, y: 0, width: 1, height: ROWS };
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(part.getAttribute(name)) / TILE);
    return row.pieces.length === 1
      ? { x, y, width, height }
      : { x: row.x, y: row.y ?? y, width: row.width, height: row.y === null ? height : row.height };
  }

  /** @returns {(point: Point) => Point} The room's tile nearest to a point of the window. */
  #locator() {
    const locate = this.#group ? coordinatesOf(this.#group) : () => this.#cursor;
    return (point) => this.#inside({ x: Math.floor(locate(point).x / TILE), y: Math.floor(locate(point).y / TILE) });
  }

  /** @param {Point} tile */
  #inside({ x, y }) {
    return { x: clamp(x, 0, (this.#things?.columns ?? 1) - 1), y: clamp(y, 0, ROWS - 1) };
  }

  /** @param {Box[]} boxes */
  #ghost(boxes) {
    this.canvas.overlay("ghost", this.#group, ...boxes.map(tiles));
  }

  /** @param {Point} tile */
  #aim(tile) {
    const brush = this.#palette.chosen;
    this.#cursor = tile;
    this.#ghost(
      brush ? [{ ...tile, width: 1, height: 1, ...(brush.rows.length > 0 ? {} : { y: 0, height: ROWS }) }] : [],
    );
  }

  /** @param {Point} by */
  moveCursor(by) {
    this.#aim(this.#inside({ x: this.#cursor.x + by.x, y: this.#cursor.y + by.y }));
  }

  placeAtCursor() {
    const brush = this.#palette.chosen;
    return !!brush && !!this.#things && place(this.#things, brush, boxBetween(this.#cursor, this.#cursor));
  }

  /**
   * @param {RoomThings} things
   * @param {PointerEvent} press
   */
  #press(things, press) {
    const [brush, tileAt, key, { only }] = [this.#palette.chosen, this.#locator(), this.canvas.keyAt(press), things];
    const [start, thing] = [
      tileAt(press),
      things.all.find(({ row }) => row.pieces.some((piece) => this.#keyOf(piece) === key)),
    ];
    /** @type {(boxesAt: (tile: Point) => Box[], commit: (tile: Point, hasMoved: boolean) => unknown) => void} */
    const drag = (boxesAt, commit) => {
      const stop = () => ((this.#isDragging = false), this.#ghost([]));
      this.#isDragging = true;
      this.canvas.drag(press, {
        move: (event) => this.#ghost(boxesAt(tileAt(event))),
        end: (event, hasMoved) => (stop(), commit(tileAt(event), hasMoved)),
        cancel: stop,
      });
    };
    if (only && /** @type {Element} */ (press.target).matches(".grip")) {
      const box = this.#boxOf(only);
      const sized = (/** @type {Point} */ { x, y }) =>
        boxBetween(box, { x: Math.max(x, box.x), y: Math.max(y, box.y) });
      const growth = (/** @type {Box} */ { width, height }) => ({ x: width - box.width, y: height - box.height });
      drag(
        (tile) => [sized(tile)],
        (tile, hasMoved) => hasMoved && things.grow(only, growth(sized(tile))),
      );
    } else if (brush) {
      const span = (/** @type {Point} */ tile) => boxBetween(brush.stretches ? start : tile, tile);
      drag(
        (tile) => [span(tile)],
        (tile) => place(things, brush, span(tile)),
      );
    } else if (press.shiftKey) {
      drag(
        (tile) => [boxBetween(start, tile)],
        (tile, hasMoved) => this.#selectMore(things, hasMoved ? boxBetween(start, tile) : null, thing),
      );
    } else if (thing) {
      // Of things that lie on one another, such as a copy and its original, the selected ones are meant.
      const isUnderPointer = (/** @type {Handle<Thing>} */ own) => own.row.line === thing.row.line;
      const meant = things.selected.find(isUnderPointer) ?? thing;
      if (!things.selected.includes(meant)) things.select([meant]);
      const { selected } = things;
      /** @type {(tile: Point) => (own: Handle<Thing>) => Box} */
      const moved =
        ({ x, y }) =>
        (own) => {
          const box = this.#boxOf(own);
          return { ...box, x: box.x + x - start.x, y: own.row.y === null ? box.y : box.y + y - start.y };
        };
      drag(
        (tile) => selected.map(moved(tile)),
        ({ x, y }, hasMoved) =>
          hasMoved ? things.move(selected, { x: x - start.x, y: y - start.y }) : things.select([meant]),
      );
    }
  }

  /**
   * Adds what lies in a box to the selection or, without a box, switches one thing.
   * @param {RoomThings} things
   * @param {Box | null} box
   * @param {Handle<Thing> | undefined} clicked
   */
  #selectMore(things, box, clicked) {
    /** @param {Handle<Thing>} thing */
    const isSelected = (thing) => {
      const was = things.selected.includes(thing);
      return box
        ? was || (thing.row.category !== "floor" && overlaps(box, this.#boxOf(thing)))
        : was !== (thing === clicked);
    };
    things.select(things.all.filter(isSelected));
  }
}

/**
 * @param {RoomThings} things
 * @param {Brush} brush
 * @param {Box} drawn
 */
function place(things, brush, drawn) {
  const box = { ...drawn, y: nearestRow(brush, drawn.y) };
  const thing = {
    ...box,
    ...(brush.rows.length > 0 ? {} : { y: null, height: 1 }),
    kind: brush.kind,
    line: lineFor(brush, box),
  };
  return things.add(`Place ${brush.kind}`, () => [thing]);
}
