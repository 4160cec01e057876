/** @import { Choice } from "../../lib/controls.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Form } from "../../lib/form.js" */
/** @import { Handle } from "../../lib/tracker.js" */
/** @import { Declarations, PoolOperation, Row, Schema } from "../../lib/types.js" */
/** @import { ChangeOptions } from "../../shell/studio.js" */
/** @import { Room, RoomEditor } from "./room.js" */
/** @import { RoomThings, Thing } from "./things.js" */
import { call, pairs } from "../../lib/api.js";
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
  tick,
} from "../../lib/controls.js";
import { ask, askOperation, formDialog } from "../../lib/dialog.js";
import { h, keyed } from "../../lib/dom.js";
import { control, fields } from "../../lib/form.js";
import { remember } from "../../lib/place.js";
import { inWords } from "../../lib/text.js";
import { changedFields } from "../../lib/values.js";
import { ELEVATOR_HINT, EXITS, nameOf, whereIs } from "./rooms.js";
import { titleOf } from "./things.js";

const NAMING = ["name", "author", "group", "tags"];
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
/** The fields that have controls of their own. All other declared fields are under "More fields". */
const PLACED = [
  ...NAMING,
  ...Object.keys(SWITCHES),
  "exits",
  "requires",
  "requirements",
  "linkedRoomName",
  "palaceNumber",
  "pages",
];
/** @type {Choice[]} */
const PALACES = [["any", "Any of 1 to 6"], "1", "2", "3", "4", "5", "6", ["7", "Great Palace"]];

/**
 * The selected things, and the room's own fields.
 * @param {RoomEditor} editor
 * @param {RoomThings} things
 * @param {Declarations} declared
 */
export function inspectRoom(editor, things, declared) {
  const [{ room, selected }, schema] = [things, declared.pool.rooms];
  /** @type {Record<string, unknown>} */
  const row = room.row;
  /** @type {Form} */
  const form = {
    put: (...changes) => {
      const taken = () =>
        void changes.forEach(
          ([[name], value]) => name === "name" && (room.row = { ...room.row, name: String(value ?? "") }),
        );
      const label = `Set ${inWords(String(changes[0][0][0])).toLowerCase()}`;
      return editor.change(room, label, (now) => ({ set: pairs(changedFields(now, changes)) }), { taken });
    },
  };
  /** @type {(name: string, label?: string) => Child} */
  const declaredField = (name, label = inWords(name)) =>
    control(label, schema.properties?.[name] ?? {}, row[name], form, [name]);
  const lines = things.all.map((thing) => ({
    key: thing.id,
    text: thing.row.line,
    open: () => things.select([thing]),
    isCurrent: selected.includes(thing),
  }));
  return h(
    "div",
    { key: room.id, class: "browser" },
    panel(
      "room",
      roomHeading(editor, room, declared.operations.pool),
      section("Passage", passage(editor, room, form, schema)),
      section("Room", [
        NAMING.map((name) => declaredField(name)),
        labelled(
          "Palace",
          select("Palace", PALACES, String(row.palaceNumber ?? "any"), (palace) => setPalace(editor, room, palace)),
        ),
        labelled(
          "Pages",
          select("Pages", ["1", "2", "3", "4"], String(row.pages), (pages) => form.put([["pages"], pages])),
        ),
        h(
          "div",
          "ticks",
          Object.entries(SWITCHES).map(([name, label]) => declaredField(name, label)),
        ),
      ]),
      section("Contents", [list("Contents", lines)], { badge: lines.length }),
      section("More fields", fields(schema, row, form, { without: PLACED }), { open: false }),
    ),
    // A pane of its own, so that selecting moves none of the room's controls.
    h(
      "div",
      "scrolls selected",
      selected.length > 0 ? inspectSelection(editor, things) : hint("Click a thing to see its fields."),
    ),
  );
}

/**
 * @param {RoomEditor} editor
 * @param {Handle<Room>} room
 * @param {string} label
 * @param {PoolOperation} pool
 * @param {ChangeOptions} [options]
 */
