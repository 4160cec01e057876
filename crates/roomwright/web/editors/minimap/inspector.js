/** @import { MinimapOperation, Point, Row } from "../../lib/types.js" */
/** @import { MinimapEditor } from "./editor.js" */
import { pairs } from "../../lib/api.js";
import { actions, button, field, group, heading, hint, item, labelled, section, select } from "../../lib/controls.js";
import { ask } from "../../lib/dialog.js";
import { count, h, inWords } from "../../lib/dom.js";
import { isRoom, nameOf } from "./tools.js";

const SIDE_NAMES = { N: "North", E: "East", S: "South", W: "West" };
const FLOOR_FIELDS = { width: "Width", height: "Height", offset_x: "From the left", offset_y: "From the top" };

/**
 * The selected cell, the floor, and what the game's data has on it.
 * @param {MinimapEditor} editor
 */
export function inspectFloor(editor) {
  const { floor, selected, gameKeys, studio } = editor;
  const numbers = Object.entries(FLOOR_FIELDS).map(([name, label]) => {
    const set = (/** @type {string} */ value) =>
      studio.change(`Set ${label.toLowerCase()}`, [{ set: pairs({ [name]: value }), table: "floors" }]);
    return field(label, floor[name], set, { number: true });
  });
  /** @type {(label: string, edit: MinimapOperation) => HTMLElement} */
  const operation = (label, edit) => button(label, () => editor.operate(label, edit), { look: "small" });
  const keys = gameKeys.map((row) =>
    item(row.key, `${row.kind} at ${row.cell}${row.marked ? "" : ", unmarked"}`, () =>
      editor.select({ x: row.x, y: row.y }),
    ),
  );
  return [
    ...(selected
      ? inspectCell(editor, selected)
      : [heading(floor.name, `${count(floor.rooms, "room")}, ${count(floor.icons, "icon")}`)]),
    section("Floor", [
      numbers,
      actions(
        operation("Centre", { operation: "centre" }),
        operation("Arrange floors", { operation: "arrange" }),
        operation("Add a column at the left", { operation: "shift", dx: 1, dy: 0 }),
        operation("Add a row at the top", { operation: "shift", dx: 0, dy: 1 }),
        operation("Add a floor", { operation: "add-floor", width: 3, height: 3 }),
        !floor.variant && operation("Add a variant", { operation: "add-variant" }),
        operation("Remove this floor", { operation: "remove-floor" }),
      ),
    ]),
    section(
      "In the game's data",
      [editor.hasGameData ? h("div", "list", keys) : hint("Open the game's Data folder to be offered its keys.")],
      { badge: keys.length },
    ),
  ];
}

/**
 * @param {MinimapEditor} editor
 * @param {Point} at
 */
function inspectCell(editor, at) {
  const [cell, name] = [editor.cellAt(at), nameOf(at)];
  const title = heading(`Cell ${name}`, cell ? `${inWords(cell.kind)}, tile ${cell.tile}` : "Outside the grid");
  if (!cell || !isRoom(cell))
    return [
      title,
      section("Cell", [
        actions(
          button("Add a room", () => editor.operate("Add a room", { operation: "add-room", cell: name }), {
            icon: "plus",
          }),
        ),
      ]),
    ];
  const sides = Object.entries(SIDE_NAMES).map(([side, label]) => {
    const verb = cell.open.includes(side) ? "close" : "open";
    return button(
      label,
      () => editor.operate(`${inWords(verb)} a side`, { operation: verb, cell: name, sides: side }),
      {
        pressed: verb === "close",
      },
    );
  });
  const offers = editor.gameKeys.map(({ key }) => key);
  const setIcon = (/** @type {string} */ choice) => {
    const kind = choice === "boss" ? "boss" : "chest";
    if (choice === "none") return editor.operate("Remove an icon", { operation: "remove-icon", cell: name });
    return cell.key ? place(kind, cell.key) : editor.placeIcon(at, kind);
  };
  /** @type {(kind: "chest" | "boss", key: string) => unknown} */
  const place = (kind, key) =>
    editor.operate(`Place a ${kind}`, { operation: "place-icon", cell: name, icon: kind, key });
  const missing = editor.gameKeys.filter(
    (row) => row.cell === name && row.key !== cell.key && ["chest", "boss"].includes(row.kind),
  );
  return [
    title,
    section("Cell", [
      group("Open sides", sides),
      labelled("Icon", select("Icon", ["none", "chest", "boss"], cell.icon ?? "none", setIcon)),
      cell.icon && field("Key", cell.key, (key) => place(cell.icon, key), { offers }),
      missing.map(({ kind, key }) =>
        actions(
          button(`Use ${key}`, () => place(kind, key), {
            icon: kind,
            look: "accented",
            hint: `The game has this ${kind} here`,
          }),
        ),
      ),
    ]),
    overrides(editor, cell),
  ];
}

/**
 * @param {MinimapEditor} editor
 * @param {Row} cell
 */
function overrides(editor, cell) {
  const own = editor.overrides.filter((row) => row.cell === cell.cell);
  const add = async () => {
    const offers = editor.gameKeys
      .toSorted((one, other) => Number(other.cell === cell.cell) - Number(one.cell === cell.cell))
      .map(({ key }) => key);
    const [key, side] = await ask(
      "Open a side once a key is set",
      { label: "Key", offers },
      { label: "Side", choices: Object.entries(SIDE_NAMES) },
    );
    if (key)
      await editor.operate("Add an override", { operation: "add-override", key, cell: cell.cell, tile: `+${side}` });
  };
  const lines = own.map(({ key, open, tile }) =>
    actions(
      h("code", "spacer", `${key}: ${open ?? tile}`),
      button(
        `Remove ${key}`,
        () => editor.operate("Remove an override", { operation: "remove-override", first: key, second: cell.cell }),
        {
          icon: "trash",
          bare: true,
        },
      ),
    ),
  );
  return section("Overrides", [lines, actions(button("Add an override…", add, { icon: "plus" }))], {
    badge: own.length,
  });
}
