/** @import { Answers } from "schemas/studio-answers" */
/** @import { Box } from "./pictures.js" */
import { call } from "../../lib/api.js";
import { button, focusSearch, group, search } from "../../lib/controls.js";
import { h, memo } from "../../lib/dom.js";
import { inWords, matches } from "../../lib/text.js";
import { ROWS, TILE, crop, showIn } from "./pictures.js";

/** @typedef {Answers["palette"][number]} Brush A kind of thing that can be placed. */

const SEARCH = "Find a thing";
const SHELVES = { Objects: ["object", "lava", "elevator"], Enemies: ["enemy"], Items: ["item"], Floors: ["floor"] };

/** The things that a room can hold, to choose from. */
export class Palette {
  /** @type {Brush[]} */
  brushes = [];
  /** @type {Brush | null} */
  chosen = null;
  #shelf = SHELVES.Objects;
  #typed = "";
  #palace = 0;
  #update;
  #chose;

  /**
   * @param {() => void} update
   * @param {() => void} chose
   */
  constructor(update, chose) {
    this.#update = update;
    this.#chose = chose;
  }

  /** @param {number} palace Palaces differ in their objects and enemies. */
  async load(palace) {
    if (palace === this.#palace) return;
    [this.brushes, this.#palace] = [await call("palette", { palace }), palace];
    this.chosen = this.brushes.find(({ line }) => line === this.chosen?.line) ?? null;
  }

  /** @param {{ category: string, kind: string }} thing */
  brushOf({ category, kind }) {
    return this.brushes.find((brush) => brush.category === category && brush.kind === kind);
  }

  find() {
    focusSearch(SEARCH);
  }

  /** @param {Brush | null} brush */
  choose(brush) {
    this.chosen = brush;
    this.#update();
    this.#chose();
  }

  /**
   * @param {string} typed
   * @param {string[]} [shelf]
   */
  #narrow(typed, shelf = this.#shelf) {
    [this.#typed, this.#shelf] = [typed, shelf];
    this.#update();
  }

  render() {
    const typed = this.#typed.trim();
    const shown = this.brushes.filter(({ line, category }) =>
      typed ? matches(line, typed) : this.#shelf.includes(category),
    );
    const shelves = Object.entries(SHELVES).map(([label, shelf]) =>
      button(label, () => this.#narrow("", shelf), { pressed: !typed && shelf === this.#shelf }),
    );
    const finder = search(
      SEARCH,
      this.#typed,
      (text) => this.#narrow(text),
      () => this.choose(shown[0] ?? null),
    );
    const swatches = shown.map((brush) => {
      const name = inWords(brush.shape ?? brush.kind).replace(/(\d) (\d)/, "$1–$2");
      const isChosen = brush === this.chosen;
      const attributes = {
        key: brush.line,
        class: "swatch",
        tabIndex: -1,
        "aria-label": name,
        "aria-pressed": isChosen,
      };
      return h(
        "button",
        { ...attributes, onClick: () => this.choose(brush) },
        memo("picture", [brush], () => pictureOf(brush)),
        name,
      );
    });
    const bar = h("div", "bar", group("Kinds", shelves), finder);
    return h("section", { class: "palette", "aria-label": "Palette" }, bar, h("div", "scrolls", swatches));
  }
}

/** @param {Brush} brush */
function pictureOf({ svg, shape }) {
  /** @param {SVGGElement} room */
  const square = (room) => {
    const handle = room.querySelector("rect[data-key]");
    if (!handle || shape) return { x: 0, y: 0, width: ROWS * TILE, height: ROWS * TILE };
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(handle.getAttribute(name)));
    const side = Math.max(width, height, TILE) + TILE / 2;
    return { x: x + (width - side) / 2, y: y + (height - side) / 2, width: side, height: side };
  };
  return svg && h("img", { alt: "", ref: (image) => void (image && showIn(image, crop(svg, square))) });
}

/**
 * The row nearest to `y` that a kind of thing can be in. An enemy is drawn standing on the floor below its row.
 * @param {Brush | undefined} brush
 * @param {number} y
 * @param {number} [way] Positive if a lower row is preferred.
 */
export function nearestRow(brush, y, way = 0) {
  const distance = (/** @type {number} */ row) => Math.abs(row - y - Math.sign(way) / 4);
  return brush?.rows.toSorted((one, other) => distance(one) - distance(other))[0] ?? y;
}

/**
 * The line that puts a brush's thing in a box of tiles.
 * @param {Brush} brush
 * @param {Box} box
 */
export function lineFor({ line, rows, stretches }, { x, y, width, height }) {
  const placed = line.replace(/ \d+(,\d+)?/, rows.length > 0 ? ` ${x},${y}` : ` ${x}`);
  if (!stretches || width * height === 1) return placed.replace(/ \d+x\d+/, "");
  return placed.replace(/ \d+x\d+/, ` ${width}x${height}`).replace(/width=\d+/, `width=${width}`);
}
