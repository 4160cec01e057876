/** @import { Row } from "../../lib/types.js" */
import { call } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { crop, showIn } from "./pictures.js";

/** A room with its badges and arrows. */
const THUMBNAIL = { x: -20, y: -26, width: 552, height: 144 };

/** Rooms' pictures, each fetched once it nears the screen. */
export class Thumbnails {
  #path;
  #nearing = new IntersectionObserver((entries) => this.#fetch(entries), { scrollMargin: "400px" });

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
  }

  dispose() {
    this.#nearing.disconnect();
  }

  /** @param {HTMLImageElement | null} image */
  #watch = (image) => {
    if (!image) return;
    this.#nearing.observe(image);
    return () => this.#nearing.unobserve(image);
  };

  /** @param {Row<"pool rooms">} room */
  image(room) {
    return h("img", { key: JSON.stringify(room), alt: "", ref: this.#watch, "data-room": room.pool_index });
  }

  /** @param {IntersectionObserverEntry[]} entries */
  async #fetch(entries) {
    const near = entries
      .filter((entry) => entry.isIntersecting)
      .map(({ target }) => /** @type {HTMLImageElement} */ (target));
    if (near.length === 0) return;
    near.forEach((image) => this.#nearing.unobserve(image));
    const markups = await call("thumbnails", {
      path: this.#path,
      rooms: near.map(({ dataset }) => Number(dataset.room)),
    });
    markups.forEach(
      (markup, at) =>
        markup &&
        showIn(
          near[at],
          crop(markup, () => THUMBNAIL),
        ),
    );
  }
}
