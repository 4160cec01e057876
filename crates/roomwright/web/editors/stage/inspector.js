/** @import { Row } from "../../lib/types.js" */
/** @import { StageEditor } from "./editor.js" */
import { pairs } from "../../lib/api.js";
import { actions, button, field, heading, hint, item, matches, section } from "../../lib/controls.js";
import { count, h } from "../../lib/dom.js";

/** Rows beyond these are found by searching. */
const MOST_LISTED = 200;

/**
 * A row's key in the picture.
 * @param {Row} row
 */
export function keyOf({ file, layer, section, index }) {
  return `file=${file}&layer=${layer ?? "root"}&section=${section.trim()}&index=${index}`;
}

/** @param {Row} row */
const placeOf = ({ room, layer }) =>
  [room !== null && `room ${room}`, layer !== null && `layer ${layer}`].filter(Boolean).join(", ");

/**
 * The search's results, the selected entry and the chosen flag; with none of these, what the stage holds.
 * @param {StageEditor} editor
 */
export function inspectStage(editor) {
  const { entry, flag, rows } = editor;
  const typed = editor.finder.value.trim();
  const objects = rows.filter((row) => row.params1 !== undefined);
  const found = typed
    ? rows.filter(
        (row) =>
          row.section !== "OBJN" &&
          matches(`${row.name ?? ""} ${row.section} ${row.details ?? ""} ${row.flags ?? ""}`, typed),
      )
    : [];
  const exits = rows.filter((row) => row.section === "SCEN");
  const flags = [...new Set(rows.flatMap((row) => row.flags ?? []))].sort((one, other) =>
    one.localeCompare(other, "en", { numeric: true }),
  );
  /** @type {(own: Row[]) => HTMLElement} */
  const listOf = (own) => {
    const lines = own
      .slice(0, MOST_LISTED)
      .map((row) =>
        item(
          row.name ?? `${row.section} ${row.index}`,
          placeOf(row),
          () => editor.show(keyOf(row)),
          keyOf(row) === entry?.key,
        ),
      );
    return h(
      "div",
      "list found",
      lines,
      own.length > MOST_LISTED && hint(`and ${own.length - MOST_LISTED} more; search to find them`),
    );
  };
  return [
    entry
      ? heading(
          entry.title,
          entry.place,
          button("Duplicate", () => editor.duplicate(), { icon: "copy", bare: true }),
          button("Delete", () => editor.remove(), { icon: "trash", bare: true }),
        )
      : heading(editor.name, count(objects.length, "object")),
    typed && section("Found", [listOf(found)], { badge: found.length }),
    flag && uses(editor, flag),
    ...(entry
      ? inspectEntry(editor, entry)
      : [
          section(
            "Exits",
            [
              h(
                "div",
                "list",
                exits.map((row) => item(`→ ${row.name}`, `entrance ${row.entrance}`, () => editor.show(keyOf(row)))),
              ),
            ],
            { badge: exits.length },
          ),
          section(
            "Flags",
            [
              h(
                "div",
                "list",
                flags.map((own) => item(own, "", () => editor.showFlag(own), own === flag)),
              ),
            ],
            { badge: flags.length },
          ),
          section("Objects", [listOf(objects)], { badge: objects.length }),
        ]),
  ].map((part) => part || null);
}

/**
 * @param {StageEditor} editor
 * @param {string} flag
 */
function uses(editor, flag) {
  const lines = editor.uses.map((row) => {
    const where = { room: row.room ?? "root", layer: row.layer ?? "root", section: row.section, index: row.index };
    const own = editor.rows.find((other) =>
      ["stage", "room", "layer", "section", "index"].every((name) => other[name] === row[name]),
    );
    return item(`${row.name} ${row.access}`, `${row.stage}, ${placeOf(row)}`, () =>
      own ? editor.show(keyOf(own)) : editor.visit(row.stage, where, { flag }),
    );
  });
  return section(
    `Uses of ${flag}`,
    [h("div", "list", lines), actions(button("Show everything again", () => editor.showFlag(null), { look: "small" }))],
    { badge: lines.length },
  );
}

/**
 * @param {StageEditor} editor
 * @param {Row} entry
 */
function inspectEntry(editor, entry) {
  /** @type {{ fields: Row[], flags: Row[], links: Row[] }} */
  const { fields, flags, links } = /** @type {any} */ (entry);
  /** @param {Row} own */
  const control = ({ name, value, label }) => {
    const row = field(name, value, (typed) => editor.change("Change", { set: pairs({ [name]: typed }) }), {
      help: label ?? "",
    });
    const use = flags.find((found) => found.field === name);
    if (use)
      row.lastElementChild?.append(
        button(`All that use ${use.flag}`, () => editor.showFlag(use.flag), {
          icon: "flag",
          bare: true,
          pressed: use.flag === editor.flag,
        }),
      );
    return row;
  };
  /** @type {Row[]} */
  const exits = [entry.exit, ...links.map(({ exit }) => exit)].filter(Boolean);
  const follow = exits.map(({ stage, room, entrance }) =>
    button(`Follow to ${stage}`, () => editor.visit(stage, { room, section: "PLY", entrance_id: entrance }), {
      icon: "link",
      look: "accented",
      hint: `Room ${room}, entrance ${entrance}`,
    }),
  );
  const isPlacing = (/** @type {Row} */ { name }) => /^(pos|size|angle)/.test(name);
  const [named, placing, rest] = [
    fields.filter((own) => own.named),
    fields.filter((own) => !own.named && isPlacing(own)),
    fields.filter((own) => !own.named && !isPlacing(own)),
  ];
  return [
    (exits.length > 0 || links.length > 0) &&
      section("Leads to", [
        actions(follow),
        h(
          "div",
          "list",
          links.map(({ title, field: name, key }) => item(title, name, () => editor.show(key))),
        ),
      ]),
    named.length > 0 && section("Named fields", named.map(control)),
    placing.length > 0 &&
      section("Placement", [
        placing.map(control),
        entry.object && field("layer", entry.row.layer ?? "root", (layer) => editor.moveToLayer(layer)),
      ]),
    section("Stored fields", rest.map(control)),
  ];
}
