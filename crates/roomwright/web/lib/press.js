// Keeps a click on the control that it was aimed at, although the page changes in the meantime.

const CONTROLS = ":is(.inspector, dialog) :is(button, summary, [type=checkbox])";

/** The drawing that waits for the pressed control's release. @type {Set<() => void> | undefined} */
let postponed;
/** @type {Element | null} */
let lastClicked = null;

/**
 * Draws now or, while a control is pressed, after its click. A press commits typed text, and drawing the result could
 * move the control away from the pointer.
 * @param {() => void} draw
 */
export function drawUnlessPressed(draw) {
  if (postponed) postponed.add(draw);
  else draw();
}

/** @type {(event: Event, selector: string) => Element | null} */
const targetOf = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @param {PointerEvent} event */
function press(event) {
  if (event.button === 0 && targetOf(event, CONTROLS)) postponed ??= new Set();
}

function release() {
  const waiting = postponed ?? [];
  postponed = undefined;
  for (const draw of waiting) draw();
}

/**
 * The second half of a double click may hit a button that has only just moved there.
 * @param {MouseEvent} event
 */
function ignoreStrayClick(event) {
  const button = targetOf(event, "button");
  if (event.detail <= 1) lastClicked = button;
  else if (button && button !== lastClicked) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("pointerdown", press, { capture: true });
addEventListener("click", ignoreStrayClick, { capture: true });
for (const type of ["pointerup", "pointercancel", "contextmenu"])
  addEventListener(type, () => setTimeout(release), { capture: true });
