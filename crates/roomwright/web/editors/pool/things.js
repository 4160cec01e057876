/** @import { Answers } from "schemas/studio-answers" */
/** @import { Handle } from "../../lib/tracker.js" */
/** @import { Action, Point, Row } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
/** @import { Palette } from "./palette.js" */
import { call, pairs } from "../../lib/api.js";
import { count } from "../../lib/text.js";
import { Tracker } from "../../lib/tracker.js";
import { nearestRow } from "./palette.js";
import { PAGE_COLUMNS, ROWS } from "./pictures.js";
import { whereIs } from "./rooms.js";

/** @typedef {Answers["things"][number]} Thing */
/** @typedef {Pick<Thing, "kind" | "x" | "y" | "width" | "height" | "line">} NewThing */

/** Things that were copied, for any room of any pool. @type {Thing[]} */
let clipboard = [];

/** The things of one room, those of them that are selected, and their edits. */
export class RoomThings {
  #studio;
  #path;
  #palette;
  room;
  /** @type {Tracker<Thing>} */
  #tracker = new Tracker(
    ({ kind, x, y, width, height }) => `${kind} ${x},${y} ${width}x${height}`,
    ({ kind, width, height }) => `${kind} ${width}x${height}`,
    ({ category, x, y }) => `${category} ${x},${y}`,
  );
  /** @type {Handle<Thing>[]} */
  #selected = [];
  /** What the edit under way adds. @type {NewThing[]} */
  #coming = [];

  /**
   * @param {Studio} studio
   * @param {string} path
   * @param {Palette} palette
   * @param {Handle<Row<"pool rooms">>} room
   */
  constructor(studio, path, palette, room) {
    this.#studio = studio;
    this.#path = path;
    this.#palette = palette;
    this.room = room;
  }

  async refresh() {
    const known = [...this.all.filter(({ isGone }) => !isGone).map(({ row }) => row), ...this.#coming];
    this.#coming = [];
    this.#tracker.update(await call("things", { path: this.#path, room: this.room.row.pool_index, known }));
  }

  get all() {
    return this.#tracker.all;
  }

  get selected() {
    return this.#selected.filter(({ isGone }) => !isGone);
  }

  /** The thing, if just one is selected. */
  get only() {
    return this.selected.length === 1 ? this.selected[0] : undefined;
  }

  get columns() {
    return this.room.row.pages * PAGE_COLUMNS;
  }

  /** @param {Handle<Thing>[]} things */
  select(things) {
    this.#selected = things;
    this.#studio.update();
  }

  /**
   * An action on some commands and enemies of the room.
   * @param {string[]} pieces
   * @param {Action} action
   * @returns {Action}
   */
  #on(pieces, action) {
    return { ...action, table: "things", where: [...whereIs(this.room.existing), `among=${pieces}`] };
  }

  /**
   * @param {Handle<Thing>} thing
   * @param {Partial<Thing> | ((now: Thing) => Partial<Thing>)} fields
   * @param {string} [verb]
   * @param {Record<string, string>} [typed] Fields as they were typed, in place of `fields`.
   */
  set(thing, fields, verb = "Change", typed) {
    /** @type {Partial<Thing>} */
    let changed = {};
    const plan = () => {
      const now = thing.existing;
      const [first, ...others] = now.pieces;
      changed = typeof fields === "function" ? fields(now) : fields;
      if (others.length === 0) return [this.#on([first], { set: pairs(typed ?? changed) })];
      // The first piece becomes the whole rectangle, which the library splits again.
      const { x, y, width, height } = now;
      const whole = { x, width, ...(y === null ? {} : { y, height }), ...(typed ?? changed) };
      return [this.#on(others, { edit: { pool: { operation: "remove" } } }), this.#on([first], { set: pairs(whole) })];
    };
    const taken = () => void (thing.row = { ...thing.row, ...changed });
    return this.#studio.change(`${verb} ${thing.row.kind}`, plan, { path: this.#path, taken });
  }

  /**
   * Moves things together, as far as the room lets them.
   * @param {Handle<Thing>[]} things
   * @param {Point} by
   */
  move(things, by) {
    let [right, down] = [0, 0];
    const plan = () => {
      const rows = things.map(({ existing }) => existing);
      /** @type {(wanted: number, starts: number[], ends: number[], size: number) => number} */
      const allowed = (wanted, starts, ends, size) =>
        Math.max(-Math.min(...starts), Math.min(wanted, Math.max(0, size - Math.max(...ends))));
      const placed = rows.flatMap(({ y, height }) => (y === null ? [] : [{ y, height }]));
      right = allowed(
        by.x,
        rows.map(({ x }) => x),
        rows.map(({ x }) => x + 1),
        this.columns,
      );
      down =
        placed.length > 0
          ? allowed(
              by.y,
              placed.map(({ y }) => y),
              placed.map(({ y, height }) => y + height),
              ROWS,
            )
          : 0;
      const [{ y }] = rows;
      if (rows.length === 1 && y !== null) down = nearestRow(this.#palette.brushOf(rows[0]), y + down, down) - y;
      const pieces = rows.flatMap((row) => row.pieces);
      return right === 0 && down === 0
        ? []
        : [this.#on(pieces, { edit: { pool: { operation: "shift", right, down } } })];
    };
    /** @param {Handle<Thing>} thing */
    const moved = (thing) =>
      (thing.row = { ...thing.row, x: thing.row.x + right, y: thing.row.y === null ? null : thing.row.y + down });
    return (
      things.length > 0 &&
      this.#studio.change(`Move ${titleOf(things)}`, plan, { path: this.#path, taken: () => things.forEach(moved) })
    );
  }

  /**
   * @param {Handle<Thing>} thing
   * @param {Point} by
   */
  grow(thing, by) {
    /** @param {Thing} now */
    const sized = ({ width, height, y }) => ({
      width: Math.max(1, width + by.x),
      ...(y === null ? {} : { height: Math.max(1, height + by.y) }),
    });
    return this.set(thing, sized, "Resize");
  }

  /** @param {Handle<Thing>[]} things */
  remove(things) {
    const plan = () => {
      const pieces = things.flatMap(({ row, isGone }) => (isGone ? [] : row.pieces));
      return pieces.length > 0 ? [this.#on(pieces, { edit: { pool: { operation: "remove" } } })] : [];
    };
    const taken = () => things.forEach((thing) => (thing.isGone = true));
    return things.length > 0 && this.#studio.change(`Remove ${titleOf(things)}`, plan, { path: this.#path, taken });
  }

  /**
   * Adds things, and selects them.
   * @param {string} label
   * @param {() => NewThing[]} make
   */
  add(label, make) {
    /** @type {NewThing[]} */
    let things = [];
    /** @returns {Action[]} */
    const plan = () =>
      (things = make()).map(({ line }) => ({
        edit: { pool: { operation: "add", thing: line } },
        where: whereIs(this.room.existing),
      }));
    const [taken, loaded] = [() => void (this.#coming = things), () => this.select(this.#tracker.added)];
    return this.#studio.change(label, plan, { path: this.#path, taken, loaded });
  }

  /** @param {Handle<Thing>[]} things */
  duplicate(things) {
    const copies = () => {
      const rows = things.map(({ existing }) => existing);
      const left = Math.min(...rows.map(({ x }) => x));
      const span = Math.max(...rows.map(({ x, width }) => x + width)) - left;
      const right = left + 2 * span <= this.columns ? span : -Math.min(span, left);
      return rows.map((row) => ({ ...row, x: row.x + right, line: row.line.replace(/ \d+/, ` ${row.x + right}`) }));
    };
    return things.length > 0 && this.add(`Duplicate ${titleOf(things)}`, copies);
  }

  copy() {
    const things = this.selected;
    return (
      things.length > 0 &&
      !String(getSelection()) &&
      this.#studio.inTurn(() => (clipboard = things.map(({ row }) => row)))
    );
  }

  paste() {
    return this.add("Paste", () => clipboard);
  }
}

/** @param {Handle<Thing>[]} things */
export function titleOf(things) {
  return things.length === 1 ? things[0].row.kind : count(things.length, "thing");
}
