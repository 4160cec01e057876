// The index page of a folder of pictures. It is pasted into the page after what it imports, less these import lines.
import { PanZoom, ZOOM_STEP } from "./pan-zoom.js";
import { Tooltip } from "./tooltip.js";

const tooltip = new Tooltip(document.body);
/** @type {Map<Element | null, PanZoom>} */
const views = new Map();

/**
 * @param {string} symbol
 * @param {string} label
 * @param {() => void} action
 */
function button(symbol, label, action) {
  const element = Object.assign(document.createElement("button"), { textContent: symbol, title: label, ariaLabel: label });
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {HTMLElement} section
 * @param {HTMLElement} frame
 */
function addControls(section, frame) {
  const view = new PanZoom(frame);
  views.set(section, view);
  /** @param {boolean} large */
  const enlarge = (large) => {
    section.classList.toggle("large", large);
    enlarger.textContent = large ? "Close" : "Expand";
    frame.focus();
  };
  const enlarger = button("Expand", "Fill the window, or go back", () => enlarge(!section.classList.contains("large")));
  section.addEventListener("keydown", (event) => event.key === "Escape" && enlarge(false));
  const controls = Object.assign(document.createElement("div"), { className: "controls" });
  controls.append(
    button("−", "Zoom out (-)", () => view.zoomBy(1 / ZOOM_STEP)),
    button("+", "Zoom in (+)", () => view.zoomBy(ZOOM_STEP)),
    button("Fit", "Show the whole picture (0)", () => view.fit()),
    enlarger,
  );
  frame.before(controls);
}

/** Marks the link of the picture that is being looked at. */
function followScrolling() {
  const links = [...document.querySelectorAll("nav a")];
  const sections = [...document.querySelectorAll("section")];
  const mark = () => {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const first = sections.findIndex((section) => section.getBoundingClientRect().bottom > innerHeight / 3);
    const current = atEnd ? sections.length - 1 : first;
    links.forEach((link, index) => (link.ariaCurrent = String(index === current)));
    const link = links[current];
    if (link instanceof HTMLElement) link.parentElement?.scrollTo({ left: link.offsetLeft - innerWidth / 3 });
  };
  addEventListener("scroll", mark);
  mark();
}

/**
 * Enter goes to the next part whose tooltip holds the text, and Shift+Enter to the one before.
 * @param {HTMLInputElement} input
 * @param {HTMLOutputElement} count
 */
function addSearch(input, count) {
  const parts = [...document.querySelectorAll("[data-tip]")].filter((part) => part instanceof SVGElement);
  /** @type {SVGElement[]} */
  let matches = [];
  let current = -1;
  input.addEventListener("input", () => {
    const wanted = input.value.trim().toLowerCase();
    matches = wanted ? parts.filter((part) => part.dataset.tip?.toLowerCase().includes(wanted)) : [];
    current = -1;
    count.value = wanted ? `${matches.length} found${matches.length ? "; press Enter" : ""}` : "";
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || matches.length === 0) return;
    current = (event.shiftKey ? Math.max(current, 0) + matches.length - 1 : current + 1) % matches.length;
    count.value = `${current + 1} of ${matches.length}`;
    const part = matches[current];
    const section = part.closest("section");
    section?.scrollIntoView();
    views.get(section)?.reveal(part);
    // The scroll event, which hides the tooltip, comes before the next frame.
    requestAnimationFrame(() => {
      const { x, bottom } = part.getBoundingClientRect();
      tooltip.show(part, { x, y: bottom - 12 });
    });
  });
  input.closest("search")?.toggleAttribute("hidden", parts.length === 0);
}

for (const section of document.querySelectorAll("section")) {
  const frame = section.querySelector("figure");
  if (frame?.querySelector("svg")) addControls(section, frame);
}
const [input, count] = [document.querySelector("input"), document.querySelector("output")];
if (input && count) addSearch(input, count);
followScrolling();
