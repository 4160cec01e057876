/** @import { PlaceType } from "schemas/studio-calls" */
/** @import { Choice } from "../../lib/controls.js" */
/** @import { Form } from "../../lib/form.js" */
/** @import { Declarations } from "../../lib/types.js" */
/** @import { AdventureEditor } from "./editor.js" */
/** @import { GameRecord, GameRow } from "./game.js" */
/** @import { RecordForm } from "./record-form.js" */
import { actions, button, heading, hint, labelled, list, panel, section, select } from "../../lib/controls.js";
import { ask } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { fields } from "../../lib/form.js";
import { icon } from "../../lib/icons.js";
import { inWords, prose } from "../../lib/text.js";
import { DIRECTIONS, Game, addressOf, isRoom, towards } from "./game.js";

const SIDE_TYPES = ["wall", "opening", "door"];
/** The fields that the map and the lists edit. @type {Record<string, string[]>} */
const ELSEWHERE = { place: ["coords", "items", "preset"], item: ["preset"], map: ["places"] };

/**
 * What a form needs to offer a game's names and rooms.
 * @param {Game} game
 * @param {Declarations} declared
 * @returns {Omit<Form, "put">}
 */
export function formContext(game, declared) {
  return {
    definitions: declared.adventure,
    rooms: game.all("room").map(({ row }) => ({ map: row.map ?? "", coords: row.coords ?? "", name: row.name ?? "" })),
    names: (kinds) => (Game.canBeNew(kinds) ? undefined : game.names(kinds)),
    offers: (name, { "x-refers-to": kinds }) =>
      kinds ? game.names(kinds) : ["code", "lock"].includes(name) ? game.names(["code"]) : undefined,
  };
}

/**
 * The rooms, by their ids.
 * @param {Game} game
 * @returns {Choice[]}
 */
export function roomChoices(game) {
  return game.all("room").map(({ row }) => [row.id, `${row.name} (${row.map} ${row.coords})`]);
}

/**
 * A list of records. Each line says where its record is, since names repeat.
 * @param {AdventureEditor} editor
 * @param {string} label
 * @param {GameRecord[]} records
 */
export function recordList(editor, label, records) {
  const lines = records.map((record) => ({
    key: record.id,
    text: record.row.name ?? record.row.id,
    aside: whereabouts(editor.game, record.row),
    open: () => editor.select(record),
  }));
  return list(label, lines);
}

/**
 * @param {Game} game
 * @param {GameRow} row
 */
function whereabouts(game, row) {
  const home = game.homeOf(row)?.row;
  return row.holder ? `held by ${row.holder}` : home === row ? `at ${row.coords}` : home ? `in ${home.name}` : "";
}

/**
 * The selected record.
 * @param {AdventureEditor} editor
 * @param {RecordForm} form
 * @param {Declarations} declared
 */
export function inspectRecord(editor, form, declared) {
  const [{ record, written, waiting, reason }, { game }] = [form, editor];
  const { row } = record;
  const schema = written && declared.adventure[written.schema];
  const without = [...(ELSEWHERE[row.kind] ?? []), ...(isRoom(row) ? ["type"] : [])];
  const controls = schema
    ? fields(schema, form.object, { ...formContext(game, declared), put: form.put, hold: form.hold }, { without })
    : [hint("No file defines this.")];
  const move = (/** @type {string} */ id) => [game.withId(id)].map((room) => room && editor.moveItem(record, room))[0];
  const canBeRemoved = row.listed !== false && !["game", "word"].includes(row.kind);
  const notApplied = [
    icon("warning"),
    h("span", "spacer", h("b", null, "Not applied yet. "), reason ? prose(reason) : "Fill in the new fields."),
    button("Discard", () => form.discard(), { look: "small" }),
  ];
  return h(
    "div",
    { key: record.id, class: "browser" },
    panel(
      "record",
      heading(
        (row.kind === "game" ? row.title : row.name) ?? inWords(row.kind),
        `${inWords(row.type ?? row.kind)} ${whereabouts(game, row)}`,
        button("Back to the game", () => editor.select(undefined), { icon: "previous", bare: true }),
        canBeRemoved && button("Remove", () => editor.remove(record), { icon: "trash", bare: true }),
      ),
      isRoom(row) && [sides(editor, record), contents(editor, record)],
      row.kind === "map" && section("Move the map", [mapShifts(editor, record)]),
      section("Fields", [
        row.preset && hint(`This comes from the preset ${row.preset}. A change here is for this one alone.`),
        row.kind === "item" &&
          labelled("Room", select("Room", roomChoices(game), game.homeOf(row)?.row.id ?? "", move)),
        controls,
      ]),
    ),
    // Below the form, so that it moves no control when it appears.
    waiting.length > 0 && h("p", { class: "conflict waiting", role: "alert" }, notApplied),
  );
}

