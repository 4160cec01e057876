// Paints a stage's plan on a bitmap. Thousands of SVG shapes cannot be zoomed smoothly without a graphics card.
/** @import { PlanEntry } from "schemas/studio-answers" */
/** @import { Point } from "../../lib/types.js" */

/** @typedef {NonNullable<PlanEntry["marker"]>} Marker */
/**
 * @typedef {object} Plan
 * @property {PlanEntry[]} entries
 * @property {PlanEntry | undefined} selected
 * @property {string | null} flag Entries that do not use it are dimmed.
 * @property {Point | null} offset How far the selected entry is being dragged, in the game's units.
 */

const [GROUND, TEXT, ACCENT, ENTRANCE, PATH] = ["#12141c", "#e6e9f2", "#ffc94d", "#5fd68b", "#3bd4d9"];
/** A marker's picture, in pixels. */
const SPRITE = 20;
const LABEL = { font: "12px system-ui, sans-serif", height: 15, letter: 6.6, gap: 9, most: 120 };
/** From the highest priority for a label. @type {Marker[]} */
const PRIORITY = ["entrance", "exit", "item", "object", "trigger"];
/** @type {Record<Marker, string>} */
const SYMBOLS = {
  trigger: "M-3-3h6v6h-6z",
  object: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  item: "M0-6.5 5.5 0 0 6.5-5.5 0z",
  exit: "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  entrance: "M0 8-6-6 0-3 6-6z",
};

/** @param {number} colour */
const css = (colour) => `#${colour.toString(16).padStart(6, "0")}`;

/** @type {Map<string, OffscreenCanvas>} */
const sprites = new Map();

/**
 * @param {Marker} marker
 * @param {number} colour
 */
function spriteOf(marker, colour) {
  const [key, ratio] = [`${marker} ${colour} ${devicePixelRatio}`, devicePixelRatio];
  const known = sprites.get(key);
  if (known) return known;
  const sprite = new OffscreenCanvas(SPRITE * ratio, SPRITE * ratio);
  const [pen, path] = [
    /** @type {OffscreenCanvasRenderingContext2D} */ (sprite.getContext("2d")),
    new Path2D(SYMBOLS[marker]),
  ];
  const [isHollow, own] = [marker === "trigger" || marker === "exit", marker === "entrance" ? ENTRANCE : css(colour)];
  pen.setTransform(ratio, 0, 0, ratio, sprite.width / 2, sprite.height / 2);
  Object.assign(pen, {
    fillStyle: isHollow ? GROUND : own,
    strokeStyle: isHollow ? own : GROUND,
    lineWidth: marker === "exit" ? 2.5 : 1.2,
  });
  pen.fill(path);
  pen.stroke(path);
  sprites.set(key, sprite);
  return sprite;
}

/**
 * @param {CanvasRenderingContext2D} pen In the frame's pixels.
 * @param {{ width: number, height: number }} frame
 * @param {Point & { scale: number }} camera
 * @param {Plan} plan
 */
