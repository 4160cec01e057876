/** @import { PlaceType } from "schemas/studio-calls" */
/** @import { Row } from "../../lib/types.js" */
/** @import { AdventureEditor } from "./editor.js" */
import { actions, button, field, heading, hint, item, labelled, section, select, tick } from "../../lib/controls.js";
import { ask } from "../../lib/dialog.js";
import { count, h, inWords, prose } from "../../lib/dom.js";
import { DIRECTIONS, addressOf, isRoom, towards } from "./places.js";

const SIDE_TYPES = ["wall", "opening", "door"];
const ITEM_TYPES = ["item", "key", "food", "health", "weapon"];
const PROSE = ["short", "look", "location", "read", "death", "text", "otherwise", "intro", "ending"];
/** Fields that say where a row is, or follow from others. */
const UNEDITED = [
  "id",
  "kind",
  "type",
  "map",
  "coords",
  "level",
  "listed",
  "items",
  "room",
  "at",
  "holder",
  "file",
  "line",
  "preset",
  "inventory",
];
/** Fields that are offered even while they are empty. @type {Record<string, string[]>} */
const OFFERED = {
  place: ["name", "short", "look"],
  link: ["name", "side", "look"],
  item: ["name", "aliases", "look", "location", "read"],
  character: ["name", "aliases", "look", "location"],
  trigger: ["use", "on", "needs", "opens", "gives", "text"],
  game: ["title", "intro", "ending"],
};
/** Rows beyond these are found on the map. */
const MOST_LISTED = 300;

/**
 * The selected row or, with none, the game and its verdict.
 * @param {AdventureEditor} editor
 */
export function inspectGame(editor) {
  const { selected: row, game } = editor;
  if (!row) return overview(editor);
  const home = game.homeOf(row);
  const where = home && home !== row ? ` in ${home.name}` : row.coords ? ` at ${row.coords}` : "";
  return [
    heading(
      row.name ?? inWords(row.kind),
      inWords(row.type ?? row.kind) + where,
      button("Remove", () => editor.remove(row), { icon: "trash", bare: true, disabled: row.listed === false }),
    ),
    section("Fields", fields(editor, row)),
    ...(isRoom(row) ? [sides(editor, row), contents(editor, row)] : []),
  ];
}

/**
 * @param {AdventureEditor} editor
 * @param {Row} row
 */
function fields(editor, row) {
  const types =
    row.kind === "item" ? ITEM_TYPES : ["place", "link"].includes(row.kind) && !isRoom(row) ? SIDE_TYPES : null;
  const hasCode = ["door", "key"].includes(row.type);
  const isDerived = (/** @type {string} */ name) =>
    UNEDITED.includes(name) || (name === "name" && ["game", "trigger"].includes(row.kind));
  const names = new Set([
    ...(OFFERED[row.kind] ?? []),
    ...(hasCode ? ["code"] : []),
    ...Object.keys(row).filter((name) => !isDerived(name)),
  ]);
  const codes = editor.game.rows.map(({ code }) => code).filter(Boolean);
  const controls = [...names]
    .sort((one, other) => Number(PROSE.includes(one)) - Number(PROSE.includes(other)))
    .map((name) => {
      const set = (/** @type {unknown} */ value) => editor.set(row, { [name]: value });
      if (typeof row[name] === "boolean") return tick(inWords(name), row[name], set);
      return field(inWords(name), row[name], set, {
        long: PROSE.includes(name),
        number: typeof row[name] === "number",
        offers: name === "code" ? codes : undefined,
      });
    });
  const rooms = editor.game.all("place").filter(isRoom);
  const move = (/** @type {string} */ id) => editor.moveItem(row, editor.game.byId.get(id) ?? {});
  return [
    types &&
      labelled(
        "Type",
        select("Type", types, row.type, (type) => editor.set(row, { type })),
      ),
    row.kind === "item" &&
      labelled(
        "Room",
        select(
          "Room",
          rooms.map(({ id, name }) => [id, name]),
          editor.game.homeOf(row)?.id ?? "",
          move,
        ),
      ),
    controls,
  ];
}

/**
 * @param {AdventureEditor} editor
 * @param {Row} room
 */
