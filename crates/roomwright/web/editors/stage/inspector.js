/** @import { EntryDetails, EntryValue } from "schemas/studio-answers" */
/** @import { Entry, StageEditor } from "./editor.js" */
import { call } from "../../lib/api.js";
import {
  actions,
  button,
  field,
  heading,
  hint,
  input,
  labelled,
  list,
  panel,
  section,
  select,
} from "../../lib/controls.js";
import { formDialog } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { count, messageOf, prose } from "../../lib/text.js";
import { asChoices } from "./adding.js";
import { idOf } from "./entry-list.js";

/**
 * The selected entry's fields.
 * @param {StageEditor} editor
 * @param {Entry | undefined} entry
 * @param {EntryDetails | undefined} details
 */
export function inspectEntry(editor, entry, details) {
  if (!entry || !details) {
    const objects = editor.entries.filter(({ row }) => row.id !== null);
    return panel(
      "stage",
      heading(editor.name, [editor.studio.document?.title, count(objects.length, "object")].filter(Boolean).join(", ")),
    );
  }
  const [{ fields, links, place }, { row }] = [details, entry];
  const exits = [details.exit, ...links.map(({ exit }) => exit)].filter((exit) => exit !== null);
  const follow = exits.map(({ stage, room, entrance }) =>
    button(`Follow to ${stage}`, () => editor.visit(stage, `room=${room}&section=PLY&entrance_id=${entrance}`), {
      icon: "link",
      look: "accented",
      hint: `Room ${room}, entrance ${entrance}`,
    }),
  );
  const linked = links.map(({ field: name, key }) => ({
    key: name,
    text: editor.withKey(key)?.row.label ?? key,
    aside: name,
    open: () => editor.select(editor.withKey(key)),
  }));
  const {
    named = [],
    placing = [],
    stored = [],
  } = Object.groupBy(fields, (own) =>
    own.named ? "named" : /^(pos|size|angle)/.test(own.name) ? "placing" : "stored",
  );
  const controls = (/** @type {EntryValue[]} */ own) => own.map((value) => control(editor, entry, value));
  const moves = /** @type {const} */ (["layer", "room"]).map((name) =>
    field(name, row[name] ?? "none", (typed) =>
      editor.operate("Move", entry, () => ({ operation: "move", [name]: typed })),
    ),
  );
  return panel(
    entry.id,
    heading(
      `${row.name} ${idOf(row) || row.index}`,
      place,
      button("Zoom to it", () => editor.surface.zoomTo(entry.row), { icon: "fit", bare: true, hint: "Zoom to it (F)" }),
      button("Duplicate", () => editor.duplicate(entry), { icon: "copy", bare: true }),
      button("Delete", () => editor.remove(entry), { icon: "trash", bare: true }),
    ),
    named.length > 0 && section("Named fields", controls(named)),
    exits.length + links.length > 0 && section("Leads to", [actions(follow), list("Links", linked)]),
    placing.length > 0 && section("Placement", [controls(placing), row.id !== null && moves]),
    section("Stored fields", controls(stored)),
  );
}

/**
 * @param {StageEditor} editor
 * @param {Entry} entry
 * @param {EntryValue} field
 */
function control(editor, entry, { name, value, label, flag, kinds }) {
  const set = (/** @type {string} */ typed) =>
    editor.change(`Change ${entry.row.name}`, entry, () => [{ set: [[name, typed]] }]);
  const [flagKinds, offers] = [
    kinds.filter((kind) => kind !== "item"),
    kinds.includes("item") ? asChoices(editor.names.items) : undefined,
  ];
  const line = [
    input(name, value, set, { offers }),
    flagKinds.length > 0 &&
      button(`Pick a free flag for ${name}`, () => pickFreeFlag(editor, entry, flagKinds, set), {
        icon: "dice",
        bare: true,
      }),
    flag &&
      button(`All that use ${flag}`, () => editor.showFlag(flag === editor.flag ? null : flag), {
        icon: "flag",
        bare: true,
        pressed: flag === editor.flag,
      }),
  ];
  return labelled(name, line, { note: label ?? undefined });
}

/**
 * @param {StageEditor} editor
 * @param {Entry} entry
 * @param {string[]} kinds
 * @param {(value: string) => Promise<boolean>} set
 */
async function pickFreeFlag(editor, { row }, kinds, set) {
  const [query, place] = [editor.checked.query, row.room === null ? row.stage : `${row.stage}/${row.room}`];
  const asking = Promise.all(kinds.map((kind) => call("free-flags", { query, place, kind }).catch(messageOf)));
  await editor.studio.watch(asking);
  const answers = await asking;
  let [kind, chosen] = [kinds[0], ""];
  const free = () => answers[kinds.indexOf(kind)];
  const value = () => chosen || [free()].map((own) => (typeof own === "string" ? "" : (own.at(0)?.value ?? "")))[0];
  /** @param {() => void} update */
  const draw = (update) => {
    const own = free();
    return [
      kinds.length > 1 &&
        labelled(
          "Kind",
          select("Kind", kinds, kind, (other) => (([kind, chosen] = [other, ""]), update())),
        ),
      typeof own === "string"
        ? h("p", "refusal", prose(own))
        : [
            labelled(
              "Flag",
              select("Flag", asChoices(own), value(), (other) => ((chosen = other), update())),
            ),
            hint(`${count(own.length, "flag")} that nothing known uses in ${place}.`),
          ],
    ];
  };
  formDialog("Pick a free flag", draw, () => value() !== "" && set(value()), "Use it");
}
