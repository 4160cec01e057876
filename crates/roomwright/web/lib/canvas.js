/** @import { Point } from "./types.js" */
import { DRAG_DISTANCE, PanZoom, ZOOM_STEP } from "../../../core/web/pan-zoom.js";
import { Tooltip } from "../../../core/web/tooltip.js";
import { button } from "./controls.js";
import { h, mounted, parseSvg, shape } from "./dom.js";

/** How many pictures' views are remembered. */
const MOST_CAMERAS = 100;
/** The view of each subject that is zoomed, which outlasts its editor. @type {Map<string, PanZoom["camera"]>} */
const cameras = new Map();

/** @param {string} className */
const box = (className) => Object.assign(document.createElement("div"), { className });

/** A picture of the server's that pans and zooms, and whose parts are found by their keys. */
export class Canvas {
  frame = Object.assign(box("frame"), { role: "application", ariaLabel: "Picture" });
  surface = box("surface");
  view;
  #lifetime = new AbortController();
  tooltip = new Tooltip(this.surface, this.#lifetime.signal);
  /** @type {Map<string, SVGGraphicsElement>} */
  #parts = new Map();
  /** @type {string | null} */
  #subject = null;

  /** @param {{ mostMagnified?: number, isHeavy?: boolean }} [options] As for PanZoom. */
  constructor(options = {}) {
    this.view = new PanZoom(this.frame, { alwaysWheel: true, ...options });
    this.surface.prepend(this.frame);
    // Two quick clicks of a tool are two uses of it.
    this.surface.addEventListener("dblclick", (event) => event.stopPropagation(), { capture: true });
    this.frame.addEventListener("viewchange", () => this.#rememberCamera());
  }

  dispose() {
    this.#lifetime.abort();
    this.view.dispose();
  }

  #rememberCamera() {
    if (this.#subject === null || this.frame.clientWidth === 0) return;
    cameras.delete(this.#subject);
    if (this.view.zoom > 1) cameras.set(this.#subject, this.view.camera);
    if (cameras.size > MOST_CAMERAS) cameras.delete([...cameras.keys()][0]);
  }

  /**
   * @param {string} hint What the pointer does here.
   * @param {string} [look]
   */
  render(hint, look = "") {
    const zoom = [
      button("Zoom out", () => this.view.zoomBy(1 / ZOOM_STEP), { icon: "minus", bare: true }),
      button("Show all", () => this.view.fit(), { icon: "fit", bare: true }),
      button("Zoom in", () => this.view.zoomBy(ZOOM_STEP), { icon: "plus", bare: true }),
    ];
    const footer = h("footer", null, h("p", { class: "canvas-hint", title: hint }, hint), zoom);
    return h("div", `canvas ${look}`, mounted(this.surface), footer);
  }

  /**
   * Hears of a press that ends without moving. What it is on is decided at the press, because the picture may be
   * replaced while the button is held, and then the browser reports no click.
   * @param {(press: PointerEvent) => (() => unknown) | undefined} prepare Gives what the click does.
   */
  onClick(prepare) {
    this.onPress((press) => {
      const act = !press.defaultPrevented && prepare(press);
      const released = (/** @type {PointerEvent} */ { x, y }) =>
        act && Math.hypot(x - press.x, y - press.y) < DRAG_DISTANCE && act();
      if (act) addEventListener("pointerup", released, { once: true, capture: true });
    });
  }

  /** @param {(event: PointerEvent) => unknown} pressed Hears of the main button on the picture before panning does. */
  onPress(pressed) {
    /** @param {PointerEvent} event */
    const listener = (event) =>
      event.button === 0 && this.frame.contains(/** @type {Node} */ (event.target)) && pressed(event);
    this.surface.addEventListener("pointerdown", listener, { capture: true });
  }

  /**
   * @param {string} markup
   * @param {string} subject The view is kept for each subject.
   * @param {number} [margin] Room around the picture, in its own units.
   */
  show(markup, subject, margin = 0) {
    const svg = document.adoptNode(parseSvg(markup));
    const { width, height } = svg.viewBox.baseVal;
    svg.setAttribute("viewBox", `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`);
    this.showElement(svg, subject);
  }

  /**
   * Returns whether the subject's earlier view was restored.
   * @param {SVGSVGElement} svg
   * @param {string} subject
   */
  showElement(svg, subject) {
    Tooltip.adopt(svg);
    this.tooltip.hide();
    this.#parts.clear();
    for (const part of /** @type {NodeListOf<SVGGraphicsElement>} */ (svg.querySelectorAll("[data-key]"))) {
      const key = part.dataset.key ?? "";
      // A marker says more of where a thing is than its outline does.
      if (!this.#parts.has(key) || this.#parts.get(key)?.localName === "path") this.#parts.set(key, part);
    }
    const [sheet, camera] = [box("sheet"), cameras.get(subject)];
    sheet.append(svg);
    this.frame.replaceChildren(sheet);
    this.#subject = subject;
    this.view.attach();
    if (camera) this.view.camera = camera;
    else this.view.fit();
    return !!camera;
  }

  clear() {
    this.#parts.clear();
    this.frame.replaceChildren();
  }

  /** @param {string | null} key */
  part(key) {
    return this.#parts.get(key ?? "");
  }

  get keys() {
    return [...this.#parts.keys()];
  }

  /**
   * The key of what an event is on.
   * @param {Event} event
   */
  keyAt({ target }) {
    return (target instanceof Element && target.closest("[data-key]")?.getAttribute("data-key")) || null;
  }

  /**
   * Takes away the shapes of one class, and puts new ones in some part's coordinates.
   * @param {string} name
   * @param {Element | null} [parent]
   * @param {SVGElement[]} shapes
   */
  overlay(name, parent, ...shapes) {
    for (const old of this.frame.querySelectorAll(`.overlay.${name}`)) old.remove();
    parent?.append(shape("g", { class: `overlay ${name}` }, ...shapes));
  }

  /**
   * Draws a frame of one class round each of these parts, and round no other.
   * @param {string} name
   * @param {(string | null)[]} keys
   */
  outline(name, ...keys) {
    const svg = this.frame.querySelector("svg");
    const frames = keys.flatMap((key) => {
      const part = this.part(key);
      if (!part || !svg) return [];
      // A room's own frame leaves out the badges on it.
      const { left, top, right, bottom } = (
        part.querySelector(":scope > rect[stroke]") ?? part
      ).getBoundingClientRect();
      const [from, to] = [within(svg, { x: left - 2, y: top - 2 }), within(svg, { x: right + 2, y: bottom + 2 })];
      return [shape("rect", { x: from.x, y: from.y, width: to.x - from.x, height: to.y - from.y, rx: 3 })];
    });
    this.overlay(name, svg, ...frames);
  }

  /** @param {string | null} key */
  reveal(key) {
    const part = this.part(key);
    if (part) this.view.reveal(part);
  }

  /**
   * Pans to a part if it is out of sight, without zooming.
   * @param {string | null} key
   */
  follow(key) {
    const [box, frame] = [this.part(key)?.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    if (
      !box ||
      (box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom)
    )
      return;
    this.view.panBy(
      (frame.left + frame.right - box.left - box.right) / 2,
      (frame.top + frame.bottom - box.top - box.bottom) / 2,
    );
  }

  /**
   * Keeps a press from panning, and follows it to its end. Escape gives it up.
   * @param {PointerEvent} press
   * @param {{ move?: (event: PointerEvent) => void, end?: (event: PointerEvent, hasMoved: boolean) => void, cancel?: () => void }} steps
   */
  drag(press, { move, end, cancel }) {
    press.preventDefault();
    this.frame.focus();
    const listening = new AbortController();
    const options = { signal: AbortSignal.any([listening.signal, this.#lifetime.signal]), capture: true };
    let hasMoved = false;
    /** @param {PointerEvent} event */
    const moved = (event) => {
      hasMoved ||= Math.hypot(event.x - press.x, event.y - press.y) >= DRAG_DISTANCE;
      this.surface.classList.toggle("editing", hasMoved);
      if (hasMoved) move?.(event);
    };
    /** @param {Event} event */
    const stopped = (event) => {
      if (event instanceof KeyboardEvent && event.key !== "Escape") return;
      listening.abort();
      event.preventDefault();
      this.surface.classList.remove("editing");
      if (event.type === "pointerup") end?.(/** @type {PointerEvent} */ (event), hasMoved);
      else cancel?.();
    };
    addEventListener("pointermove", moved, options);
    for (const type of ["pointerup", "pointercancel", "keydown"]) addEventListener(type, stopped, options);
  }
}

/**
 * Turns points of the window into a part's own coordinates as they are now, even once the picture is replaced.
 * @param {SVGGraphicsElement} part
 * @returns {(point: Point) => Point}
 */
export function coordinatesOf(part) {
  const matrix = part.getScreenCTM()?.inverse();
  return (point) => {
    const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(matrix);
    return { x, y };
  };
}

/**
 * @param {SVGGraphicsElement} part
 * @param {Point} point
 */
export function within(part, point) {
  return coordinatesOf(part)(point);
}

/**
 * The lines of a grid of square cells.
 * @param {number} columns
 * @param {number} rows
 * @param {number} side
 */
export function gridLines(columns, rows, side) {
  const upright = Array.from({ length: columns + 1 }, (_, x) => `M${x * side} 0v${rows * side}`);
  const level = Array.from({ length: rows + 1 }, (_, y) => `M0 ${y * side}h${columns * side}`);
  return shape("path", { d: [...upright, ...level].join("") });
}
