/** @import { Point } from "../../lib/types.js" */
/** @import { Spot } from "./tools.js" */
import { fieldsOf } from "../../lib/api.js";
import { Canvas, coordinatesOf, gridLines } from "../../lib/canvas.js";
import { shape } from "../../lib/dom.js";
import { SIDES } from "./tools.js";

/** A cell's side, in the coordinates of a cell's group. */
const CELL = 8;

/** The panel's picture, in the cells of one floor. */
export class FloorSurface {
  canvas = new Canvas();
  /** A drawn cell of the floor, by which all others are placed. @type {Point & { part: SVGGraphicsElement } | undefined} */
  #anchor;

  /**
   * @param {string} svg
   * @param {string} subject
   * @param {{ name: string, width: number, height: number }} floor
   * @param {boolean} isEditing
   */
  show(svg, subject, { name, width, height }, isEditing) {
    this.canvas.show(svg, subject);
    const key = this.canvas.keys.find((own) => fieldsOf(own).name === name) ?? "";
    const part = this.canvas.part(key);
    this.#anchor = part && { part, x: Number(fieldsOf(key).x), y: Number(fieldsOf(key).y) };
    if (!isEditing) return;
    for (const other of this.canvas.keys.filter((own) => fieldsOf(own).name !== name))
      this.canvas.part(other)?.classList.add("other-floor");
    this.#mark("cells", gridLines(width, height, CELL));
  }

  /**
   * @param {string} name
   * @param {SVGElement | null} mark In the floor's coordinates.
   */
  #mark(name, mark) {
    const anchor = this.#anchor;
    if (!anchor || !mark) return this.canvas.overlay(name);
    const transform = `${anchor.part.getAttribute("transform")} translate(${-anchor.x * CELL} ${-anchor.y * CELL})`;
    this.canvas.overlay(name, anchor.part.parentElement, shape("g", { transform }, mark));
  }

  /**
   * @param {string} name
   * @param {Point | null} cell
   */
  markCell(name, cell) {
    const isInside = cell && cell.x >= 0 && cell.y >= 0;
    this.#mark(
      name,
      isInside ? shape("rect", { x: cell.x * CELL, y: cell.y * CELL, width: CELL, height: CELL }) : null,
    );
  }

  /**
   * @param {string} name
   * @param {Spot} spot
   */
  markSide(name, { x, y, side }) {
    const middle = { x: (x + 0.5 + SIDES[side].x / 2) * CELL, y: (y + 0.5 + SIDES[side].y / 2) * CELL };
    this.#mark(name, shape("rect", { x: middle.x - 2, y: middle.y - 2, width: 4, height: 4 }));
  }

  /** @returns {(point: Point) => Spot} The floor's cell under a point of the window, even once the picture is replaced. */
  locator() {
    const anchor = this.#anchor;
    const locate = anchor && coordinatesOf(anchor.part);
    return (point) => {
      if (!anchor || !locate) return { x: -1, y: -1, side: "N" };
      const [x, y] = [anchor.x + locate(point).x / CELL, anchor.y + locate(point).y / CELL];
      const [right, down] = [x - Math.floor(x) - 0.5, y - Math.floor(y) - 0.5];
      const side = Math.abs(right) > Math.abs(down) ? (right > 0 ? "E" : "W") : down > 0 ? "S" : "N";
      return { x: Math.floor(x), y: Math.floor(y), side };
    };
  }
}
