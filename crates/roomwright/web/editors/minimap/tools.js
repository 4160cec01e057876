/** @import { IconName } from "../../lib/icons.js" */
/** @import { MinimapOperation, Point, Row } from "../../lib/types.js" */

/** @typedef {Row<"minimap cells">} Cell */
/** @typedef {Point & { side: string }} Spot A cell, and its side nearest to the pointer. */

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {IconName} icon
 * @property {string} key
 * @property {string} hint
 * @property {boolean} [strokes] Whether a drag uses it on each cell.
 * @property {(spot: Spot, cell: Cell | undefined, from?: Spot) => MinimapOperation[]} [operations] `from` is the stroke's last cell.
 */

/** @type {Record<string, Point>} */
export const SIDES = { N: { x: 0, y: -1 }, E: { x: 1, y: 0 }, S: { x: 0, y: 1 }, W: { x: -1, y: 0 } };

/** @param {Point} cell */
export const nameOf = ({ x, y }) => `${x},${y}`;

/** @param {Cell | undefined} cell */
export const isRoom = (cell) => typeof cell?.open === "string";

/** @type {Tool[]} */
export const TOOLS = [
  { label: "Select", icon: "pointer", key: "V", hint: "Click a cell to see it. Drag an icon to move it." },
  {
    label: "Rooms",
    icon: "brush",
    key: "B",
    hint: "Drag to paint rooms, open to one another along the stroke.",
    strokes: true,
    operations(spot, cell, from) {
      const back = Object.keys(SIDES).find(
        (side) => from?.x === spot.x + SIDES[side].x && from.y === spot.y + SIDES[side].y,
      );
      /** @type {MinimapOperation[]} */
      const operations = isRoom(cell) ? [] : [{ operation: "add-room", cell: nameOf(spot) }];
      return back ? [...operations, { operation: "open", cell: nameOf(spot), sides: back }] : operations;
    },
  },
  {
    label: "Openings",
    icon: "door",
    key: "O",
    hint: "Click near a room's side to open or close it.",
    operations: (spot, cell) =>
      isRoom(cell)
        ? [{ operation: cell?.open?.includes(spot.side) ? "close" : "open", cell: nameOf(spot), sides: spot.side }]
        : [],
  },
  {
    label: "Erase",
    icon: "erase",
    key: "E",
    hint: "Click or drag to remove icons, then rooms, and the entrance's arrow.",
    strokes: true,
    operations: (spot, cell) =>
      cell?.icon
        ? [{ operation: "remove-icon", cell: nameOf(spot) }]
        : cell && cell.kind !== "filler"
          ? [{ operation: "remove-room", cell: nameOf(spot) }]
          : [],
  },
  {
    label: "Chest",
    icon: "chest",
    key: "C",
    hint: "Click a room to place a chest.",
    operations: (spot) => [{ operation: "place-icon", cell: nameOf(spot), icon: "chest" }],
  },
  {
    label: "Boss",
    icon: "boss",
    key: "X",
    hint: "Click a room to place the boss.",
    operations: (spot) => [{ operation: "place-icon", cell: nameOf(spot), icon: "boss" }],
  },
  {
    label: "Entrance",
    icon: "entrance",
    key: "A",
    hint: "Click the room that the arrow goes under.",
    operations: (spot) => [{ operation: "entrance", cell: nameOf(spot) }],
  },
];

/**
 * The cells after one up to another, each beside the last, since a quick pointer skips some.
 * @param {Point} from
 * @param {Spot} to
 */
export function cellsBetween({ x, y }, to) {
  const cells = [];
  while (x !== to.x || y !== to.y) {
    if (Math.abs(to.x - x) >= Math.abs(to.y - y)) x += Math.sign(to.x - x);
    else y += Math.sign(to.y - y);
    cells.push({ ...to, x, y });
  }
  return cells;
}
