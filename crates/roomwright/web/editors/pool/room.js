/** @import { Action, Declarations, Listing, Point, Row, Shortcut } from "../../lib/types.js" */
/** @import { ChangeOptions, Studio } from "../../shell/studio.js" */
import { declarations, vocabulary } from "../../lib/api.js";
import { button, group, spacer } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { recall, remember } from "../../lib/place.js";
import { Handle } from "../../lib/tracker.js";
import { Refused } from "../../lib/transport.js";
import { ARROWS, stepOf } from "../../shell/keyboard.js";
import { Palette } from "./palette.js";
import { inspectRoom } from "./room-inspector.js";
import { RoomSurface } from "./room-surface.js";
import { ELEVATOR_HINT, whereIs } from "./rooms.js";
import { RoomThings } from "./things.js";

/** @typedef {Row<"pool rooms">} Room */

/** One room on its grid of tiles. */
export class RoomEditor {
  studio;
  path;
  open;
  palette;
  #surface;
  /** The open room with its things. @type {RoomThings | undefined} */
  #things;
  /** @type {Declarations | undefined} */
  #declared;
  /** @type {string[]} */
  abilities = [];

  /** @type {Shortcut[]} */
  shortcuts = [
    { keys: ["Escape", "V"], label: "Put the brush down, or deselect", run: () => this.#letGo() },
    { keys: ["B", "/"], label: "Find a thing to place", run: () => this.palette.find() },
    { keys: ["Enter"], label: "Place it at the cursor", run: () => this.#surface.placeAtCursor() },
    { keys: ARROWS, label: "Move the selection or the cursor", run: (event) => this.#nudge(stepOf(event)) },
    {
      keys: ARROWS.map((key) => `Shift+${key}`),
      label: "Resize",
      run: (event) => !!this.#things?.only && this.#things.grow(this.#things.only, stepOf(event)),
    },
    {
      keys: [".", ","],
      label: "Select the next or previous thing",
      run: ({ key }) => this.#cycle(key === "." ? 1 : -1),
    },
    { keys: ["Ctrl+C"], label: "Copy", run: () => this.#things?.copy() },
    { keys: ["Ctrl+V"], label: "Paste, in any room", run: () => this.#things?.paste() },
    { keys: ["Ctrl+D"], label: "Duplicate", run: () => this.#things?.duplicate(this.#things.selected) },
    { keys: ["Delete", "Backspace"], label: "Remove", run: () => this.#things?.remove(this.#things.selected) },
    {
      keys: ["PageDown", "PageUp"],
      label: "Next or previous room",
      run: ({ key }) => this.#turn(key === "PageDown" ? 1 : -1),
    },
  ];

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   * @param {(index: number) => unknown} open
   */
  constructor(studio, { path }, open) {
    this.studio = studio;
    this.path = path;
    this.open = open;
    this.palette = new Palette(studio.update, () => this.#surface.canvas.frame.focus());
    this.#surface = new RoomSurface(this.palette);
    this.#surface.canvas.frame.oncontextmenu = (event) => {
      event.preventDefault();
      this.#letGo();
    };
  }

  dispose() {
    this.#surface.canvas.dispose();
  }

  get index() {
    return Number(recall("room")) || 0;
  }

  /**
   * The last room with a name.
   * @param {string} name
   */
  async roomNamed(name) {
    return (await this.studio.list("pool rooms", [`name=${name}`])).findLast((room) => room.name === name);
  }

  /**
   * The room that the address names. The open room stays open, even if a room before it has been added or removed.
   * @returns {Promise<Handle<Room>>}
   */
  async #find() {
    const [there] = await this.studio.list("pool rooms", [`pool_index=${this.index}`]);
    const open = this.#things?.room;
    if (open && !open.isGone && open.row.pool_index === this.index) {
      const { name, sideviewData } = open.row;
      const same =
        there?.name === name
          ? there
          : ((await this.roomNamed(name)) ?? (there?.sideviewData === sideviewData ? there : undefined));
      if (same) return Object.assign(open, { row: same });
      open.isGone = true;
    }
    const nearest = there ?? (await this.studio.list("pool rooms")).at(-1);
    if (!nearest) throw new Refused("This pool has no rooms. Add one under “Rooms”.");
    return new Handle(nearest);
  }

  async refresh() {
    const room = await this.#find();
    const things =
      room === this.#things?.room ? this.#things : new RoomThings(this.studio, this.path, this.palette, room);
    remember({ room: room.row.pool_index });
    const [[picture], declared, { abilities }] = await Promise.all([
      this.studio.draw({ pool: { where: whereIs(room.row) } }),
      declarations(),
      vocabulary(),
      this.palette.load(room.row.palaceNumber ?? 1),
      things.refresh(),
    ]);
    [this.#things, this.#declared, this.abilities] = [things, declared, abilities];
    this.#surface.show(picture.svg, `${this.path} room ${room.row.pool_index}`, things);
  }

  render() {
    const { chosen } = this.palette;
    const placing = `${chosen?.stretches ? "Click or drag" : "Click"} to place ${chosen?.shape ? "a floor from that column on" : chosen?.kind}.`;
    const hint = chosen
      ? `${chosen.category === "elevator" ? ELEVATOR_HINT : placing} Esc or Select puts the brush down.`
      : "Drag a thing to move it, or its corner to resize it. With Shift, click or drag to select several.";
    const tools = [
      button("Select", () => this.palette.choose(null), { icon: "pointer", pressed: !chosen, hint: "V" }),
      button("Place", () => this.palette.find(), { icon: "brush", pressed: !!chosen, hint: "B" }),
    ];
    return {
      toolbar: [
        group("Tools", tools),
        button("Paste", () => this.#things?.paste(), { hint: "Ctrl+V" }),
        spacer(),
        button("Previous room", () => this.#turn(-1), { icon: "previous", bare: true }),
        h("small", "position", `Room ${this.index}`),
        button("Next room", () => this.#turn(1), { icon: "next", bare: true }),
      ],
      view: h("div", "rows room", this.#surface.canvas.render(hint, chosen ? "drawing" : ""), this.palette.render()),
      inspector: this.#things && this.#declared && inspectRoom(this, this.#things, this.#declared),
    };
  }

  paint() {
    this.#surface.paint();
  }

  /** @param {Point} tile */
  pointAt(tile) {
    this.#surface.pointAt(tile);
  }

  #letGo() {
    if (this.palette.chosen) this.palette.choose(null);
    else if (this.#things?.selected.length) this.#things.select([]);
    else return false;
  }

  /** @param {number} by */
  #cycle(by) {
    const { only, all = [] } = this.#things ?? {};
    const at = only ? all.indexOf(only) + by : Math.min(by, 0);
    this.#things?.select(all.slice(at % all.length).slice(0, 1));
  }

  /** @param {number} by */
  #turn(by) {
    return this.studio.inTurn(async () => {
      const [next] = this.index + by < 0 ? [] : await this.studio.list("pool rooms", [`pool_index=${this.index + by}`]);
      if (!next) return;
      remember({ room: next.pool_index }, { push: true });
      await this.studio.load();
    });
  }

  /** @param {Point} by */
  #nudge(by) {
    return this.palette.chosen ? this.#surface.moveCursor(by) : this.#things?.move(this.#things.selected, by);
  }

  /**
   * Edits a room.
   * @param {Handle<Room>} room
   * @param {string} label
   * @param {(now: Room) => Action} action
   * @param {ChangeOptions} [options]
   */
  change(room, label, action, options) {
    const plan = () => [{ ...action(room.existing), table: "rooms", where: whereIs(room.existing) }];
    return this.studio.change(label, plan, { path: this.path, ...options });
  }
}
