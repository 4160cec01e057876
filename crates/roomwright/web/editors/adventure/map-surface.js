/** @import { AdventureEditor } from "./editor.js" */
import { Canvas, within } from "../../lib/canvas.js";
import { shape } from "../../lib/dom.js";
import { DIRECTIONS, FLAT, isRoom } from "./game.js";

/** A level's picture, and what the pointer does on it. */
export class MapSurface {
  canvas = new Canvas();
  #editor;

  /** @param {AdventureEditor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.canvas.onPress((press) => this.#dragItem(press));
    this.canvas.onClick((press) => {
      const direction = /** @type {Element} */ (press.target)
        .closest("[data-direction]")
        ?.getAttribute("data-direction");
      const [record, { selected }] = [this.#recordAt(press), editor];
      return () => (direction && selected ? editor.addRoom(selected, direction) : editor.select(record));
    });
  }

  /** @param {Event} event */
  #recordAt(event) {
    return this.#editor.game.withId(this.canvas.keyAt(event)?.slice("id=".length));
  }

  paint() {
    const { selected, play } = this.#editor;
    this.canvas.outline("player", play.isOpen ? `id=${play.room}` : null);
    this.canvas.outline("selection", `id=${selected?.row.id}`);
    this.#drawAdders();
  }

  /** A plus on each side of the selected room that has no neighbour. */
  #drawAdders() {
    const [room, { game }] = [this.#editor.selected?.row, this.#editor];
    const part = isRoom(room) ? this.canvas.part(`id=${room?.id}`) : undefined;
    if (!room || !part) return this.canvas.overlay("adders");
    const { width = 0, height = 0 } = part.querySelector("rect")?.getBBox() ?? {};
    const adders = FLAT.filter((direction) => !game.beside(room, direction, 1)).map((direction) => {
      const [right, down] = DIRECTIONS[direction];
      // Beyond the side, which stays free to be clicked.
      const transform = `translate(${width * (0.5 + right * 0.62)} ${height * 0.5 + down * (height * 0.5 + width * 0.12)}) scale(${width / 156})`;
      const label = { "data-direction": direction, "data-tip": `Add a room to the ${direction}` };
      return shape(
        "g",
        { class: "adder", transform, ...label },
        shape("circle", { r: 9 }),
        shape("path", { d: "M-4.5 0h9M0-4.5v9" }),
      );
    });
    this.canvas.overlay(
      "adders",
      this.canvas.frame.querySelector("svg"),
      shape("g", { transform: part.getAttribute("transform") ?? "" }, ...adders),
    );
  }

  /** @param {PointerEvent} press */
  #dragItem(press) {
    const [item, { canvas }, editor] = [this.#recordAt(press), this, this.#editor];
    if (item?.row.kind !== "item") return;
    void editor.select(item);
    const roomAt = (/** @type {Event} */ event) =>
      [editor.game.homeOf(this.#recordAt(event)?.row)].find((home) => isRoom(home?.row));
    const clear = () => (canvas.overlay("trail"), canvas.overlay("ghost"));
    canvas.drag(press, {
      move: (event) => {
        const svg = canvas.frame.querySelector("svg");
        canvas.outline("trail", `id=${roomAt(event)?.row.id}`);
        if (svg)
          canvas.overlay("ghost", svg, shape("circle", { cx: within(svg, event).x, cy: within(svg, event).y, r: 6 }));
      },
      end: (event, hasMoved) => {
        const room = roomAt(event);
        clear();
        if (hasMoved && room && room !== editor.game.homeOf(item.row)) void editor.moveItem(item, room);
      },
      cancel: clear,
    });
  }
}