export function paintPlan(pen, { width, height }, camera, { entries, selected, flag, offset }) {
  /** @type {(x: number, z: number, entry?: PlanEntry) => [number, number]} */
  const project = (x, z, entry) => {
    const by = offset && entry === selected ? offset : { x: 0, y: 0 };
    return [(x + by.x - camera.x) * camera.scale + width / 2, (z + by.y - camera.y) * camera.scale + height / 2];
  };
  /** @type {(entry: PlanEntry) => void} */
  const trace = (entry) => {
    for (const points of [entry.outline, entry.route]) {
      points.forEach(([x, z], at) => pen[at === 0 ? "moveTo" : "lineTo"](...project(Number(x), Number(z), entry)));
      if (points === entry.outline && points.length > 0)
        pen.lineTo(...project(Number(points[0][0]), Number(points[0][1]), entry));
    }
  };
  const isDim = (/** @type {PlanEntry} */ entry) => flag !== null && !entry.flags.includes(flag);

  Object.assign(pen, { globalAlpha: 1, fillStyle: GROUND, lineWidth: 1, font: LABEL.font, textBaseline: "middle" });
  pen.fillRect(0, 0, width, height);
  for (const entry of entries) {
    if (entry.outline.length + entry.route.length === 0) continue;
    Object.assign(pen, {
      globalAlpha: isDim(entry) ? 0.08 : 0.28,
      strokeStyle: entry.route.length > 0 ? PATH : css(entry.colour),
    }).beginPath();
    trace(entry);
    pen.stroke();
  }

  const spots = entries.flatMap((entry) => {
    if (!entry.marker || !entry.position) return [];
    const [x, y] = project(entry.position[0], entry.position[2], entry);
    const isInSight = x > -SPRITE && y > -SPRITE && x < width + SPRITE && y < height + SPRITE;
    return isInSight
      ? [{ entry, marker: entry.marker, x: Math.round(x), y: Math.round(y), rank: PRIORITY.indexOf(entry.marker) }]
      : [];
  });
  spots.sort((one, other) => other.rank - one.rank);
  for (const { entry, marker, x, y } of spots) {
    const turn = marker === "entrance" ? -(entry.heading ?? 0) * 2 * Math.PI : 0;
    pen.globalAlpha = isDim(entry) ? 0.2 : 1;
    if (turn === 0) pen.drawImage(spriteOf(marker, entry.colour), x - SPRITE / 2, y - SPRITE / 2, SPRITE, SPRITE);
    else {
      pen.save();
      pen.translate(x, y);
      pen.rotate(turn);
      pen.drawImage(spriteOf(marker, entry.colour), -SPRITE / 2, -SPRITE / 2, SPRITE, SPRITE);
      pen.restore();
    }
  }

  const named = spots.filter(({ entry }) => !isDim(entry) && entry !== selected).reverse();
  paintLabels(pen, [...spots.filter(({ entry }) => entry === selected), ...named], spots, selected);
  if (selected) {
    Object.assign(pen, { globalAlpha: 1, strokeStyle: offset ? ACCENT : "#fff", lineWidth: 2 }).beginPath();
    trace(selected);
    const [x, y] = selected.position ? project(selected.position[0], selected.position[2], selected) : [];
    if (x !== undefined && y !== undefined) {
      pen.moveTo(x + 11, y);
      pen.arc(x, y, 11, 0, 2 * Math.PI);
    }
    pen.stroke();
  }
  paintScale(pen, height, camera.scale);
}

/**
 * Writes each name that covers no marker and no other name.
 * @param {CanvasRenderingContext2D} pen
 * @param {(Point & { entry: PlanEntry })[]} wanted The most important first.
 * @param {Point[]} markers
 * @param {PlanEntry | undefined} selected
 */
function paintLabels(pen, wanted, markers, selected) {
  const cell = (/** @type {number} */ x, /** @type {number} */ y) =>
    Math.round(y / (LABEL.height / 2)) * 4096 + Math.round(x / 8);
  const taken = new Set(markers.map(({ x, y }) => cell(x, y)));
  let written = 0;
  for (const { entry, x, y } of wanted) {
    const [left, width] = [x + LABEL.gap + (entry === selected ? 5 : 0), entry.label.length * LABEL.letter];
    const middle = Array.from({ length: Math.ceil(width / 8) }, (_, at) => cell(left + 4 + at * 8, y));
    if (entry !== selected && middle.some((own) => taken.has(own))) continue;
    for (const own of middle)
      taken
        .add(own - 4096)
        .add(own)
        .add(own + 4096);
    Object.assign(pen, { globalAlpha: 0.75, fillStyle: GROUND }).fillRect(
      left - 1,
      y - LABEL.height / 2,
      width,
      LABEL.height - 1,
    );
    Object.assign(pen, { globalAlpha: 1, fillStyle: entry === selected ? ACCENT : TEXT }).fillText(
      entry.label,
      left,
      y,
    );
    if (++written === LABEL.most) break;
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} height
 * @param {number} scale
 */
function paintScale(pen, height, scale) {
  const units = 10 ** Math.floor(Math.log10(160 / scale));
  Object.assign(pen, { globalAlpha: 0.7, fillStyle: TEXT }).fillRect(14, height - 10, units * scale, 2);
  pen.fillText(`${units.toLocaleString("en")} units`, 14, height - 20);
}
