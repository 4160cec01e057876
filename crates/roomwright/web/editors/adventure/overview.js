/** @import { Child } from "../../lib/dom.js" */
/** @import { Declarations } from "../../lib/types.js" */
/** @import { AdventureEditor } from "./editor.js" */
import { assignments } from "../../lib/api.js";
import { actions, button, group, heading, hint, panel, search, section } from "../../lib/controls.js";
import { ask, askFor } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { starter } from "../../lib/form.js";
import { count, matches, prose } from "../../lib/text.js";
import { addressOf } from "./game.js";
import { formContext, recordList, roomChoices } from "./inspector.js";

const SHELVES = {
  room: "Rooms",
  item: "Items",
  character: "Characters",
  trigger: "Triggers",
  link: "Links",
  phase: "Phases",
  map: "Maps",
  inventory: "Inventories",
  preset: "Presets",
};

/** The game as a whole: its verdict, and all its records by kind. */
export class Overview {
  #editor;
  #shelf = "room";
  #typed = "";

  /** @param {AdventureEditor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /**
   * @param {string} typed
   * @param {string} [shelf]
   */
  #narrow(typed, shelf = this.#shelf) {
    [this.#typed, this.#shelf] = [typed, shelf];
    this.#editor.studio.update();
  }

  /** @param {Declarations} declared */
  render(declared) {
    const [editor, { game }] = [this.#editor, this.#editor];
    const [settings] = game.all("game");
    const kinds = this.#typed.trim() ? Object.keys(SHELVES) : [this.#shelf];
    const found = kinds.flatMap((kind) => game.all(kind)).filter(({ row }) => matches(row.name ?? "", this.#typed));
    const shelves = Object.entries(SHELVES).map(
      ([kind, label]) =>
        game.all(kind).length > 0 &&
        button(label, () => this.#narrow("", kind), { look: "small", pressed: String(kinds) === kind }),
    );
    return panel(
      "overview",
      heading(
        settings?.row.title ?? "The game",
        `${count(game.all("room").length, "room")}, ${count(game.all("item").length, "item")}`,
        button("Settings", () => editor.select(settings), {
          look: "small",
          hint: "Title, texts, start, goal and limits",
        }),
      ),
      section("Add", [actions(this.#adders(declared))]),
      section("Records", [
        search(
          "Find a record",
          this.#typed,
          (typed) => this.#narrow(typed),
          () => found[0] && editor.select(found[0]),
        ),
        h("div", "actions", shelves),
        recordList(editor, "Records", found),
      ]),
      section("Verdict", this.#verdict()),
    );
  }

  /** @returns {Child[]} */
  #verdict() {
    const { solution, play } = this.#editor;
    if (!solution || typeof solution === "string") return [h("p", null, prose(solution ?? "Solving…"))];
    const { why, commands, traps = [] } = solution;
    const routes = traps.map((trap) =>
      h("button", { class: "trap", onClick: () => void play.start(trap.commands) }, prose(trap.why)),
    );
    return [
      why && h("p", null, prose(why)),
      commands && actions(button("Play the winning route", () => play.start(commands), { icon: "play" })),
      traps.length > 0 && hint("Ways to lose; click one to play into it."),
      h("div", "traps", routes),
    ];
  }

  /** @param {Declarations} declared */
  #adders(declared) {
    const [editor, { game }] = [this.#editor, this.#editor];
    const schema = declared.adventure.Trigger;
    const trigger = () =>
      askFor("Add a trigger", schema, starter(schema), formContext(game, declared), (object) =>
        editor.operate("Add a trigger", () => [{ operation: "add-trigger", fields: assignments(object) }], {
          selects: "trigger",
        }),
      );
    const phase = () =>
      ask("Add a phase", [{ label: "Name" }, { label: "Starts in", choices: roomChoices(game) }], (name, id) =>
        editor.operate(
          `Add ${name}`,
          () => [{ operation: "add-phase", name, place: addressOf(game.withId(id)?.row ?? {}) }],
          { selects: "phase" },
        ),
      );
    const map = () =>
      ask("Add a map", [{ label: "Name" }], (name) =>
        editor.operate(`Add ${name}`, () => [{ operation: "add-map", name }], { selects: "room" }),
      );
    return group(
      "Add",
      Object.entries({ Trigger: trigger, Phase: phase, Map: map }).map(([label, add]) =>
        button(label, add, { icon: "plus" }),
      ),
    );
  }
}
