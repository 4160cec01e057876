import { h } from "./dom.js";

/** Strokes on a grid of 16 by 16. */
const PATHS = {
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  close: "m4 4 8 8M12 4l-8 8",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5h5M8 8h6M8 11h5",
  keyboard: "M1.5 4h13v8h-13zM4 6.5h1M7.5 6.5h1M11 6.5h1M5 9.5h6",
  sidebar: "M2 3h12v10H2zM6 3v10",
  previous: "M10 3 5 8l5 5",
  next: "m6 3 5 5-5 5",
  down: "m3 6 5 5 5-5",
  pointer: "m3.5 2 9 6-4 1-2 4.5z",
  brush: "m13.5 2.5-7 7M6.5 9.5C3 9 4.5 12.5 2 13.5c4 .5 5.5-1.5 4.5-4",
  erase: "m9 2.5 5 5-6 6H5l-3-3zM5.5 6.5l4.5 5M8 13.5h6",
  door: "M4 14V2h8v12M2 14h12M9.5 8v1",
  chest: "M2 13V6a3 3 0 0 1 3-3h6a3 3 0 0 1 3 3v7zM2 7.5h12M8 6.5v3",
  boss: "M5 14v-3a5 5 0 1 1 6 0v3zM6 7v1M10 7v1M8 12v2",
  entrance: "M8 14V3M3.5 7.5 8 3l4.5 4.5",
  eye: "M1.5 8q6.5-9 13 0-6.5 9-13 0M8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3",
  play: "M4.5 2.5v11L13 8z",
  dice: "M2.5 2.5h11v11h-11zM5.5 5.5h.1M10.5 5.5h.1M8 8h.1M5.5 10.5h.1M10.5 10.5h.1",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  trash: "M2.5 4h11M6 4V2h4v2M4 4l.5 10h7L12 4",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  mirror: "M8 2v12M5.5 4.5v7h-4zM10.5 4.5v7h4z",
  flag: "M3.5 14V2.5h9l-2 3 2 3h-9",
  link: "M2 8h9M8 4.5 11.5 8 8 11.5M14 3v10",
  more: "M3.5 8h.1M8 8h.1M12.5 8h.1M3 7.5h1v1H3zM7.5 7.5h1v1h-1zM12 7.5h1v1h-1z",
  check: "m3 8.5 3.5 3.5L13 4.5",
  error: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M6 6l4 4M10 6l-4 4",
  warning: "M8 2 1.5 13.5h13zM8 6.5v3M8 11.5v.1",
  note: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 7.5V11M8 5v.1",
  pool: "M2 3h12v10H2zM2 6.3h12M2 9.7h12M8 3v3.3M5 6.3v3.4M11 6.3v3.4M8 9.7V13",
  palaces: "M2.5 14V3h2v2h2.5V3h2v2h2.5V3h2v11zM6.5 14v-4h3v4",
  minimap: "m2 4 4-1.5L10 4l4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5",
  adventure: "M8 4Q5 2 2 3v10q3-1 6 1 3-2 6-1V3q-3-1-6 1v10",
  stage: "M8 2 1.5 5.5 8 9l6.5-3.5zM2 8.5l6 3 6-3M2 11.5l6 3 6-3",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {string} name */
export function icon(name) {
  const d = PATHS[/** @type {IconName} */ (name)] ?? PATHS.note;
  return h("svg", { class: `icon ${name}-icon`, viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d }));
}
