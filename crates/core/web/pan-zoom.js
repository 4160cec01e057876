/**
 * Lets the picture in a frame be zoomed with Ctrl and the wheel, and dragged.
 * @param {HTMLElement} frame
 */
export function panZoom(frame) {
  const svg = frame.querySelector("svg");
  if (!svg) return;
  const view = svg.viewBox.baseVal;
  /** @param {MouseEvent} event */
  const pointAt = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const { x, y } = pointAt(event);
    const factor = Math.exp(event.deltaY / 300);
    view.x = x + (view.x - x) * factor;
    view.y = y + (view.y - y) * factor;
    view.width *= factor;
    view.height *= factor;
  });
  frame.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1) return;
    const scale = svg.getScreenCTM()?.a ?? 1;
    view.x -= event.movementX / scale;
    view.y -= event.movementY / scale;
  });
}
