/** @import { Choice } from "../../lib/controls.js" */
/** @import { Action, StageOperation } from "../../lib/types.js" */
/** @import { StageEditor } from "./editor.js" */
import { assignments } from "../../lib/api.js";
import { ask } from "../../lib/dialog.js";
import { recall } from "../../lib/place.js";

/** How far a new object is from the selected one, in the game's units. */
const BESIDE = 100;
/** The actor that leads through an exit when Link walks into it. */
const EXIT_TRIGGER = "ScChang";

/**
 * Where a new entry goes: beside the selected one or else in the middle of the view, at the height of the nearest.
 * @param {StageEditor} editor
 */
function destination({ selected, surface, entries }) {
  const { x, y, nearest } = surface.middle;
  const near = selected?.row.position ? selected.row : nearest;
  const [posx, posy, posz] = selected?.row.position ?? [x - BESIDE, near?.position?.[1] ?? 0, y];
  const rooms = [...new Set(entries.map(({ row }) => row.room))].sort((one, other) => (one ?? -1) - (other ?? -1));
  /** @type {Choice[]} */
  const choices = rooms.map((room) => (room === null ? ["none", "The stage file"] : String(room)));
  return {
    position: { posx: Math.round(posx + BESIDE), posy, posz: Math.round(posz) },
    room: { label: "Room", choices, value: recall("room") ?? String((near ? near.room : rooms.at(-1)) ?? "none") },
    layer: { label: "Layer", value: String(selected?.row.layer ?? recall("layer") ?? 0) },
  };
}

/**
 * @param {StageEditor} editor
 * @param {string} label
 * @param {() => Omit<StageOperation & { operation: "add" }, "operation">[]} entries
 */
function add(editor, label, entries) {
  /** @returns {Action[]} */
  const plan = () => entries().map((entry) => ({ edit: { stage: { operation: "add", ...entry } } }));
  return editor.change(label, undefined, plan, { selectsNew: true });
}

/** @param {{ value: string, label: string }[]} names */
export const asChoices = (names) => names.map(({ value, label }) => /** @type {Choice} */ ([value, label]));

/** @param {StageEditor} editor */
export function addObject(editor) {
  const { position, room, layer } = destination(editor);
  const section = {
    label: "Section",
    choices: /** @type {Choice[]} */ ([
      ["", "The actor's usual one"],
      "OBJ",
      "OBJS",
      "SOBJ",
      "SOBS",
      "STAG",
      "STAS",
      "SNDT",
      "DOOR",
    ]),
  };
  ask(
    "Add an object",
    [{ label: "Actor", offers: asChoices(editor.names.actors) }, room, layer, section],
    (what, room, layer, section) =>
      add(editor, `Add ${what}`, () => [
        { what: what.trim(), room, layer, section: section || null, fields: assignments(position) },
      ]),
  );
}

/** @param {StageEditor} editor */
export function addEntrance(editor) {
  const { position, room } = destination(editor);
  ask("Add an entrance", [room], (room) =>
    add(editor, "Add an entrance", () => [{ what: "PLY", room, fields: assignments(position) }]),
  );
}

/**
 * An exit is an entry of a room's list, and needs an object that leads through it.
 * @param {StageEditor} editor
 */
export function addExit(editor) {
  const { position, room, layer } = destination(editor);
  const opened = editor.studio.state.documents
    .filter(({ kind }) => kind === "stage")
    .map(({ name, title }) => ({ value: name, label: title ?? "" }));
  const stages = new Map([...opened, ...editor.names.stages].map((stage) => [stage.value, stage]));
  const questions = [
    { label: "To stage", offers: asChoices([...stages.values()]) },
    { label: "To room", value: "0" },
    { label: "To entrance", value: "0" },
    room,
    layer,
    {
      label: "Through",
      choices: /** @type {Choice[]} */ ([
        [EXIT_TRIGGER, `A new trigger (${EXIT_TRIGGER})`],
        ["", "Nothing yet"],
      ]),
    },
  ];
  ask("Add an exit", questions, (name, to_room, entrance, room, layer, actor) =>
    add(editor, `Add an exit to ${name}`, () => {
      const scen_link = editor.entries.filter(
        ({ row }) => row.section === "SCEN" && String(row.room ?? "none") === room,
      ).length;
      const exit = { what: "SCEN", room, fields: assignments({ name: name.trim(), to_room, entrance }) };
      return actor ? [exit, { what: actor, room, layer, fields: assignments({ ...position, scen_link }) }] : [exit];
    }),
  );
}
