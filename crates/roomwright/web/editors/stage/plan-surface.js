/** @import { PlanEntry } from "schemas/studio-answers" */
/** @import { Point } from "../../lib/types.js" */
/** @import { Plan } from "./plan-painter.js" */
import { Canvas } from "../../lib/canvas.js";
import { shape } from "../../lib/dom.js";
import { paintPlan } from "./plan-painter.js";

/** How near to a marker the pointer counts as on it, in pixels. */
const REACH = 9;
/** Zooming to an entry stops once its nearest neighbour is this many pixels away, within these scales. */
const CLOSE_UP = { apart: 60, least: 0.15, most: 2 };
/** The least extent of a plan, in the game's units. */
const LEAST_EXTENT = 2000;

/** @param {PlanEntry} entry */
export function pointOf({ position, route }) {
  return position
    ? { x: position[0], y: position[2] }
    : route.length > 0
      ? { x: Number(route[0][0]), y: Number(route[0][1]) }
      : undefined;
}

/**
 * @param {Point[]} points
 * @param {number} margin As a share of the extent.
 */
function boundsOf(points, margin) {
  const [[x, width], [y, height]] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const values = points.length > 0 ? points.map((point) => point[axis]) : [0];
    const [least, most] = [
      values.reduce((one, other) => Math.min(one, other)),
      values.reduce((one, other) => Math.max(one, other)),
    ];
    const extent = Math.max(most - least, LEAST_EXTENT) * (1 + 2 * margin);
    return [(least + most - extent) / 2, extent];
  });
  return new DOMRect(x, y, width, height);
}

/**
 * The points without the outliers, by Tukey's fences. A town may be a twentieth of a plan whose islands lie far out.
 * @param {Point[]} points
 */
function withoutOutliers(points) {
  const fences = /** @type {const} */ (["x", "y"]).map((axis) => {
    const values = points.map((point) => point[axis]).sort((one, other) => one - other);
    const [low, high] = [0.25, 0.75].map((share) => values[Math.floor(share * values.length)]);
    return (/** @type {Point} */ point) =>
      point[axis] >= low - 1.5 * (high - low) && point[axis] <= high + 1.5 * (high - low);
  });
  return points.filter((point) => fences.every((isInside) => isInside(point)));
}

/** A stage from above, and what the pointer does on it. */
export class PlanSurface {
  canvas = new Canvas();
  #bitmap = Object.assign(document.createElement("canvas"), { className: "plan" });
  /** @type {Plan} */
  #plan = { entries: [], selected: undefined, flag: null, offset: null };
  #subject = "";
  #bounds = new DOMRect();
  #frameRequest = 0;
  /** @type {PlanEntry | undefined} */
  #pointed;

