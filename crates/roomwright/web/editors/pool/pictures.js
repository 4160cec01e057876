/** @import { Point } from "../../lib/types.js" */
import { parseSvg, shape } from "../../lib/dom.js";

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
 * Shows a picture as an image, which the browser paints once instead of keeping its thousands of shapes alive.
 * @param {HTMLImageElement} image
 * @param {string} markup
 */
export function showIn(image, markup) {
  const address = URL.createObjectURL(new Blob([markup], { type: "image/svg+xml" }));
  image.onload = image.onerror = () => URL.revokeObjectURL(address);
  image.src = address;
}

/** @param {Box} box In tiles. */
export function tiles({ x, y, width, height }) {
  return shape("rect", { x: x * TILE, y: y * TILE, width: width * TILE, height: height * TILE });
}

/**
 * The tiles from one corner to another, both included.
 * @param {Point} from
 * @param {Point} to
 * @returns {Box}
 */
export function boxBetween(from, to) {
  const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  return { x, y, width: Math.abs(from.x - to.x) + 1, height: Math.abs(from.y - to.y) + 1 };
}

/**
 * @param {Box} one
 * @param {Box} other
 */
export function overlaps(one, other) {
  return (
    one.x < other.x + other.width &&
    other.x < one.x + one.width &&
    one.y < other.y + other.height &&
    other.y < one.y + one.height
  );
}
