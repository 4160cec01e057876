/** @import { Point } from "../../lib/types.js" */
import { h, parseSvg } from "../../lib/dom.js";

/** A tile's side, in the coordinates of a room's group. */
export const TILE = 8;
export const ROWS = 13;
export const PAGE_COLUMNS = 16;

/** @typedef {Point & { width: number, height: number }} Box */

/**
 * Cuts a piece out of a room's picture.
 * @param {string} markup
 * @param {(room: SVGGElement) => Box} choose The piece, in the coordinates of the room's group.
 */
export function crop(markup, choose) {
  const svg = parseSvg(markup);
  const room = /** @type {SVGGElement} */ (svg.querySelector("[data-key]"));
  const { x, y, width, height } = choose(room);
  room.removeAttribute("transform");
  svg.replaceChildren(...svg.querySelectorAll("defs"), room);
  for (const [name, value] of Object.entries({ width, height, viewBox: `${x} ${y} ${width} ${height}` }))
    svg.setAttribute(name, String(value));
  return new XMLSerializer().serializeToString(svg);
}

/**
 * A picture as an image, which the browser paints once instead of keeping its thousands of shapes alive.
 * @param {string} markup
 * @param {HTMLImageElement} [element]
 */
export function image(markup, element = h("img", { alt: "" })) {
  const address = URL.createObjectURL(new Blob([markup], { type: "image/svg+xml" }));
  element.onload = () => URL.revokeObjectURL(address);
  element.src = address;
  return element;
}
