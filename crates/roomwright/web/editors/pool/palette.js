/** @import { Box } from "./pictures.js" */
import { call } from "../../lib/api.js";
import { button, group, matches, search } from "../../lib/controls.js";
import { fill, h, inWords } from "../../lib/dom.js";
import { ROWS, TILE, crop, image } from "./pictures.js";

/**
 * @typedef {object} Brush A kind of thing that can be placed.
 * @property {string} category
 * @property {string} kind
 * @property {string | null} shape
 * @property {string} line Such a thing, as `edit … add` takes it.
 * @property {boolean} stretches
 * @property {boolean} hasRow
 * @property {string | null} svg
 */

const SHELVES = { Objects: ["object", "lava", "elevator"], Enemies: ["enemy"], Items: ["item"], Floors: ["floor"] };

/** The things that a room can hold, to choose from. */
export class Palette {
  #shelves = h("div", "slot");
  #search = search(
    "Find a thing",
    () => this.#render(),
    () => this.#swatches.querySelector("button")?.click(),
  );
  #swatches = h("div", "scrolls");
  element = h(
    "section",
    { className: "palette", ariaLabel: "Palette" },
    h("div", "bar", this.#shelves, this.#search),
    this.#swatches,
  );
  /** @type {Map<Brush, HTMLElement>} */
  #brushes = new Map();
  #shelf = SHELVES.Objects;
  #palace = 0;
  #chose;
  /** @type {Brush | null} */
  chosen = null;

  /** @param {() => void} chose */
  constructor(chose) {
    this.#chose = chose;
  }

  get brushes() {
    return [...this.#brushes.keys()];
  }

  /** @param {number} palace Palaces differ in their objects and enemies. */
  async stock(palace) {
    if (palace === this.#palace) return;
    /** @type {Brush[]} */
    const brushes = await call("palette", { palace });
    this.#brushes = new Map(brushes.map((brush) => [brush, this.#swatch(brush)]));
    this.#palace = palace;
    this.chosen = null;
    this.#render();
  }

  /** @param {{ kind?: string } | undefined} thing */
  stretches(thing) {
    return this.brushes.some(({ kind, stretches }) => stretches && kind === thing?.kind);
  }

  find() {
    this.#search.select();
  }

  /** @param {Brush | null} brush */
  choose(brush) {
    this.chosen = brush;
    this.#render();
    this.#chose();
  }

  /** @param {Brush} brush */
  #swatch(brush) {
    const name = inWords(brush.shape ?? brush.kind).replace(/(\d) (\d)/, "$1–$2");
    const onclick = () => this.choose(this.chosen === brush ? null : brush);
    return h(
      "button",
      { className: "swatch", ariaLabel: name, onclick },
      brush.svg && image(crop(brush.svg, (room) => squareRound(room, brush))),
      name,
    );
  }

  #render() {
    const typed = this.#search.value.trim();
    const shelves = Object.entries(SHELVES).map(([label, shelf]) => {
      const turn = () => {
        [this.#shelf, this.#search.value] = [shelf, ""];
        this.#render();
      };
      return button(label, turn, { pressed: !typed && shelf === this.#shelf });
    });
    const shown = [...this.#brushes].filter(([brush]) =>
      typed ? matches(brush.line, typed) : this.#shelf.includes(brush.category),
    );
    for (const [brush, swatch] of shown) swatch.ariaPressed = String(brush === this.chosen);
    fill(this.#shelves, group("Kinds", shelves));
    fill(
      this.#swatches,
      shown.map(([, swatch]) => swatch),
    );
  }
}

/**
 * @param {SVGGElement} room
 * @param {Brush} brush
 * @returns {Box}
 */
function squareRound(room, brush) {
  const handle = room.querySelector("rect[data-key]");
  if (!handle || brush.shape) return { x: 0, y: 0, width: ROWS * TILE, height: ROWS * TILE };
  const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(handle.getAttribute(name)));
  const side = Math.max(width, height, TILE) + TILE / 2;
  return { x: x + (width - side) / 2, y: y + (height - side) / 2, width: side, height: side };
}

/**
 * The line for `edit … add` that puts a brush's thing in a box of tiles.
 * @param {Brush} brush
 * @param {Box} box
 */
export function lineFor({ line, hasRow, stretches }, { x, y, width, height }) {
  const placed = line.replace(/ \d+(,\d+)?/, hasRow ? ` ${x},${y}` : ` ${x}`);
  if (!stretches || width * height === 1) return placed.replace(/ \d+x\d+/, "");
  return placed.replace(/ \d+x\d+/, ` ${width}x${height}`).replace(/width=\d+/, `width=${width}`);
}
