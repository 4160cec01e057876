/** @import { Handle } from "../../lib/tracker.js" */
/** @import { Rows } from "schemas/rows" */
import { Tracker } from "../../lib/tracker.js";
import { isObject, listOf } from "../../lib/values.js";

/** @typedef {Rows["adventure objects"] & { id: string, kind: string }} GameRow */
/** @typedef {Handle<GameRow>} GameRecord */

/** The steps in x, y and z. @type {Record<string, number[]>} */
export const DIRECTIONS = {
  north: [0, -1, 0],
  east: [1, 0, 0],
  south: [0, 1, 0],
  west: [-1, 0, 0],
  up: [0, 0, 1],
  down: [0, 0, -1],
};
export const FLAT = ["north", "east", "south", "west"];

/** The kinds of name that a field may be the first to use. */
const INVENTED = ["flag", "code"];

/** @param {unknown} coords */
const numbersOf = (coords) => String(coords).split(",").map(Number);

/**
 * The coordinates of a room's side, half a step away, or of its neighbour, a whole one.
 * @param {GameRow} room
 * @param {string} direction
 * @param {number} steps
 */
export function towards({ coords }, direction, steps) {
  return numbersOf(coords)
    .map((along, axis) => along + DIRECTIONS[direction][axis] * steps)
    .join();
}

/**
 * A place as operations take it.
 * @param {Pick<GameRow, "map" | "coords">} place
 */
export function addressOf({ map, coords }) {
  return `${map}:${numbersOf(coords)}`;
}

/** @param {GameRow | undefined} row */
export function isRoom(row) {
  return row?.kind === "place" && numbersOf(row.coords).every((along) => !Number.isInteger(along));
}

/** @param {GameRow} row */
const contentOf = (row) => JSON.stringify({ ...row, id: undefined, line: undefined });

/** Every record of a game, by what the editor looks for. */
export class Game {
  /** @type {Tracker<GameRow>} */
  #tracker = new Tracker(
    (row) => row.id + contentOf(row),
    contentOf,
    (row) => (row.kind === "place" ? addressOf(row) : `${row.id} ${row.name}`),
    (row) => (row.kind === "place" ? row.id : `${row.kind} ${row.name}`),
    (row) => row.id,
  );
  /** @type {Map<string, GameRecord>} */
  #byId = new Map();
  /** @type {Map<string, GameRecord>} */
  #byAddress = new Map();
  /** @type {Map<string, GameRecord[]>} */
  #byKind = new Map();

  /** @param {GameRow[]} rows */
  update(rows) {
    this.#tracker.update(rows);
    this.#byId = new Map(this.#tracker.all.map((record) => [record.row.id, record]));
    this.#byKind = Map.groupBy(this.#tracker.all, ({ row }) => (isRoom(row) ? "room" : row.kind));
    this.#byAddress = new Map(
      [...this.all("room"), ...this.all("place")].map((record) => [addressOf(record.row), record]),
    );
  }

  get records() {
    return this.#tracker.all;
  }

  /** @param {string} kind A row's kind. Rooms are `room`, and only sides are `place`. */
  all(kind) {
    return this.#byKind.get(kind) ?? [];
  }

  /** @param {string} kind The last record of it that the last edit made. */
  added(kind) {
    return this.#tracker.added.findLast((record) => this.all(kind).includes(record));
  }

  /** @param {string | null | undefined} id */
  withId(id) {
    return this.#byId.get(id ?? "");
  }

  /** @param {Pick<GameRow, "map" | "coords">} place */
  at(place) {
    return this.#byAddress.get(addressOf(place));
  }

  /**
   * @param {GameRow} room
   * @param {string} direction
   * @param {number} steps
   */
  beside(room, direction, steps) {
    return this.at({ map: room.map, coords: towards(room, direction, steps) });
  }

  /** The room in which play starts. */
  get start() {
    const [game, phase] = [this.all("game")[0]?.row, this.all("phase")[0]?.row];
    return (
      this.at({ map: phase?.["checkpoint.map"], coords: phase?.["checkpoint.coords"] }) ??
      this.at({ map: game?.["playerStart.map"], coords: game?.["playerStart.coords"] })
    );
  }

  /**
   * The room that a thing is in, or a place itself.
   * @param {GameRow | undefined} row
   * @returns {GameRecord | undefined}
   */
  homeOf(row) {
    const holder = row?.holder && this.all("character").find((record) => record.row.name === row.holder);
    return holder
      ? this.homeOf(holder.row)
      : row && this.at({ map: row.map ?? row.map1, coords: row.coords ?? row.coords1 ?? row.at?.[0] });
  }

  /**
   * What a reference can name.
   * @param {string[]} kinds As the schemas' `x-refers-to`.
   */
  names(kinds) {
    const rows = this.#tracker.all.map(({ row }) => row);
    /** @type {(value: unknown, keys: string[]) => unknown[]} */
    const valuesOf = (value, keys) =>
      isObject(value)
        ? Object.entries(value).flatMap(([key, inner]) => (keys.includes(key) ? listOf(inner) : valuesOf(inner, keys)))
        : Array.isArray(value)
          ? value.flatMap((inner) => valuesOf(inner, keys))
          : [];
    /** @param {string} kind */
    const named = (kind) => {
      if (kind === "flag") return valuesOf(rows, ["sets", "set"]);
      if (kind === "code") return valuesOf(rows, ["code"]);
      if (kind === "counter" || kind === "ending") return valuesOf(valuesOf(rows, [`${kind}s`]), ["name"]);
      return rows
        .filter((row) => row.kind === kind || (row.type === kind && row.kind !== "preset"))
        .map(({ name }) => name);
    };
    return [...new Set(kinds.flatMap(named).filter((name) => typeof name === "string"))].sort((one, other) =>
      one.localeCompare(other),
    );
  }

  /** @param {string[]} kinds */
  static canBeNew(kinds) {
    return kinds.every((kind) => INVENTED.includes(kind));
  }
}
