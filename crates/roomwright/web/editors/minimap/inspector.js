/** @import { Child } from "../../lib/dom.js" */
/** @import { MinimapOperation, Point, Row } from "../../lib/types.js" */
/** @import { ChangeOptions } from "../../shell/studio.js" */
/** @import { MinimapEditor } from "./editor.js" */
/** @import { Cell } from "./tools.js" */
import { pairs } from "../../lib/api.js";
import {
  actions,
  button,
  field,
  group,
  heading,
  hint,
  labelled,
  list,
  panel,
  section,
  select,
} from "../../lib/controls.js";
import { ask } from "../../lib/dialog.js";
import { h, keyed } from "../../lib/dom.js";
import { count, inWords } from "../../lib/text.js";
import { isRoom, nameOf } from "./tools.js";

const SIDE_NAMES = { N: "North", E: "East", S: "South", W: "West" };
/** @type {["width" | "height" | "offset_x" | "offset_y", string][]} */
const FLOOR_FIELDS = [
  ["width", "Width"],
  ["height", "Height"],
  ["offset_x", "From the left"],
  ["offset_y", "From the top"],
];

/**
 * The floor, what the game's data has on it, and the selected cell.
 * @param {MinimapEditor} editor
 * @param {Row<"minimap floors">} floor
 */
export function inspectFloor(editor, floor) {
  const { selected, gameKeys } = editor;
  const numbers = FLOOR_FIELDS.map(([name, label]) =>
    field(label, floor[name], (value) =>
      editor.change(`Set ${label.toLowerCase()}`, [{ set: pairs({ [name]: value }), table: "floors" }]),
    ),
  );
  /** @type {(label: string, edit: MinimapOperation, options?: ChangeOptions) => Child} */
  const operation = (label, edit, options) =>
    button(label, () => editor.operate(label, edit, options), { look: "small", once: !!options?.announce });
  const deselect = { taken: () => editor.select(null) };
  const keys = gameKeys.map((row, at) => ({
    key: at,
    text: row.key,
    aside: `${row.kind} at ${row.cell}${row.marked ? "" : ", unmarked"}`,
    open: () => editor.select(row),
  }));
  const operations = [
    operation("Centre", { operation: "centre" }),
    operation("Arrange floors", { operation: "arrange" }, { announce: "Arranged all floors side by side." }),
    operation("Add a column at the left", { operation: "shift", dx: 1, dy: 0 }, deselect),
    operation("Add a row at the top", { operation: "shift", dx: 0, dy: 1 }, deselect),
    button("Add a floor", () => editor.addFloor(), { look: "small", once: true }),
    !floor.variant &&
      operation("Add a variant", { operation: "add-variant" }, { announce: `Added ${floor.name}_alt.` }),
    operation("Remove this floor", { operation: "remove-floor" }, { announce: `Removed ${floor.name}.` }),
  ];
  const offered =
    editor.listing.context === null ? hint("Open the game's Data folder to be offered its keys.") : list("Keys", keys);
  return h(
    "div",
    "browser",
    panel(
      "floor",
      heading(floor.name, `${count(floor.rooms, "room")}, ${count(floor.icons, "icon")}`),
      section("Floor", [numbers, actions(operations)]),
      section("In the game's data", [offered], { badge: keys.length }),
    ),
    h(
      "div",
      "scrolls selected",
      selected ? keyed(nameOf(selected), inspectCell(editor, selected)) : hint("Click a cell to see its fields."),
    ),
  );
}

/**
 * @param {MinimapEditor} editor
 * @param {Point} at
 */
function inspectCell(editor, at) {
  const [cell, name] = [editor.cellAt(at), nameOf(at)];
  const isErasable = cell && cell.kind !== "filler";
  const erase = () =>
    editor.change("Erase", () =>
      editor.cellAt(at)?.kind === "filler" ? [] : [{ edit: { minimap: { operation: "remove-room", cell: name } } }],
    );
  const title = heading(
    `Cell ${name}`,
    cell ? inWords(cell.kind) : "Outside the grid",
    isErasable && button("Erase the cell", erase, { icon: "trash", bare: true }),
  );
  const tile =
    cell &&
    field("Tile", cell.tile, (typed) =>
      editor.change("Set a tile", [{ set: [["tile", typed]], table: "cells", where: [`cell=${name}`] }]),
    );
  const add = button("Add a room", () => editor.operate("Add a room", { operation: "add-room", cell: name }), {
    icon: "plus",
    once: true,
  });
  return [title, h("div", "content", cell && isRoom(cell) ? roomFields(editor, cell) : actions(add), tile)];
}

/**
 * @param {MinimapEditor} editor
 * @param {Cell} cell
 */
function roomFields(editor, cell) {
  const sides = Object.entries(SIDE_NAMES).map(([side, label]) => {
    const isOpen = () => !!editor.cellAt(cell)?.open?.includes(side);
    const act = () =>
      editor.change("Switch a side", () => [
        { edit: { minimap: { operation: isOpen() ? "close" : "open", cell: cell.cell, sides: side } } },
      ]);
    return button(label, act, { pressed: isOpen() });
  });
  /** @param {string} choice */
  const setIcon = (choice) =>
    choice === "none"
      ? editor.operate("Remove an icon", { operation: "remove-icon", cell: cell.cell })
      : cell.icon
        ? setField("icon", choice)
        : editor.placeIcon(cell, choice === "boss" ? "boss" : "chest");
  /** @type {(name: string, value: string) => unknown} */
  const setField = (name, value) =>
    editor.change(`Set the ${name}`, [{ set: [[name, value]], table: "cells", where: [`cell=${cell.cell}`] }]);
  const missing = editor.gameKeys.flatMap(({ kind, key, cell: place }) =>
    place === cell.cell && key !== cell.key && (kind === "chest" || kind === "boss")
      ? [
          button(`Use ${key}`, () => editor.placeIcon(cell, kind, key), {
            icon: kind,
            look: "accented",
            hint: `The game has this ${kind} here`,
          }),
        ]
      : [],
  );
  return [
    group("Open sides", sides),
    labelled("Icon", select("Icon", ["none", "chest", "boss"], cell.icon ?? "none", setIcon)),
    cell.icon &&
      field("Key", cell.key, (key) => setField("key", key), { offers: editor.gameKeys.map(({ key }) => key) }),
    overrides(editor, cell),
    actions(
      button("Add an override…", () => addOverride(editor, cell), { icon: "plus" }),
      missing,
    ),
  ];
}

/**
 * @param {MinimapEditor} editor
 * @param {Cell} cell
 */
function addOverride(editor, { cell }) {
  const offers = editor.gameKeys
    .toSorted((one, other) => Number(other.cell === cell) - Number(one.cell === cell))
    .map(({ key }) => key);
  ask(
    "Open a side once a key is set",
    [
      { label: "Key", offers },
      { label: "Side", choices: Object.entries(SIDE_NAMES) },
    ],
    (key, side) => editor.operate("Add an override", { operation: "add-override", key, cell, tile: `+${side}` }),
  );
}

/**
 * @param {MinimapEditor} editor
 * @param {Cell} cell
 */
function overrides(editor, { cell }) {
  return editor.overrides
    .filter((row) => row.cell === cell)
    .map(({ key, open, tile }) => {
      const remove = () =>
        editor.operate("Remove an override", { operation: "remove-override", first: key, second: cell });
      return actions(
        h("code", "spacer", `${key}: ${open ?? tile}`),
        button(`Remove ${key}`, remove, { icon: "trash", bare: true }),
      );
    });
}
