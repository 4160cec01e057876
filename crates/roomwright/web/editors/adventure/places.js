/** @import { Row } from "../../lib/types.js" */

/** The steps in x, y and z. @type {Record<string, number[]>} */
export const DIRECTIONS = {
  north: [0, -1, 0],
  east: [1, 0, 0],
  south: [0, 1, 0],
  west: [-1, 0, 0],
  up: [0, 0, 1],
  down: [0, 0, -1],
};

/**
 * The coordinates of a room's side, half a step away, or of its neighbour, a whole one.
 * @param {Row} room
 * @param {string} direction
 * @param {number} steps
 */
export function towards({ coords }, direction, steps) {
  return String(coords)
    .split(",")
    .map((along, axis) => Number(along) + DIRECTIONS[direction][axis] * steps)
    .join(",");
}

/**
 * A place as operations take it.
 * @param {Row} place
 */
export function addressOf({ map, coords }) {
  return `${map}:${coords}`;
}

/** @param {Row | undefined} row */
export function isRoom(row) {
  return (
    row?.kind === "place" &&
    String(row.coords)
      .split(",")
      .every((along) => !Number.isInteger(Number(along)))
  );
}

/** Every row of a game, by what the editor looks for. */
export class Game {
  /** @param {Row[]} rows */
  constructor(rows) {
    this.rows = rows;
    this.byId = new Map(rows.map((row) => [row.id, row]));
    this.places = new Map(this.all("place").map((row) => [spotOf(row.map, row.coords), row]));
  }

  /** @param {string} kind */
  all(kind) {
    return this.rows.filter((row) => row.kind === kind);
  }

  /**
   * @param {string} map
   * @param {string} coords
   */
  placeAt(map, coords) {
    return this.places.get(spotOf(map, coords));
  }

  /**
   * Whether there is a free cell beside a room. A map ends at 0.
   * @param {Row} room
   * @param {string} direction
   */
  hasSpace(room, direction) {
    const coords = towards(room, direction, 1);
    return !coords.includes("-") && !this.placeAt(room.map, coords);
  }

  /**
   * The room that a thing is in, or a place itself.
   * @param {Row} row
   * @returns {Row | undefined}
   */
  homeOf(row) {
    const holder = row.holder && this.all("character").find(({ name }) => name === row.holder);
    return holder ? this.homeOf(holder) : this.placeAt(row.map ?? row.map1, row.coords ?? row.coords1 ?? row.at?.[0]);
  }
}

/** @type {(map: string, coords: string) => string} */
const spotOf = (map, coords) => `${map}:${String(coords).split(",").map(Number)}`;
