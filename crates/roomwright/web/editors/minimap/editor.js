/** @import { Action, Finding, MinimapOperation, Listing, Point, Row, Shortcut } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
/** @import { Spot, Tool } from "./tools.js" */
import { fieldsOf } from "../../lib/api.js";
import { Canvas, coordinatesOf, gridLines } from "../../lib/canvas.js";
import { button, group, spacer } from "../../lib/controls.js";
import { ask } from "../../lib/dialog.js";
import { fill, h, shape } from "../../lib/dom.js";
import { ARROWS, stepOf } from "../../shell/keyboard.js";
import { inspectFloor } from "./inspector.js";
import { Preview } from "./preview.js";
import { SIDES, TOOLS, cellsBetween, nameOf } from "./tools.js";

/** A cell's side, in the coordinates of a cell's group. */
const CELL = 8;

/** One floor of a dungeon, among the others as the game shows them. */
export class MinimapEditor {
  studio;
  #listing;
  #canvas = new Canvas();
  toolbar = h("div", "bar");
  view = this.#canvas.element;
  inspector = h("div", "scrolls");
  /** @type {Row} */
  floor = {};
  /** @type {Row[]} */
  cells = [];
  /** @type {Row[]} */
  overrides = [];
  /** The chests, bosses and walls that the game's data has on this floor. @type {Row[]} */
  gameKeys = [];
  /** @type {Point | null} */
  selected = null;
  #tool = TOOLS[0];
  #preview = new Preview(() => this.studio.redraw());
  #isPreviewing = false;

