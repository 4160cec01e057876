/** @import { Listing, Point } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
import { button, group, heading, hint, panel, section, tick } from "../../lib/controls.js";
import { isRoom, nameOf } from "./tools.js";

/** A player's state, as `draw` takes it. */
export class Preview {
  #studio;
  #has = new Set(["map", "compass"]);
  /** Each as `FLOOR:X,Y`, or just `all`. */
  #visited = new Set(["all"]);
  /** @type {Set<string>} */
  #keys = new Set();
  /** The keys of all floors. @type {Set<string>} */
  #offered = new Set();
  /** The rooms of all floors: each as `FLOOR:X,Y`, by its file and cell. @type {Map<string, string>} */
  #rooms = new Map();

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /** @param {Listing[]} floors The dungeon's files. An edit may have taken away a room or a key, which `draw` would refuse. */
  async load(floors) {
    const [cells, overrides] = await Promise.all([
      Promise.all(floors.map(({ path }) => this.#studio.list("minimap cells", [], { path }))).then((all) => all.flat()),
      Promise.all(floors.map(({ path }) => this.#studio.list("minimap overrides", [], { path }))).then((all) =>
        all.flat(),
      ),
    ]);
    const switches = cells.filter(({ variant }) => variant).map(({ name }) => name.replace(/_alt$/, "_map"));
    this.#offered = new Set([...[...cells, ...overrides].flatMap(({ key }) => key || []), ...switches]);
    this.#rooms = new Map(
      cells.filter(isRoom).map(({ name, floor, cell }) => [`${name} ${cell}`, `${floor ?? 0}:${cell}`]),
    );
    const rooms = new Set(["all", ...this.#rooms.values()]);
    this.#keys = new Set([...this.#keys].filter((key) => this.#offered.has(key)));
    this.#visited = new Set([...this.#visited].filter((room) => rooms.has(room)));
  }

  get options() {
    const orNone = (/** @type {Set<string>} */ set) => (set.size > 0 ? [...set] : ["none"]);
    const has = /** @type {("map" | "compass" | "none")[]} */ (orNone(this.#has));
    return { has, visited: orNone(this.#visited), keys: orNone(this.#keys) };
  }

  /** @param {() => unknown} change */
  #change(change) {
    return this.#studio.inTurn(() => (change(), this.#studio.load()));
  }

  /**
   * @param {string} file A floor's name, such as `seven_2_alt`.
   * @param {Point} cell
   */
  visit(file, cell) {
    const room = this.#rooms.get(`${file} ${nameOf(cell)}`);
    return room && this.#change(() => (this.#visited.delete("all"), toggle(this.#visited, room)));
  }

  render() {
    const visits = Object.entries({ "Every room": ["all"], "No room": [] }).map(([label, rooms]) =>
      button(label, () => this.#change(() => (this.#visited = new Set(rooms))), {
        pressed: String([...this.#visited]) === String(rooms),
      }),
    );
    return panel(
      "preview",
      heading("Preview", "The panel as a player sees it"),
      section(
        "The player has",
        ["map", "compass"].map((name) =>
          tick(`The ${name}`, this.#has.has(name), () => this.#change(() => toggle(this.#has, name))),
        ),
      ),
      section("Visited", [group("Visited", visits), hint("Or click rooms one by one.")]),
      section(
        "Keys that are set",
        [...this.#offered].map((key) =>
          tick(key, this.#keys.has(key), () => this.#change(() => toggle(this.#keys, key))),
        ),
      ),
    );
  }
}

/**
 * @param {Set<string>} set
 * @param {string} member
 */
function toggle(set, member) {
  if (!set.delete(member)) set.add(member);
}
