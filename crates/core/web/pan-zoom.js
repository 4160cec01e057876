/** How many times its own size a picture can be shown, unless its frame says otherwise. */
const MOST_MAGNIFIED = 8;
/** How far a pointer moves, in pixels, before a click becomes a drag. */
export const DRAG_DISTANCE = 4;
/** How long a gesture rests, in milliseconds, before a heavy picture is painted anew. */
const SETTLING = 90;
/** What one press of a button or key multiplies the zoom by. */
export const ZOOM_STEP = 1.6;

/** @typedef {{ x: number, y: number }} Point */

/** @type {Record<string, (view: PanZoom) => void>} */
const KEYS = {
  "+": (view) => view.zoomBy(ZOOM_STEP),
  "=": (view) => view.zoomBy(ZOOM_STEP),
  "-": (view) => view.zoomBy(1 / ZOOM_STEP),
  0: (view) => view.fit(),
  Escape: (view) => view.fit(),
};

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] };

/**
 * Pans and zooms the SVG that fills a frame, by mouse, touch and keyboard.
 *
 * While the whole picture shows, the page still scrolls over it: the wheel zooms only with Ctrl, or once the frame has
 * the focus. The frame has the class `zoomed` or `dragging` as it applies, and gets a `viewchange` event after each
 * change. A drag is never also a click, and a press whose default was prevented is left to whoever prevented it.
 */
export class PanZoom {
  #frame;
  /** @type {SVGSVGElement | null} */
  #svg = null;
  /** The whole picture, in its own units. */
  #bounds = new DOMRect(0, 0, 1, 1);
  /** The picture's point in the middle of the frame. */
  #centre = { x: 0, y: 0 };
  #zoom = 1;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #dragged = false;
  #alwaysWheel;
  #mostMagnified;
  #isHeavy;
  #isGesturing = false;
  /** The view in which the picture was last painted. */
  #painted = { x: 0, y: 0, scale: 1 };
  #settling = 0;
  #resizing = new ResizeObserver(() => this.#apply());