  /**
   * @param {(entry: PlanEntry | undefined) => unknown} select
   * @param {(entry: PlanEntry) => ((by: Point) => Promise<unknown>)} prepareMove
   */
  constructor(select, prepareMove) {
    const { frame } = this.canvas;
    frame.addEventListener("viewchange", () => this.#repaint());
    frame.addEventListener("pointermove", (event) =>
      this.#point(event.buttons === 0 ? this.#entryAt(event) : undefined),
    );
    this.canvas.onPress((press) => {
      const entry = this.#entryAt(press);
      if (entry) this.#drag(press, prepareMove(entry));
      if (entry) select(entry);
    });
    this.canvas.onClick(() => () => select(undefined));
  }

  dispose() {
    cancelAnimationFrame(this.#frameRequest);
    this.canvas.dispose();
  }

  /**
   * @param {string} subject
   * @param {PlanEntry[]} entries
   */
  show(subject, entries) {
    const [points, { view, frame }] = [entries.flatMap((entry) => pointOf(entry) ?? []), this.canvas];
    const [isNew, { left, right, top, bottom }] = [subject !== this.#subject, this.#bounds];
    this.#plan.entries = entries;
    this.#repaint();
    if (!isNew && points.every(({ x, y }) => x >= left && x <= right && y >= top && y <= bottom)) return;
    // The plan grows round what is in sight, so that the view can stay as it is.
    const [camera, sight] = [view.camera, frame.getBoundingClientRect()];
    const inSight = isNew ? [] : [view.pointAt(sight), view.pointAt({ x: sight.right, y: sight.bottom })];
    [this.#subject, this.#bounds] = [subject, boundsOf([...points, ...inSight], 0.25)];
    const { x, y, width, height } = this.#bounds;
    const isRestored = this.canvas.showElement(shape("svg", { viewBox: `${x} ${y} ${width} ${height}` }), subject);
    frame.prepend(this.#bitmap);
    if (!isNew) view.camera = camera;
    else if (!isRestored) this.#frame(boundsOf(withoutOutliers(points), 0.05));
  }

  /** @param {DOMRect} area */
  #frame({ x, y, width, height }) {
    const { view, frame } = this.canvas;
    view.camera = {
      x: x + width / 2,
      y: y + height / 2,
      scale: Math.min(frame.clientWidth / width, frame.clientHeight / height),
    };
  }

  /**
   * @param {PlanEntry | undefined} selected
   * @param {string | null} flag
   */
  mark(selected, flag) {
    if (selected !== this.#plan.selected || flag !== this.#plan.flag) this.#repaint();
    Object.assign(this.#plan, { selected, flag });
  }

  #repaint() {
    this.#frameRequest ||= requestAnimationFrame(() => {
      const [{ clientWidth: width, clientHeight: height }, bitmap] = [this.canvas.frame, this.#bitmap];
      const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
      if (bitmap.width !== pixels.width || bitmap.height !== pixels.height) Object.assign(bitmap, pixels);
      const pen = /** @type {CanvasRenderingContext2D} */ (bitmap.getContext("2d", { alpha: false }));
      this.#frameRequest = 0;
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      paintPlan(pen, { width, height }, this.canvas.view.camera, this.#plan);
    });
  }

  /**
   * The markers by their distance from a point, in the game's units.
   * @param {Point} point
   */
  #byDistance({ x, y }) {
    const placed = this.#plan.entries.flatMap((entry) =>
      entry.marker && entry.position
        ? [{ entry, distance: Math.hypot(entry.position[0] - x, entry.position[2] - y) }]
        : [],
    );
    return placed.sort((one, other) => one.distance - other.distance);
  }

  /** The middle of the view, and the marker that is nearest to it. */
  get middle() {
    const { x, y } = this.canvas.view.camera;
    return { x, y, nearest: this.#byDistance({ x, y }).at(0)?.entry };
  }

  /**
   * Of markers that lie on one another, the selected one is meant.
   * @param {Point} pointer
   */
  #entryAt(pointer) {
    const [{ view }, { selected }] = [this.canvas, this.#plan];
    const near = this.#byDistance(view.pointAt(pointer)).filter(
      ({ distance }) => distance * view.camera.scale <= REACH,
    );
    return (
      near.find(({ entry, distance }) => entry === selected && (distance - near[0].distance) * view.camera.scale < 3) ??
      near.at(0)
    )?.entry;
  }

  /** @param {PlanEntry | undefined} entry */
  #point(entry) {
    const svg = this.canvas.frame.querySelector("svg");
    if (entry === this.#pointed || !svg) return;
    this.#pointed = entry;
    this.canvas.tooltip.hide();
    if (entry) svg.dataset.tip = entry.description;
    else delete svg.dataset.tip;
  }

  /**
   * @param {PointerEvent} press
   * @param {(by: Point) => Promise<unknown>} move
   */
  #drag(press, move) {
    const { view } = this.canvas;
    const start = view.pointAt(press);
    const offsetAt = (/** @type {Point} */ point) => ({
      x: Math.round(view.pointAt(point).x - start.x),
      y: Math.round(view.pointAt(point).y - start.y),
    });
    this.canvas.drag(press, {
      move: (event) => this.showOffset(offsetAt(event)),
      end: (event, hasMoved) => hasMoved && move(offsetAt(event)).finally(() => this.showOffset(null)),
      cancel: () => this.showOffset(null),
    });
  }

  /** @param {Point | null} offset */
  showOffset(offset) {
    this.#plan.offset = offset;
    this.#repaint();
  }

  /**
   * Brings an entry to the middle, near enough to tell it from its neighbours.
   * @param {PlanEntry | undefined} entry
   */
  zoomTo(entry) {
    const point = entry && pointOf(entry);
    if (!point) return;
    const apart = this.#byDistance(point).find(({ distance }) => distance > 1)?.distance ?? Infinity;
    const scale = Math.min(Math.max(CLOSE_UP.apart / apart, CLOSE_UP.least), CLOSE_UP.most);
    this.canvas.view.camera = { ...point, scale: Math.max(scale, this.canvas.view.camera.scale) };
  }

  /**
   * Pans to an entry if it is out of sight.
   * @param {PlanEntry | undefined} entry
   */
  follow(entry) {
    const [point, { view, frame }] = [entry && pointOf(entry), this.canvas];
    const { x, y, scale } = view.camera;
    const isOut =
      point &&
      (Math.abs(point.x - x) * scale > frame.clientWidth / 2 - REACH ||
        Math.abs(point.y - y) * scale > frame.clientHeight / 2 - REACH);
    if (isOut) view.camera = { ...point, scale };
  }
}
