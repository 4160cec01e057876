/** @import { Row } from "../../lib/types.js" */

export const EXITS = /** @type {const} */ (["left", "right", "up", "down", "drop"]);

export const ELEVATOR_HINT =
  "An elevator needs a shaft: draw a pit through the ceiling to go up, or through the floor to go down.";

/** @param {Pick<Row<"pool rooms">, "name" | "pool_index">} room */
export function nameOf({ name, pool_index }) {
  return name || `Room ${pool_index}`;
}

/**
 * The conditions that select a room.
 * @param {Row<"pool rooms">} room
 */
export function whereIs({ pool_index }) {
  return [`pool_index=${pool_index}`];
}
