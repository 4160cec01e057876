/** @import { Canvas } from "../../lib/canvas.js" */
import { within } from "../../lib/canvas.js";
import { shape } from "../../lib/dom.js";

/** From this scale on, the picture's own labels stand too far from their markers. */
const CLOSE = 1.8;
/** The room that one name takes, in pixels. */
const NAME_CELL = { width: 90, height: 16 };

/**
 * Gives the markers their usual size on the screen, so that zooming pulls a crowd apart, and names those in sight.
 * @param {Canvas} canvas
 * @param {Map<string, string>} names By key.
 */
export function fitMarkers(canvas, names) {
  const { frame, scale } = canvas;
  const [svg, sight] = [frame.querySelector("svg"), frame.getBoundingClientRect()];
  const isClose = scale > CLOSE;
  const spots = [...(isClose ? names : [])].flatMap(([key, name]) => {
    const part = canvas.part(key);
    const matrix = part?.localName === "g" && part.getScreenCTM();
    return matrix ? [{ x: matrix.e, y: matrix.f, name }] : [];
  });
  const inSight = spots.filter(({ x, y }) => x > sight.left && x < sight.right && y > sight.top && y < sight.bottom);
  const cells = new Map(
    inSight.map((spot) => [`${Math.round(spot.x / NAME_CELL.width)},${Math.round(spot.y / NAME_CELL.height)}`, spot]),
  );
  const labels = [...cells.values()].map(({ x, y, name }) =>
    shape("text", svg ? within(svg, { x: x + 9, y: y + 4 }) : {}, name),
  );
  frame.style.setProperty("--shrink", String(Math.min(1.4, 1.1 / scale)));
  frame.classList.toggle("close", isClose);
  canvas.overlay("names", svg, ...labels);
}
