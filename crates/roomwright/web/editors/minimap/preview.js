/** @import { Point } from "../../lib/types.js" */
/** @import { MinimapEditor } from "./editor.js" */
import { button, group, heading, hint, section, tick } from "../../lib/controls.js";
import { nameOf } from "./tools.js";

/** A player's state, as `draw` takes it. */
export class Preview {
  #changed;
  #has = new Set(["map", "compass"]);
  /** Each as `FLOOR:X,Y`, or just `all`. */
  #visited = new Set(["all"]);
  /** @type {Set<string>} */
  #keys = new Set();

  /** @param {() => unknown} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  get options() {
    const orNone = (/** @type {Set<string>} */ set) => (set.size > 0 ? [...set] : ["none"]);
    const has = /** @type {("map" | "compass" | "none")[]} */ (orNone(this.#has));
    return { has, visited: orNone(this.#visited), keys: orNone(this.#keys) };
  }

  /**
   * @param {Set<string>} set
   * @param {string} member
   */
  #toggle(set, member) {
    if (!set.delete(member)) set.add(member);
    return this.#changed();
  }

  /**
   * @param {string} file A floor's name, such as `seven_2_alt`.
   * @param {Point} cell
   */
  visit(file, cell) {
    this.#visited.delete("all");
    return this.#toggle(this.#visited, `${file.match(/_(\d+)(_alt)?$/)?.[1] ?? 0}:${nameOf(cell)}`);
  }

  /** @param {MinimapEditor} editor */
  form({ cells, overrides, floor, studio }) {
    const hasVariant = studio.state.documents.some(({ name }) => name.startsWith(`${floor.name}_alt.`));
    /** @type {Set<string>} */
    const keys = new Set([...cells, ...overrides].map(({ key }) => key).filter(Boolean));
    if (hasVariant) keys.add(`${floor.name}_map`);
    /** @type {(label: string, rooms: string[]) => HTMLElement} */
    const visits = (label, rooms) =>
      button(label, () => ((this.#visited = new Set(rooms)), this.#changed()), {
        pressed: String([...this.#visited]) === String(rooms),
      });
    return [
      heading("Preview", "The panel as a player sees it"),
      section(
        "The player has",
        ["map", "compass"].map((name) => tick(`The ${name}`, this.#has.has(name), () => this.#toggle(this.#has, name))),
      ),
      section("Visited", [
        group("Visited", visits("Every room", ["all"]), visits("No room", [])),
        hint("Or click rooms one by one."),
      ]),
      section(
        "Keys that are set",
        [...keys].map((key) => tick(key, this.#keys.has(key), () => this.#toggle(this.#keys, key))),
      ),
    ];
  }

  /** @param {Set<string>} known An edit may have taken away a key that is set, which `draw` would refuse. */
  keepKeys(known) {
    this.#keys = new Set([...this.#keys].filter((key) => known.has(key) || key.endsWith("_map")));
  }
}