/**
 * @param {AdventureEditor} editor
 * @param {GameRecord} map
 */
function mapShifts(editor, map) {
  const shifts = Object.entries(DIRECTIONS).map(([direction, [dx, dy, dz]]) => {
    const shift = () =>
      editor.operate("Move the map", () => [{ operation: "shift-map", map: map.existing.name ?? "", dx, dy, dz }]);
    return button(inWords(direction), shift, {
      look: "small",
      hint: "Moves every place by one cell, with all that refers to it",
    });
  });
  return actions(shifts);
}

/**
 * @param {AdventureEditor} editor
 * @param {GameRecord} room
 */
function sides(editor, room) {
  const [{ game }, place] = [editor, () => addressOf(room.existing)];
  const lines = Object.keys(DIRECTIONS).map((direction) => {
    const [side, neighbour] = [0.5, 1].map((steps) => game.beside(room.row, direction, steps));
    /** @param {string} type */
    const setSide = (type) =>
      editor.operate(`Set the ${direction} side`, () => [
        { operation: "set-side", place: place(), direction, type: /** @type {PlaceType} */ (type) },
      ]);
    const isBelowGround = direction === "down" && towards(room.row, direction, 1).includes("-");
    return labelled(inWords(direction), [
      select(inWords(direction), SIDE_TYPES, side?.row.type ?? "wall", setSide),
      button(`Edit the ${direction} side`, () => editor.select(side), { icon: "door", bare: true, disabled: !side }),
      neighbour
        ? button(`Go to ${neighbour.row.name}`, () => editor.select(neighbour), { icon: "link", bare: true })
        : button(`Add a room ${direction}`, () => editor.addRoom(room, direction), {
            icon: "plus",
            bare: true,
            disabled: isBelowGround,
          }),
    ]);
  });
  const link = () =>
    ask("Link to a room anywhere", [{ label: "Room", choices: roomChoices(game) }], (id) =>
      editor.operate(
        "Add a link",
        () => [{ operation: "add-link", from: place(), to: addressOf(game.withId(id)?.row ?? {}) }],
        { selects: "link" },
      ),
    );
  const setStart = () => editor.operate("Move the start", () => [{ operation: "set-start", place: place() }]);
  const setGoal = () =>
    editor.operate("Move the goal", () => [
      { operation: "set-goal", place: place(), items: game.all("game")[0].row["goal.items"] ?? [] },
    ]);
  const look = "small";
  return section("Sides", [
    lines,
    actions(
      button("Link…", link, { look }),
      button("Start here", setStart, { look }),
      button("Goal here", setGoal, { look }),
    ),
  ]);
}

/**
 * @param {AdventureEditor} editor
 * @param {GameRecord} room
 */
function contents(editor, room) {
  const own = ["character", "item", "link"]
    .flatMap((kind) => editor.game.all(kind))
    .filter(({ row }) => editor.game.homeOf(row) === room);
  const adders = /** @type {const} */ (["item", "character"]).map((kind) => {
    /** @param {string} name */
    const add = (name) =>
      editor.operate(`Add ${name}`, () => [{ operation: `add-${kind}`, place: addressOf(room.existing), name }], {
        selects: kind,
      });
    return button(inWords(kind), () => ask(`New ${kind} in ${room.row.name}`, [{ label: "Name" }], add), {
      icon: "plus",
    });
  });
  return section("Contents", [actions(adders), recordList(editor, "Contents", own)], { badge: own.length });
}