  /**
   * @param {HTMLElement} frame
   * @param {{ alwaysWheel?: boolean, mostMagnified?: number, isHeavy?: boolean }} [options] `alwaysWheel` suits a frame
   *   on a page that does not scroll. A heavy picture has a wrapper that fills the frame, which is slid and stretched
   *   as an image while a gesture lasts.
   */
  constructor(frame, { alwaysWheel = false, mostMagnified = MOST_MAGNIFIED, isHeavy = false } = {}) {
    this.#frame = frame;
    this.#alwaysWheel = alwaysWheel;
    this.#mostMagnified = mostMagnified;
    this.#isHeavy = isHeavy;
    frame.tabIndex = 0;
    frame.addEventListener("wheel", (event) => this.#gesture(() => this.#wheel(event)), { passive: false });
    frame.addEventListener("keydown", (event) => this.#key(event));
    frame.addEventListener("dblclick", (event) => this.zoomBy(event.shiftKey ? 1 / 2.5 : 2.5, event));
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#gesture(() => this.#drag(event)));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", (event) => this.#release(event));
    frame.addEventListener("click", (event) => this.#dragged && event.stopImmediatePropagation(), { capture: true });
    this.#resizing.observe(frame);
    this.attach();
    this.fit();
  }

  /** How many times its fitted size the picture is shown. */
  get zoom() {
    return this.#zoom;
  }

  /** The picture's point in the middle of the frame, and the pixels to a unit of the picture. */
  get camera() {
    return { ...this.#centre, scale: this.#scale() };
  }

  set camera({ x, y, scale }) {
    this.#centre = { x, y };
    this.#zoom = this.#allowed((this.#zoom * scale) / this.#scale());
    this.#apply();
  }

  /** Lets go of the frame. */
  dispose() {
    this.#resizing.disconnect();
    clearTimeout(this.#settling);
  }

  /** Takes up a new picture that was put into the frame, and keeps the view. */
  attach() {
    const svg = this.#frame.querySelector("svg");
    if (svg && svg !== this.#svg) this.#bounds = DOMRect.fromRect(svg.viewBox.baseVal);
    this.#svg = svg;
    this.#apply();
  }

  /** Shows the whole picture. */
  fit() {
    this.#zoom = 1;
    this.#apply();
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] The point of the window that stays still; the frame's middle unless given.
   */
  zoomBy(factor, fixed) {
    const before = fixed && this.pointAt(fixed);
    this.#zoom = this.#allowed(this.#zoom * factor);
    if (fixed && before) {
      const after = this.pointAt(fixed);
      this.#centre = { x: this.#centre.x + before.x - after.x, y: this.#centre.y + before.y - after.y };
    }
    this.#apply();
  }

  /**
   * Moves the picture by so many pixels.
   * @param {number} right
   * @param {number} down
   */
  panBy(right, down) {
    this.#centre = { x: this.#centre.x - right / this.#scale(), y: this.#centre.y - down / this.#scale() };
    this.#apply();
  }

  /**
   * Brings a part of the picture to the middle, large enough to look at.
   * @param {Element} element
   */
  reveal(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    this.#centre = this.pointAt({ x: x + width / 2, y: y + height / 2 });
    const room = Math.min(this.#frame.clientWidth / width, this.#frame.clientHeight / height);
    this.#zoom = this.#allowed(this.#zoom * Math.min(room * 0.6, 2 / this.#scale()));
    this.#apply();
  }

  /**
   * The picture's point under a point of the window.
   * @param {Point} point
   * @returns {Point}
   */
  pointAt({ x, y }) {
    const frame = this.#frame.getBoundingClientRect();
    return {
      x: this.#centre.x + (x - frame.x - frame.width / 2) / this.#scale(),
      y: this.#centre.y + (y - frame.y - frame.height / 2) / this.#scale(),
    };
  }

  /** Pixels to a unit of the picture. */
  #scale() {
    const { clientWidth, clientHeight } = this.#frame;
    return this.#zoom * (Math.min(clientWidth / this.#bounds.width, clientHeight / this.#bounds.height) || 1);
  }

  /** @param {number} zoom */
  #allowed(zoom) {
    const most = Math.max(this.#mostMagnified, (this.#mostMagnified * this.#zoom) / this.#scale());
    return Math.min(Math.max(zoom, 1), most);
  }

  #apply() {
    const { x, y, width, height } = this.#bounds;
    /** @type {(centre: number, start: number, length: number, pixels: number) => number} */
    const within = (centre, start, length, pixels) => {
      const margin = Math.min(pixels / this.#scale(), length) / 2;
      return Math.min(Math.max(centre, start + margin), start + length - margin);
    };
    this.#centre = {
      x: within(this.#centre.x, x, width, this.#frame.clientWidth),
      y: within(this.#centre.y, y, height, this.#frame.clientHeight),
    };
    clearTimeout(this.#settling);
    if (this.#isGesturing && this.#slide()) this.#settling = setTimeout(() => this.#paint(), SETTLING);
    else this.#paint();
    this.#frame.classList.toggle("zoomed", this.#zoom > 1);
    this.#frame.style.touchAction = this.#zoom > 1 || this.#alwaysWheel ? "none" : "pan-y";
    this.#frame.dispatchEvent(new Event("viewchange", { bubbles: true }));
  }

  #paint() {
    const [across, down] = [this.#bounds.width / this.#zoom, this.#bounds.height / this.#zoom];
    this.#svg?.setAttribute("viewBox", `${this.#centre.x - across / 2} ${this.#centre.y - down / 2} ${across} ${down}`);
    if (this.#isHeavy) this.#svg?.parentElement?.style.removeProperty("transform");
    this.#painted = { ...this.#centre, scale: this.#scale() };
  }

  /** Moves what was painted into the present view, unless too much of it would be blurred or missing. */
  #slide() {
    const scale = this.#scale();
    const [right, down] = [(this.#painted.x - this.#centre.x) * scale, (this.#painted.y - this.#centre.y) * scale];
    const factor = scale / this.#painted.scale;
    const isNear = factor > 0.6 && factor < 2.5 && Math.hypot(right, down) < (this.#frame.clientWidth * factor) / 3;
    const transform = `translate(${right}px, ${down}px) scale(${factor})`;
    if (isNear) this.#svg?.parentElement?.style.setProperty("transform", transform);
    return isNear;
  }

  /** @param {() => void} step */
  #gesture(step) {
    this.#isGesturing = this.#isHeavy;
    step();
    this.#isGesturing = false;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const isMeant = this.#alwaysWheel || event.ctrlKey || event.metaKey;
    // Turning on down from the whole picture is scrolling, even with the focus here.
    const isWorking = this.#frame.matches(":focus-within") && (this.#zoom > 1 || event.deltaY < 0);
    if (!isMeant && !isWorking) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A touchpad's pinch comes as many small turns, and a wheel as a few large ones.
    this.zoomBy(Math.exp(-Math.min(Math.max(pixels, -30), 30) / 100), event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const [action, arrow] = [KEYS[event.key], ARROWS[event.key]];
    if (action) action(this);
    else if (arrow && this.#zoom > 1) this.panBy(...arrow);
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.isPrimary) {
      this.#pointers.clear();
      this.#dragged = false;
    }
    if (event.defaultPrevented || event.button > 1) return;
    this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    if (event.buttons === 0) return this.#release(event);
    if (!this.#dragged && distance(last, event) < DRAG_DISTANCE) return;
    this.#dragged = true;
    this.#frame.classList.add("dragging");
    this.#frame.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const share = other ? 0.5 : 1;
    this.panBy((event.x - last.x) * share, (event.y - last.y) * share);
    if (other) {
      const between = { x: (event.x + other.x) / 2, y: (event.y + other.y) / 2 };
      this.zoomBy(distance(event, other) / distance(last, other), between);
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#pointers.delete(event.pointerId);
    this.#frame.classList.toggle("dragging", this.#dragged && this.#pointers.size > 0);
  }
}

/**
 * Never zero, so that it can divide.
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
}
