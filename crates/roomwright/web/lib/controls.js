/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { h, isBeingReplaced } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{ icon?: IconName, bare?: boolean, look?: string, pressed?: boolean, disabled?: boolean, hint?: string }} [options]
 *   A `bare` one shows its icon alone.
 */
export function button(label, onclick, { icon: name, bare = false, look = "", pressed, disabled = false, hint } = {}) {
  const className = `button ${look} ${bare ? "bare" : ""}`;
  const title = hint ?? (bare ? label : "");
  const ariaPressed = pressed === undefined ? null : String(pressed);
  const properties = { className, title, ariaLabel: label, ariaPressed, disabled, onclick: () => void onclick() };
  return h("button", { ...properties, type: "button" }, name && icon(name), !bare && label);
}

/**
 * Buttons side by side, of which one or several are pressed.
 * @param {string} label
 * @param {Child[]} buttons
 */
export function group(label, ...buttons) {
  return h("div", { className: "group", role: "group", ariaLabel: label }, ...buttons);
}

/**
 * @template {string} Value
 * @param {string} label
 * @param {(Value | [value: Value, text: string])[]} choices
 * @param {string} current
 * @param {(value: Value) => unknown} commit
 */
export function select(label, choices, current, commit) {
  const options = choices.map((choice) =>
    typeof choice === "string" ? new Option(choice, choice) : new Option(choice[1], choice[0]),
  );
  if (!options.some((option) => option.value === current)) options.unshift(new Option(current, current));
  const box = h("select", { ariaLabel: label, onchange: () => void commit(/** @type {Value} */ (box.value)) }, options);
  box.value = current;
  return box;
}

let lists = 0;

/**
 * A field that commits on Enter or on leaving it. Escape takes the typing back.
 * @param {string} label
 * @param {unknown} value
 * @param {(text: string) => unknown} commit
 * @param {{ offers?: string[], placeholder?: string, long?: boolean, number?: boolean }} [options]
 */
export function input(label, value, commit, { offers, placeholder = "", long = false, number = false } = {}) {
  const defaultValue = Array.isArray(value) ? value.join(", ") : String(value ?? "");
  const properties = { ariaLabel: label, defaultValue, placeholder, spellcheck: long };
  const box = long
    ? h("textarea", properties)
    : h("input", { ...properties, type: number ? "number" : "text", step: "any" });
  const finish = () => {
    if (isBeingReplaced() || box.value === box.defaultValue) return;
    box.defaultValue = box.value;
    commit(box.value);
  };
  box.onchange = box.onblur = finish;
  box.onkeydown = (event) => {
    if (event.key === "Escape") box.value = box.defaultValue;
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    finish();
  };
  return offering(box, offers);
}

/**
 * A field with values to choose from as it is typed in.
 * @param {HTMLElement} box
 * @param {string[]} [offers]
 */
export function offering(box, offers) {
  if (!offers) return box;
  const list = h(
    "datalist",
    { id: `offers-${++lists}` },
    [...new Set(offers)].map((offer) => new Option(offer)),
  );
  box.setAttribute("list", list.id);
  return h("span", "offering", box, list);
}

/**
 * A field that narrows a list as it is typed in.
 * @param {string} label
 * @param {(text: string) => unknown} narrow
 * @param {() => unknown} takeFirst What Enter does.
 */
export function search(label, narrow, takeFirst) {
  const box = h("input", {
    type: "search",
    ariaLabel: label,
    placeholder: label,
    oninput: () => void narrow(box.value),
  });
  box.onkeydown = (event) => {
    if (event.key === "Escape" && !box.value) box.blur();
    if (event.key !== "Enter") return;
    event.preventDefault();
    takeFirst();
  };
  return box;
}

/**
 * Whether a text has each of the typed words.
 * @param {string} text
 * @param {string} typed
 */
export function matches(text, typed) {
  const lower = text.toLowerCase();
  return typed
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} commit
 * @param {string} [title]
 */
export function tick(label, checked, commit, title = "") {
  const box = h("input", { type: "checkbox", ariaLabel: label, checked, onchange: () => void commit(box.checked) });
  return h("label", { className: "tick", title }, box, label);
}

/**
 * A control after its name.
 * @param {string} label
 * @param {Child} control
 * @param {string} [title]
 */
export function labelled(label, control, title = "") {
  return h("div", { className: "field", title }, h("span", null, label), h("div", null, control));
}

/**
 * @param {string} label
 * @param {unknown} value
 * @param {(text: string) => unknown} commit
 * @param {Parameters<typeof input>[3] & { help?: string }} [options]
 */
export function field(label, value, commit, options = {}) {
  const row = labelled(label, input(label, value, commit, options), options.help);
  row.classList.toggle("long", options.long ?? false);
  return row;
}

/**
 * A part of the inspector that folds.
 * @param {string} title
 * @param {Child[]} content
 * @param {{ open?: boolean, badge?: string | number }} [options]
 */
export function section(title, content, { open = true, badge } = {}) {
  const summary = h("summary", null, title, badge !== undefined && h("span", "badge", badge));
  const details = h("details", { open }, summary, h("div", "content", ...content));
  details.dataset.name = title;
  return details;
}

/**
 * What the inspector is about.
 * @param {string} title
 * @param {string} subtitle
 * @param {Child[]} buttons
 */
export function heading(title, subtitle, ...buttons) {
  return h("header", "subject", h("div", null, h("h2", null, title), h("p", null, subtitle)), ...buttons);
}

/**
 * A line of a list, which leads somewhere.
 * @param {string} text
 * @param {string} aside
 * @param {() => unknown} onclick
 * @param {boolean} [isCurrent]
 */
export function item(text, aside, onclick, isCurrent = false) {
  const properties = { className: "item", ariaLabel: `${text} ${aside}`.trim(), ariaCurrent: String(isCurrent) };
  return h("button", { ...properties, onclick: () => void onclick() }, h("span", null, text), h("small", null, aside));
}

/** @param {Child[]} buttons */
export function actions(...buttons) {
  return h("div", "actions", ...buttons);
}

/** @param {Child[]} text */
export function hint(...text) {
  return h("p", "hint", ...text);
}

export function spacer() {
  return h("span", "spacer");
}
