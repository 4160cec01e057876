/** @import { Row } from "../../lib/types.js" */
/** @import { RoomEditor } from "./room.js" */
import { pairs } from "../../lib/api.js";
import {
  actions,
  button,
  field,
  group,
  heading,
  hint,
  item,
  labelled,
  section,
  select,
  tick,
} from "../../lib/controls.js";
import { ask } from "../../lib/dialog.js";
import { h, inWords } from "../../lib/dom.js";
import { remember } from "../../lib/place.js";

const EXITS = ["left", "right", "up", "down", "drop"];
const SWITCHES = {
  enabled: "Enabled",
  isDropZone: "Drop zone",
  isEntrance: "Entrance",
  hasItem: "Item room",
  hasBoss: "Has a boss",
  isBossRoom: "Boss room",
  isThunderBirdRoom: "Thunderbird",
  hasDroppableElevator: "Open shaft",
};
const RARER = [
  "tileSet",
  "palette",
  "spritePalette",
  "backgroundMap",
  "elevatorScreen",
  "dropPage",
  "duplicateGroup",
  "suppressWarning",
  "sideviewData",
  "enemies",
];
/** @type {[string, string][]} */
const PALACES = [
  ["any", "Any of 1 to 6"],
  ["1", "1"],
  ["2", "2"],
  ["3", "3"],
  ["4", "4"],
  ["5", "5"],
  ["6", "6"],
  ["7", "Great Palace"],
];

/**
 * The selected thing, and the room's own fields.
 * @param {RoomEditor} editor
 */
export function inspectRoom(editor) {
  const { room, things, selection, help } = editor;
  /** @type {(name: string) => (value: unknown) => unknown} */
  const set = (name) => (value) =>
    editor.change(`Set ${inWords(name).toLowerCase()}`, { set: pairs({ [name]: value }) });
  const text = (/** @type {string} */ name) => field(inWords(name), room[name], set(name), { help: help[name] });
  const exits = EXITS.map((exit) => {
    const rival = { down: "drop", drop: "down" }[exit];
    const others = room.exits.filter((/** @type {string} */ own) => own !== exit && own !== rival);
    const has = room.exits.includes(exit);
    return button(exit, () => set("exits")([...others, ...(has ? [] : [exit])].join(",") || "none"), { pressed: has });
  });
  const requirementOffers = editor.abilities.flatMap((ability) =>
    room.requires ? [`${room.requires} or ${ability}`, `${room.requires} and ${ability}`] : ability,
  );
  return [
    selection.things.length > 0 ? inspectSelection(editor) : roomHeading(editor),
    section("Passage", [
      group("Exits", exits),
      field("Requires", room.requires, set("requirements"), {
        offers: requirementOffers,
        placeholder: "nothing",
        help: help.requirements,
      }),
      otherHalf(editor),
    ]),
    section("Room", [
      ["name", "author", "group", "tags"].map(text),
      labelled("Palace", select("Palace", PALACES, String(room.palaceNumber ?? "any"), set("palaceNumber"))),
      labelled("Pages", select("Pages", ["1", "2", "3", "4"], String(room.pages), set("pages"))),
      h(
        "div",
        "ticks",
        Object.entries(SWITCHES).map(([name, label]) => tick(label, room[name], set(name), help[name])),
      ),
    ]),
    section(
      "Contents",
      [
        h(
          "div",
          "list",
          things.map((thing) => item(thing.line, "", () => editor.select([thing]), selection.things.includes(thing))),
        ),
      ],
      { badge: things.length },
    ),
    section("More fields", RARER.map(text), { open: false }),
  ].flat();
}

/**
 * @param {RoomEditor} editor
 * @param {string} name
 */
async function openNamed(editor, name) {
  const rooms = await editor.studio.list([`name=${name}`]);
  const room = rooms.findLast((row) => row.name === name);
  if (room) await editor.open(room.pool_index);
}

