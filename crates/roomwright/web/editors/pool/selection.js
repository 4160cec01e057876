/** @import { Action, Point, Row } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
import { conditionsOf, pairs } from "../../lib/api.js";
import { count } from "../../lib/dom.js";
import { ROWS } from "./pictures.js";

/** Things that were copied, for any room of any pool. @type {Row[]} */
let clipboard = [];

/**
 * A thing's key in the picture.
 * @param {Row} thing
 */
export function keyOf({ pool_index, command, enemy }) {
  return `pool_index=${pool_index}&${enemy === undefined ? `command=${command}` : `enemy=${enemy}`}`;
}

/** The selected things of a room, and the edits of them. */
export class Selection {
  #studio;
  /** @type {Row[]} */
  things = [];
  /** What they will look like after the edit under way, which may renumber them. @type {Row[] | null} */
  #expected = null;

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /** The thing, if just one is selected. */
  get only() {
    return this.things.length === 1 ? this.things[0] : undefined;
  }

  get title() {
    return this.only?.kind ?? count(this.things.length, "thing");
  }

  /**
   * Finds the same things among a room's rows as they are now.
   * @param {Row[]} rows
   */
  follow(rows) {
    const found = (this.#expected ?? this.things).flatMap((wanted) => {
      const alike = rows.filter((row) =>
        ["pool_index", "category", "kind"].every((name) => row[name] === wanted[name]),
      );
      return (
        alike.findLast(({ x, y }) => x === wanted.x && y === wanted.y) ??
        alike.find((row) => keyOf(row) === keyOf(wanted)) ??
        []
      );
    });
    this.things = [...new Set(found)];
    this.#expected = null;
  }

  /**
   * Edits each thing in the queue's turn, when those before have settled what is selected.
   * @param {string} verb
   * @param {(things: Row[]) => [thing: Row, fields: Row | null][]} plan In order, each thing and its new fields; null removes it.
   */
  #edit(verb, plan) {
    if (this.things.length === 0) return false;
    return this.#studio.change(`${verb} ${this.title}`, () => {
      const steps = plan([...new Map(this.things.map((thing) => [thing.line, thing])).values()]);
      this.#expected = steps.flatMap(([thing, fields]) => (fields ? { ...thing, ...fields } : []));
      return steps.map(([thing, fields]) => {
        // One step renumbers the things of the next, but leaves their lines.
        const where = this.only ? conditionsOf(keyOf(thing)) : [`pool_index=${thing.pool_index}`, `line=${thing.line}`];
        return /** @type {Action} */ (
          fields ? { set: pairs(fields), where } : { edit: { pool: { operation: "remove" } }, where }
        );
      });
    });
  }

  /** @param {Row} fields */
  set(fields) {
    return this.#edit("Change", (things) => things.map((thing) => [thing, fields]));
  }

  /**
   * @param {Point} by
   * @param {number} columns The room's width, at which the things stop together.
   */
  move(by, columns) {
    return this.#edit("Move", (things) => {
      /** @type {(name: "x" | "y", size: number) => number} */
      const allowed = (name, size) => {
        const places = things.flatMap((thing) => thing[name] ?? []);
        return Math.max(-Math.min(...places), Math.min(by[name], Math.max(0, size - 1 - Math.max(...places))));
      };
      const [right, down] = [allowed("x", columns), allowed("y", ROWS)];
      // The foremost goes first, so that none steps onto one that is yet to move.
      const lead = (/** @type {Row} */ { x, y }) => x * right + y * down;
      const ordered = things.toSorted((one, other) => lead(other) - lead(one));
      return ordered.map((thing) => [thing, { x: thing.x + right, y: thing.y === null ? null : thing.y + down }]);
    });
  }

  /** @param {Point} by */
  grow(by) {
    /** @param {Row} thing */
    const sized = ({ width, height, y }) => ({
      width: Math.max(1, width + by.x),
      height: y === null ? null : Math.max(1, height + by.y),
    });
    return this.#edit("Resize", (things) => things.map((thing) => [thing, sized(thing)]));
  }

  remove() {
    return this.#edit("Remove", (things) => things.map((thing) => [thing, null]));
  }

  /**
   * Adds things to a room, and selects them.
   * @param {string} label
   * @param {number} room
   * @param {Row[]} things Each with its `line`.
   */
  add(label, room, things) {
    return this.#studio.change(label, () => {
      this.#expected = things.map((thing) => ({ ...thing, pool_index: room, command: NaN, enemy: undefined }));
      return things.map(({ line }) => ({
        edit: { pool: { operation: "add", thing: line } },
        where: [`pool_index=${room}`],
      }));
    });
  }

  /** @param {number} columns */
  duplicate(columns) {
    if (this.things.length === 0) return false;
    const left = Math.min(...this.things.map(({ x }) => x));
    const span = Math.max(...this.things.map(({ x, width }) => x + width)) - left;
    const right = left + 2 * span <= columns ? span : -Math.min(span, left);
    const copies = this.things.map((thing) => ({
      ...thing,
      x: thing.x + right,
      line: thing.line.replace(/ \d+/, ` ${thing.x + right}`),
    }));
    return this.add(`Duplicate ${this.title}`, this.things[0].pool_index, copies);
  }

  copy() {
    if (this.things.length === 0 || String(getSelection())) return false;
    clipboard = this.things;
  }

  /** @param {number} room */
  paste(room) {
    return clipboard.length > 0 && this.add("Paste", room, clipboard);
  }
}