function operate(editor, room, label, pool, options) {
  return editor.change(room, label, () => ({ edit: { pool } }), options);
}

/**
 * @param {RoomEditor} editor
 * @param {string} name
 */
async function openNamed(editor, name) {
  const room = await editor.roomNamed(name);
  if (room) await editor.open(room.pool_index);
}

/**
 * @param {RoomEditor} editor
 * @param {Handle<Room>} room
 * @param {Schema} operations
 */
function roomHeading(editor, room, operations) {
  const name = nameOf(room.row);
  const copy = () =>
    ask(
      "Copy the room",
      [{ label: "Name", value: `${name} copy` }],
      async (typed) =>
        (await operate(editor, room, `Copy ${name}`, { operation: "copy", name: typed })) && openNamed(editor, typed),
    );
  const taken = () => ((room.isGone = true), remember({ view: "gallery" }, { push: true }));
  const announce = `Removed the room ${name}${room.row.linkedRoomName ? ", with its other half" : ""}.`;
  /** @param {PoolOperation} pool */
  const run = (pool) =>
    operate(editor, room, inWords(pool.operation), pool, { announce: `Done: ${inWords(pool.operation)}.` });
  const more = () =>
    askOperation(operations, run, { note: `The selected room is ${name}.`, without: ["shift", "remove"] });
  return heading(
    name,
    `${inWords(room.row.role)} room`,
    button("Copy the room", copy, { icon: "copy", bare: true }),
    button("Mirror the room", () => operate(editor, room, "Mirror the room", { operation: "mirror" }), {
      icon: "mirror",
      bare: true,
    }),
    button("Operations", more, { icon: "more", bare: true }),
    button(
      "Remove the room",
      () => operate(editor, room, `Remove ${name}`, { operation: "remove-room" }, { taken, announce }),
      { icon: "trash", bare: true },
    ),
  );
}

/**
 * @param {RoomEditor} editor
 * @param {Handle<Room>} room
 * @param {Form} form
 * @param {Schema} schema
 */
function passage(editor, room, form, { properties = {} }) {
  const { name, exits, requires, linkedRoomName: other } = room.row;
  const switches = EXITS.map((exit) => {
    const rival = exit === "down" ? "drop" : exit === "drop" ? "down" : exit;
    /** @param {Room} now */
    const switched = (now) => [
      ...now.exits.filter((own) => own !== exit && own !== rival),
      ...(now.exits.includes(exit) ? [] : [exit]),
    ];
    const act = () =>
      editor.change(room, "Set exits", (now) => ({ set: pairs({ exits: switched(now).join(",") || "none" }) }));
    return button(exit, act, { pressed: exits.includes(exit) });
  });
  const offers = editor.abilities.flatMap((ability) =>
    requires ? [`${requires} or ${ability}`, `${requires} and ${ability}`] : ability,
  );
  const split = () =>
    ask(
      "Split into two halves",
      [
        { label: "Second half", value: `${name} (second half)` },
        { label: "Its exits", value: exits.at(-1), offers: exits },
      ],
      (second, taken) => operate(editor, room, "Split the room", { operation: "split", name: second, exits: taken }),
    );
  const join = async () => {
    // The enabled half is the one that stays.
    if (other && !room.row.enabled) return joinFromSecondHalf(editor, room, other);
    return operate(editor, room, "Join the halves", { operation: "join" });
  };
  return [
    group("Exits", switches),
    field("Requires", requires, (text) => form.put([["requires"], text]), {
      offers,
      placeholder: "nothing",
      help: properties.requires?.description,
    }),
    field("Other half", other, (text) => form.put([["linkedRoomName"], text]), {
      placeholder: "none",
      help: properties.linkedRoomName?.description,
    }),
    other
      ? actions(
          button("Open the other half", () => openNamed(editor, other), { icon: "link" }),
          button("Join", join, { once: true }),
        )
      : keyed("split", actions(button("Split into two halves…", split, { disabled: exits.length < 2 }))),
  ];
}

/**
 * @param {RoomEditor} editor
 * @param {Handle<Room>} room
 * @param {string} firstHalf
 */