/** @param {RoomEditor} editor */
function roomHeading(editor) {
  const { room } = editor;
  const copy = async () => {
    const [name] = await ask("Copy the room", { label: "Name", value: `${room.name} copy` });
    if (name && (await editor.change(`Copy ${room.name}`, { edit: { pool: { operation: "copy", name } } })))
      await openNamed(editor, name);
  };
  const remove = () => {
    const removal = editor.change(`Remove ${room.name}`, { edit: { pool: { operation: "remove-room" } } });
    remember({ view: "gallery" }, { push: true });
    return removal;
  };
  return heading(
    room.name || `Room ${room.pool_index}`,
    `${inWords(room.role)} room`,
    button("Copy the room", copy, { icon: "copy", bare: true }),
    button("Mirror the room", () => editor.change("Mirror the room", { edit: { pool: { operation: "mirror" } } }), {
      icon: "mirror",
      bare: true,
    }),
    button("Remove the room", remove, { icon: "trash", bare: true }),
  );
}

/** @param {RoomEditor} editor */
function otherHalf(editor) {
  const { name, exits, linkedRoomName: other } = editor.room;
  const split = async () => {
    const questions = [
      { label: "Second half", value: `${name} (second half)` },
      { label: "Its exits", value: exits.at(-1) },
    ];
    const answers = await ask("Split into two halves", ...questions);
    if (answers.length > 0)
      await editor.change("Split the room", {
        edit: { pool: { operation: "split", name: answers[0], exits: answers[1] } },
      });
  };
  const link = (/** @type {string} */ linkedRoomName) =>
    editor.change("Set the other half", { set: pairs({ linkedRoomName }) });
  return [
    field("Other half", other, link, { placeholder: "none", help: editor.help.linkedRoomName }),
    other
      ? actions(
          button("Open the other half", () => openNamed(editor, other), { icon: "link" }),
          button("Join", () => editor.change("Join the halves", { edit: { pool: { operation: "join" } } })),
        )
      : actions(button("Split into two halves…", split, { disabled: exits.length < 2 })),
  ];
}

/**
 * @param {RoomEditor} editor
 * @param {Row} thing
 */
function inspectThing(editor, thing) {
  /** @type {(name: string) => (value: unknown) => unknown} */
  const set = (name) => (value) => editor.selection.set({ [name]: value });
  const alike = editor.palette.brushes.filter(({ category }) => category === thing.category);
  const stretches = editor.palette.stretches(thing);
  const numbers = {
    x: "Column",
    y: "Row",
    ...(stretches && { width: "Width" }),
    ...(stretches && thing.y !== null && { height: "Height" }),
    lift: "Lift",
  };
  const present = Object.entries(numbers).filter(([name]) => typeof thing[name] === "number");
  return section(inWords(thing.category), [
    thing.shape
      ? labelled(
          "Shape",
          select(
            "Shape",
            alike.map(({ shape }) => shape ?? ""),
            thing.shape,
            set("shape"),
          ),
        )
      : alike.length > 1 &&
        labelled(
          "Kind",
          select(
            "Kind",
            alike.map(({ kind }) => kind),
            thing.kind,
            set("kind"),
          ),
        ),
    present.map(([name, label]) => field(label, thing[name], (value) => set(name)(Number(value)), { number: true })),
    thing.spawned !== undefined && tick("Marked as already spawned", thing.spawned, set("spawned")),
    thing.shape && hint("A floor holds from its column to the next floor."),
  ]);
}

/** @param {RoomEditor} editor */
function inspectSelection(editor) {
  const { selection } = editor;
  return [
    heading(
      inWords(selection.title),
      selection.only?.line ?? "Moved, copied and removed together",
      button("Duplicate", () => selection.duplicate(editor.columns), { icon: "copy", bare: true }),
      button("Remove", () => selection.remove(), { icon: "trash", bare: true }),
    ),
    selection.only && inspectThing(editor, selection.only),
  ];
}