  /** @type {Shortcut[]} */
  shortcuts = [
    ...TOOLS.map((tool) => ({ keys: [tool.key], label: tool.label, run: () => this.#take(tool) })),
    { keys: ["P"], label: "Preview a state", run: () => this.#switchPreview() },
    { keys: ARROWS, label: "Go to the next cell", run: (event) => this.#walk(event, false) },
    {
      keys: ARROWS.map((key) => `Shift+${key}`),
      label: "Paint rooms on the way",
      run: (event) => this.#walk(event, true),
    },
    {
      keys: ["Enter"],
      label: "Use the tool on the cell",
      run: () => !!this.selected && this.#use(this.#tool, { ...this.selected, side: "N" }),
    },
    {
      keys: ["Delete", "Backspace"],
      label: "Erase the cell",
      run: () => !!this.selected && this.#use(TOOLS[3], { ...this.selected, side: "N" }),
    },
    { keys: ["Escape"], label: "Deselect", run: () => !!this.selected && this.select(null) },
  ];

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   */
  constructor(studio, listing) {
    this.studio = studio;
    this.#listing = listing;
    const { element, frame } = this.#canvas;
    element.classList.add("panel");
    this.#canvas.onPress((event) => this.#press(event));
    frame.addEventListener("click", (event) => this.#click(event));
    frame.addEventListener(
      "pointermove",
      (event) => this.#tool.operations && !this.#isPreviewing && this.#aim(this.#locator()(event)),
    );
    frame.addEventListener("pointerleave", () => this.#canvas.overlay("ghost"));
  }

  get hasGameData() {
    return this.#listing.context !== null;
  }

  async refresh() {
    const table = (/** @type {string} */ name) => this.studio.list([], { table: name });
    const answers = await Promise.all([
      table("floors"),
      table("cells"),
      table("overrides"),
      this.hasGameData ? table("keys") : [],
    ]);
    [[this.floor], this.cells, this.overrides, this.gameKeys] = answers;
    this.#preview.keepKeys(new Set([...this.cells, ...this.overrides].map(({ key }) => key)));
    const [picture] = await this.studio.draw({
      minimap: this.#isPreviewing ? this.#preview.options : { labels: true },
    });
    this.#canvas.show(picture.svg, String(this.#isPreviewing));
    const others = this.#canvas.keys.filter((key) => !this.#isPreviewing && fieldsOf(key).name !== this.floor.name);
    for (const key of others) this.#canvas.part(key)?.classList.add("other-floor");
    if (!this.#isPreviewing) this.#mark("cells", gridLines(this.floor.width, this.floor.height, CELL));
    this.#render();
  }

  /** A drawn cell of this floor, by which all others are placed. The first part with a cell's key is the cell. */
  get #anchor() {
    const key = this.#canvas.keys.find((own) => fieldsOf(own).name === this.floor.name);
    const part = this.#canvas.part(key ?? null);
    return part && { part, x: Number(fieldsOf(key ?? "").x), y: Number(fieldsOf(key ?? "").y) };
  }

  /**
   * @param {string} name
   * @param {SVGElement | null} mark In the floor's coordinates.
   */
  #mark(name, mark) {
    const anchor = this.#anchor;
    if (!anchor || !mark) return this.#canvas.overlay(name);
    const transform = `${anchor.part.getAttribute("transform")} translate(${-anchor.x * CELL} ${-anchor.y * CELL})`;
    this.#canvas.overlay(name, anchor.part.parentElement, shape("g", { transform }, mark));
  }

  /** @returns {(point: Point) => Spot} */
  #locator() {
    const anchor = this.#anchor;
    const locate = anchor && coordinatesOf(anchor.part);
    return (point) => {
      if (!anchor || !locate) return { x: -1, y: -1, side: "N" };
      const [x, y] = [anchor.x + locate(point).x / CELL, anchor.y + locate(point).y / CELL];
      const [right, down] = [x - Math.floor(x) - 0.5, y - Math.floor(y) - 0.5];
      return {
        x: Math.floor(x),
        y: Math.floor(y),
        side: Math.abs(right) > Math.abs(down) ? (right > 0 ? "E" : "W") : down > 0 ? "S" : "N",
      };
    };
  }

  /** @param {Spot} spot */
  #aim(spot) {
    const { x, y } = SIDES[spot.side];
    const edge = { x: (spot.x + 0.5 + x / 2) * CELL - 2, y: (spot.y + 0.5 + y / 2) * CELL - 2, width: 4, height: 4 };
    this.#mark(
      "ghost",
      spot.x < 0 || spot.y < 0 ? null : this.#tool.icon === "door" ? shape("rect", edge) : square(spot),
    );
  }

  #render() {
    const tools = TOOLS.map((tool) =>
      button(tool.label, () => this.#take(tool), {
        icon: tool.icon,
        pressed: tool === this.#tool && !this.#isPreviewing,
        hint: tool.key,
      }),
    );
    fill(
      this.toolbar,
      group("Tools", tools),
      spacer(),
      button("Preview", () => this.#switchPreview(), { icon: "eye", pressed: this.#isPreviewing, hint: "P" }),
    );
    this.#canvas.hint = this.#isPreviewing ? "Click a room to visit it, or to forget the visit." : this.#tool.hint;
    this.#canvas.element.classList.toggle("drawing", !!this.#tool.operations && !this.#isPreviewing);
    this.#mark("selection", this.selected && !this.#isPreviewing ? square(this.selected) : null);
    fill(this.inspector, this.#isPreviewing ? this.#preview.form(this) : inspectFloor(this));
  }

  /** @param {Tool} tool */
  #take(tool) {
    this.#tool = tool;
    this.#canvas.frame.focus();
    return this.#isPreviewing ? this.#switchPreview() : this.#render();
  }

  #switchPreview() {
    this.#isPreviewing = !this.#isPreviewing;
    return this.studio.redraw();
  }

  /** @param {Point | null} cell */
  select(cell) {
    this.selected = cell && { x: cell.x, y: cell.y };
    this.#render();
  }

  /** @param {Point | null} at */
  cellAt(at) {
    return this.cells.find(({ x, y }) => x === at?.x && y === at?.y);
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const [tool, spotAt] = [this.#tool, this.#locator()];
    let last = spotAt(press);
    if (this.#isPreviewing || last.x < 0 || last.y < 0) return;
    if (tool.operations) {
      let hasBegun = false;
      const isJoined = () => hasBegun || ((hasBegun = true), false);
      this.#use(tool, last, undefined, isJoined);
      /** @param {PointerEvent} event */
      const move = (event) => {
        for (const spot of tool.strokes
          ? cellsBetween(last, spotAt(event)).filter(({ x, y }) => x >= 0 && y >= 0)
          : []) {
          this.#use(tool, spot, last, isJoined);
          last = spot;
        }
      };
      this.#canvas.drag(press, { move });
    } else if (this.cellAt(last)?.icon) {
      this.select(last);
      this.#canvas.drag(press, {
        move: (event) => this.#aim(spotAt(event)),
        end: async (event) => {
          this.#canvas.overlay("ghost");
          if (
            nameOf(spotAt(event)) !== nameOf(last) &&
            (await this.operate("Move an icon", {
              operation: "move-icon",
              from: nameOf(last),
              to: nameOf(spotAt(event)),
            }))
          )
            this.select(spotAt(event));
        },
      });
    }
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const key = this.#canvas.keyAt(event);
    const { name, x, y } = key ? fieldsOf(key) : { name: "", x: "", y: "" };
    const cell = { x: Number(x), y: Number(y) };
    const other = this.studio.state.documents.find(
      ({ path }) =>
        name !== this.floor.name && path === this.#listing.path.replace(/[^/]*(\.\w+)$/, (_, ending) => name + ending),
    );
    if (this.#isPreviewing) return key && this.#preview.visit(name, cell);
    if (this.#tool.operations) return;
    return other ? this.studio.go({ doc: other.path }) : this.select(key ? cell : null);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} paints
   */
  #walk(event, paints) {
    if (this.#isPreviewing) return false;
    const [from, by] = [this.selected && { ...this.selected, side: "N" }, stepOf(event)];
    const to = { x: Math.max(0, from ? from.x + by.x : 0), y: Math.max(0, from ? from.y + by.y : 0), side: "N" };
    this.select(to);
    return paints && from ? Promise.all([this.#use(TOOLS[1], from), this.#use(TOOLS[1], to, from)]) : true;
  }

  /**
   * @param {Tool} tool
   * @param {Spot} spot
   * @param {Spot} [from]
   * @param {() => boolean} [isJoined] Whether the stroke has changed anything yet.
   */
  async #use(tool, spot, from, isJoined) {
    const [first] = tool.operations?.(spot, this.cellAt(spot), from) ?? [];
    this.selected = { x: spot.x, y: spot.y };
    if (first?.operation === "place-icon") return this.placeIcon(spot, first.icon ?? "chest");
    /** @returns {Action[]} */
    const actions = () =>
      (tool.operations?.(spot, this.cellAt(spot), from) ?? []).map((minimap) => ({ edit: { minimap } }));
    await this.studio.change(`Use ${tool.label}`, actions, { isJoined });
    this.#render();
  }

  /**
   * With the key of what the game has there, or else with one that the user gives.
   * @param {Point} cell
   * @param {(MinimapOperation & { operation: "place-icon" })["icon"]} kind
   */
  async placeIcon(cell, kind) {
    const alike = this.gameKeys.filter((row) => row.kind === kind);
    const own = alike.find((row) => row.cell === nameOf(cell))?.key;
    const [key] = own ? [own] : await ask(`Place a ${kind}`, { label: "Key", offers: alike.map((row) => row.key) });
    if (key) await this.operate(`Place a ${kind}`, { operation: "place-icon", cell: nameOf(cell), icon: kind, key });
  }

  /**
   * @param {string} label
   * @param {MinimapOperation} minimap
   */
  operate(label, minimap) {
    return this.studio.change(label, [{ edit: { minimap } }]);
  }

  /** @param {Finding} finding */
  async reveal({ subject, file }) {
    const [, x, y] = subject.match(/^(\d+),(\d+)$/) ?? [];
    if (x === undefined || file !== this.#listing.path) return false;
    if (this.#isPreviewing) await this.#switchPreview();
    this.select({ x: Number(x), y: Number(y) });
    this.#mark("fault", square({ x: Number(x), y: Number(y) }));
    return true;
  }
}

/** @param {Point} cell */
function square({ x, y }) {
  return shape("rect", { x: x * CELL, y: y * CELL, width: CELL, height: CELL });
}