async function joinFromSecondHalf(editor, room, firstHalf) {
  const first = await editor.roomNamed(firstHalf);
  const index = first && first.pool_index - Number(first.pool_index > room.row.pool_index);
  const taken = () => ((room.isGone = true), remember({ room: index ?? 0 }));
  return operate(editor, room, "Join the halves", { operation: "join" }, { taken });
}

/**
 * Palaces read the same bytes as different things, so this asks first if any thing would change.
 * @param {RoomEditor} editor
 * @param {Handle<Room>} room
 * @param {string} palaceNumber
 */
function setPalace(editor, room, palaceNumber) {
  const { studio, path } = editor;
  const set = pairs({ palaceNumber });
  const apply = () => editor.change(room, "Set palace", () => ({ set }));
  /** @type {string[]} */
  let changes = [];
  const compare = async () => {
    const where = whereIs(room.existing);
    const edit = { path, label: "", actions: [{ set, where, table: "rooms" }] };
    const [before, answer] = await Promise.all([
      studio.list("pool things", where),
      call("list-after", { edit, filter: { table: "things", where } }),
    ]);
    const after = /** @type {Row<"pool things">[]} */ (answer);
    const all = before.flatMap(({ kind }, at) =>
      kind === after[at]?.kind ? [] : `${kind} becomes ${after[at]?.kind ?? "nothing"}`,
    );
    changes = [...Map.groupBy(all, String)].map(([text, same]) => `${text} (${same.length})`);
    if (changes.length === 0) return [{ set, where, table: "rooms" }];
    const warning = [
      h("p", null, "That palace has other objects and enemies under the same numbers."),
      h(
        "ul",
        null,
        changes.map((text) => h("li", null, text)),
      ),
    ];
    formDialog("Change the room's palace?", () => warning, apply, "Change the palace");
    return [];
  };
  return studio.change("Set palace", compare, { path });
}

/**
 * @param {RoomEditor} editor
 * @param {RoomThings} things
 */
function inspectSelection(editor, things) {
  const { selected, only } = things;
  return keyed(
    selected.map(({ id }) => id).join(),
    heading(
      inWords(titleOf(selected)),
      only?.row.line ?? "Moved, copied and removed together",
      button("Copy", () => things.copy(), { look: "small quiet", hint: "Ctrl+C" }),
      button("Duplicate", () => things.duplicate(selected), { icon: "copy", bare: true }),
      button("Remove", () => things.remove(selected), { icon: "trash", bare: true }),
    ),
    only && h("div", "content pairs", thingFields(editor, things, only)),
  );
}

/**
 * @param {RoomEditor} editor
 * @param {RoomThings} things
 * @param {Handle<Thing>} thing
 */
function thingFields({ palette }, things, thing) {
  const { category, kind, shape, spawned, x, y, width, height, lift } = thing.row;
  const [alike, stretches] = [
    palette.brushes.filter((brush) => brush.category === category),
    palette.brushOf(thing.row)?.stretches,
  ];
  /** @type {(label: string, name: string, value: number | null) => Child} */
  const number = (label, name, value) =>
    value !== null &&
    field(label, value, (text) => things.set(thing, { [name]: Number(text) || 0 }, "Change", { [name]: text }));
  return [
    shape
      ? labelled(
          "Shape",
          select(
            "Shape",
            alike.map((brush) => brush.shape ?? ""),
            shape,
            (chosen) => things.set(thing, { shape: chosen }),
          ),
        )
      : alike.length > 1 &&
        labelled(
          "Kind",
          select(
            "Kind",
            alike.map((brush) => brush.kind),
            kind,
            (chosen) => things.set(thing, { kind: chosen }),
          ),
        ),
    number("Column", "x", x),
    number("Row", "y", y),
    stretches && number("Width", "width", width),
    stretches && y !== null && number("Height", "height", height),
    number("Lift", "lift", lift),
    spawned !== null && tick("Marked as already spawned", spawned, (on) => things.set(thing, { spawned: on })),
    shape && hint("A floor holds from its column to the next floor."),
    category === "elevator" && hint(ELEVATOR_HINT),
  ];
}