function sides(editor, room) {
  const lines = Object.keys(DIRECTIONS).map((direction) => {
    const [side, neighbour] = [0.5, 1].map((steps) => editor.game.placeAt(room.map, towards(room, direction, steps)));
    const label = inWords(direction);
    return labelled(label, [
      select(label, SIDE_TYPES, side?.type ?? "wall", (type) =>
        editor.operate(`Set the ${direction} side`, {
          operation: "set-side",
          place: addressOf(room),
          direction,
          type: /** @type {PlaceType} */ (type),
        }),
      ),
      button(`Edit the ${direction} side`, () => editor.select(side), { icon: "door", bare: true, disabled: !side }),
      neighbour
        ? button(`Go to ${neighbour.name}`, () => editor.select(neighbour), { icon: "link", bare: true })
        : button(`Add a room ${direction}`, () => editor.addRoom(room, direction), {
            disabled: !editor.game.hasSpace(room, direction),
            icon: "plus",
            bare: true,
          }),
    ]);
  });
  const link = async () => {
    /** @type {[string, string][]} */
    const choices = editor.game
      .all("place")
      .filter(isRoom)
      .map((other) => [addressOf(other), `${other.name} (${other.map})`]);
    const [to] = await ask("Link to a room anywhere", { label: "Room", choices });
    if (to) await editor.operate("Add a link", { operation: "add-link", from: addressOf(room), to });
  };
  return section("Sides", [
    lines,
    actions(
      button("Link…", link, { look: "small" }),
      button("Start here", () => editor.operate("Move the start", { operation: "set-start", place: addressOf(room) }), {
        look: "small",
      }),
      button(
        "Goal here",
        () =>
          editor.operate("Move the goal", {
            operation: "set-goal",
            place: addressOf(room),
            items: [editor.game.all("game")[0]?.["goal.items"] ?? []].flat(),
          }),
        { look: "small" },
      ),
    ),
  ]);
}

/**
 * @param {AdventureEditor} editor
 * @param {Row} room
 */
function contents(editor, room) {
  const own = [...editor.game.all("character"), ...editor.game.all("item")].filter(
    (row) => editor.game.homeOf(row) === room,
  );
  /** @param {"item" | "character"} kind */
  const adder = (kind) => {
    const add = async () => {
      const [name] = await ask(`New ${kind} in ${room.name}`, { label: "Name" });
      if (name && (await editor.operate(`Add ${name}`, { operation: `add-${kind}`, place: addressOf(room), name })))
        editor.selectNamed(kind, name, room);
    };
    return button(inWords(kind), add, { icon: "plus" });
  };
  return section("Contents", [listOf(editor, own), actions(adder("item"), adder("character"))], { badge: own.length });
}

/**
 * @param {AdventureEditor} editor
 * @param {Row[]} rows
 */
function listOf(editor, rows) {
  const lines = rows.slice(0, MOST_LISTED).map((row) => item(row.name, row.type ?? "", () => editor.select(row)));
  return h("div", "list", lines, rows.length > MOST_LISTED && hint(`and ${rows.length - MOST_LISTED} more`));
}

/** @param {AdventureEditor} editor */
function overview(editor) {
  const { game, solution } = editor;
  const [own = {}] = game.all("game");
  /** @type {Row[]} */
  const traps = solution?.traps ?? [];
  const addMap = async () => {
    const [name] = await ask("Add a map", { label: "Name" });
    if (name) await editor.operate(`Add ${name}`, { operation: "add-map", name });
  };
  const addTrigger = async () => {
    const [name] = await ask("Add a trigger", { label: "On using", offers: game.all("item").map((row) => row.name) });
    if (
      name &&
      (await editor.operate("Add a trigger", {
        operation: "add-trigger",
        fields: [`use=${name}`, "text=Something happens."],
      }))
    )
      editor.select(editor.game.all("trigger").at(-1));
  };
  /** @type {(title: string, kind: string, more?: HTMLElement) => HTMLElement} */
  const shelf = (title, kind, more) =>
    section(title, [listOf(editor, game.all(kind)), more && actions(more)], {
      open: false,
      badge: game.all(kind).length,
    });
  return [
    heading(
      own.title ?? "The game",
      `${count(game.all("place").filter(isRoom).length, "room")}, ${count(game.all("item").length, "item")}`,
    ),
    section("Verdict", [
      solution?.why && h("p", null, prose(solution.why)),
      solution?.commands &&
        actions(button("Play the winning route", () => editor.play(solution.commands), { icon: "play" })),
      traps.length > 0 && hint("Ways to lose; click one to play into it."),
      h(
        "div",
        "traps",
        traps.map(({ why, commands }) =>
          h("button", { className: "trap", onclick: () => void editor.play(commands) }, prose(why)),
        ),
      ),
    ]),
    section("Game", fields(editor, own), { open: false }),
    shelf("Items", "item"),
    shelf("Characters", "character"),
    shelf("Triggers", "trigger", button("Trigger", addTrigger, { icon: "plus" })),
    shelf("Phases", "phase"),
    shelf("Maps", "map", button("Map", addMap, { icon: "plus" })),
  ];
}
