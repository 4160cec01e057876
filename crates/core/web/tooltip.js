/**
 * Shows what a part of a picture is as soon as it is pointed at or touched. The browser's own tooltips wait, and never
 * come on a touch screen. The part has the class `pointed` meanwhile, and the box has the class `tooltip`.
 */
export class Tooltip {
  #box = Object.assign(document.createElement("div"), { className: "tooltip", role: "status", hidden: true });
  /** @type {SVGElement | null} */
  #pointed = null;

  /**
   * @param {HTMLElement} area What holds the pictures.
   * @param {AbortSignal} [signal] Ends it, for an area that does not last as long as the page.
   */
  constructor(area, signal) {
    area.append(this.#box);
    /** @param {PointerEvent} event */
    const point = (event) => {
      const part = event.target instanceof Element ? event.target.closest("[data-tip]") : null;
      if (part instanceof SVGElement) this.show(part, event);
      else this.hide();
    };
    area.addEventListener("pointermove", point);
    area.addEventListener("pointerdown", point);
    area.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.hide());
    area.addEventListener("viewchange", () => this.hide());
    addEventListener("scroll", () => this.hide(), { signal });
    Tooltip.adopt(area);
  }

  /**
   * Moves the text of each SVG title into its parent's `data-tip`. A picture that is added later needs this too.
   * @param {Element} pictures
   */
  static adopt(pictures) {
    for (const title of pictures.querySelectorAll("svg title")) {
      title.parentElement?.setAttribute("data-tip", title.textContent);
      title.parentElement?.setAttribute("aria-label", title.textContent);
      title.remove();
    }
  }

  /**
   * @param {SVGElement} part
   * @param {{ x: number, y: number }} near A point of the window.
   */
  show(part, { x, y }) {
    if (part !== this.#pointed) {
      this.hide();
      this.#pointed = part;
      part.classList.add("pointed");
      const lines = (part.dataset.tip ?? "").split("\n");
      this.#box.replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
      this.#box.hidden = false;
    }
    const { offsetWidth: width, offsetHeight: height } = this.#box;
    const left = Math.max(8, Math.min(x + 14, document.documentElement.clientWidth - width - 8));
    const top = y + 20 + height < innerHeight ? y + 20 : Math.max(8, y - 14 - height);
    this.#box.style.translate = `${left}px ${top}px`;
  }

  hide() {
    this.#pointed?.classList.remove("pointed");
    this.#pointed = null;
    this.#box.hidden = true;
  }
}
