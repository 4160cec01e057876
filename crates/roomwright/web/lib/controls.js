/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { h, keyed } from "./dom.js";
import { commitTyping, editable } from "./editable.js";
import { icon } from "./icons.js";

/** @typedef {string | [value: string, text: string]} Choice */

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {object} [options]
 * @param {IconName} [options.icon]
 * @param {boolean} [options.bare] Shows the icon alone.
 * @param {boolean} [options.once] Ignores the second click of a double click, which was meant for what the first removed.
 * @param {string} [options.look]
 * @param {boolean} [options.pressed]
 * @param {boolean} [options.disabled]
 * @param {string} [options.hint]
 */
export function button(
  label,
  act,
  { icon: name, bare = false, once = name === "trash", look = "", pressed, disabled, hint } = {},
) {
  return h(
    "button",
    {
      type: "button",
      class: `button ${look} ${bare ? "bare" : ""}`,
      title: hint ?? (bare ? label : undefined),
      "aria-label": label,
      "aria-pressed": pressed,
      disabled,
      onClick: ({ detail }) => void (once && detail > 1 ? null : act()),
    },
    name && icon(name),
    !bare && label,
  );
}

/**
 * Buttons side by side, of which one or several are pressed.
 * @param {string} label
 * @param {Child[]} buttons
 */
export function group(label, ...buttons) {
  return h("div", { class: "group", role: "group", "aria-label": label }, ...buttons);
}

/** @param {Choice[]} choices */
const asPairs = (choices) => choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));

/**
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string} current
 * @param {(value: string) => unknown} commit
 */
export function select(label, choices, current, commit) {
  const all = asPairs(choices);
  if (!all.some(([value]) => value === current)) all.unshift([current, current]);
  const options = all.map(([value, text]) => h("option", { value }, text));
  return editable(current, commit, ({ shown, send }) =>
    h("select", { "aria-label": label, value: shown, onChange: (event) => send(event.currentTarget.value) }, options),
  );
}

/**
 * @typedef {object} InputOptions
 * @property {Choice[]} [offers] Values to choose from while typing.
 * @property {string} [placeholder]
 * @property {boolean} [long] Several lines. Shift+Enter starts a new one.
 * @property {boolean} [paragraphs] Several lines, and Enter starts a new one.
 */

/**
 * A field that commits on Enter, and on leaving it in any way. Escape takes the typing back.
 * @param {string} label
 * @param {string | number | null | undefined} value
 * @param {(text: string) => unknown} commit
 * @param {InputOptions} [options]
 */
export function input(label, value, commit, { offers = [], placeholder, long = false, paragraphs = false } = {}) {
  const text = String(value ?? "");
  return editable(text, commit, ({ shown, type, cancel }) => {
    const attributes = {
      "aria-label": label,
      value: shown,
      placeholder,
      spellcheck: long || paragraphs,
      onInput: (/** @type {{ currentTarget: { value: string } }} */ event) => type(event.currentTarget.value),
      onBlur: commitTyping,
      onKeyDown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key === "Escape") cancel();
        if (event.key !== "Enter" || event.shiftKey || event.isComposing || (paragraphs && !event.ctrlKey)) return;
        if (long) event.preventDefault();
        commitTyping();
      },
    };
    if (long || paragraphs) return h("textarea", attributes);
    const list = offers.length > 0 ? `offers-${label.replace(/\W/g, "")}-${offers.length}` : undefined;
    const options = asPairs(offers).map(([value, text]) => h("option", { value, label: text }));
    return [h("input", { ...attributes, list, autocomplete: "off" }), list && h("datalist", { id: list }, options)];
  });
}

/**
 * A field that narrows a list as it is typed in.
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => unknown} narrow
 * @param {() => unknown} takeFirst What Enter does.
 */
export function search(label, value, narrow, takeFirst) {
  return h("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    value,
    onInput: (event) => void narrow(event.currentTarget.value),
    onKeyDown: (event) => {
      if (event.key === "Escape" && !value) event.currentTarget.blur();
      if (event.key !== "Enter") return;
      event.preventDefault();
      takeFirst();
    },
  });
}

/** @param {string} label That of a search. */
export function focusSearch(label) {
  /** @type {HTMLInputElement | null} */ (document.querySelector(`input[aria-label="${label}"]`))?.select();
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} commit
 * @param {string} [title]
 */
export function tick(label, checked, commit, title) {
  const box = editable(checked, commit, ({ shown, send }) =>
    h("input", {
      type: "checkbox",
      "aria-label": label,
      checked: shown,
      onChange: (event) => send(event.currentTarget.checked),
    }),
  );
  return h("label", { key: label, class: "tick", title }, box, label);
}

/**
 * A control after its name.
 * @param {string} label
 * @param {Child} control
 * @param {{ help?: string, long?: boolean, note?: string }} [options] A `long` one is below its name. A note is beside it.
 */
export function labelled(label, control, { help, long, note } = {}) {
  const attributes = { key: label, class: long ? "field long" : "field", title: help };
  return h(
    "div",
    attributes,
    h("span", null, label, note && h("small", { title: note }, note)),
    h("div", null, control),
  );
}

/**
 * @param {string} label
 * @param {string | number | null | undefined} value
 * @param {(text: string) => unknown} commit
 * @param {InputOptions & { help?: string }} [options]
 */
export function field(label, value, commit, options = {}) {
  const long = options.long || options.paragraphs;
  return labelled(label, input(label, value, commit, options), { help: options.help, long });
}

/**
 * A part of the inspector that folds.
 * @param {string} title
 * @param {Child[]} content
 * @param {{ open?: boolean, badge?: string | number }} [options] `open` is how it starts.
 */
export function section(title, content, { open = true, badge } = {}) {
  const summary = h("summary", null, title, badge !== undefined && h("span", "badge", badge));
  return h("details", { key: title, open }, summary, h("div", "content", ...content));
}

/**
 * What the inspector is about.
 * @param {string} title
 * @param {Child} subtitle
 * @param {Child[]} buttons
 */
export function heading(title, subtitle, ...buttons) {
  const text = h("div", null, h("h2", null, title), h("p", null, subtitle));
  return h("header", "subject", text, keyed(title, ...buttons));
}

/**
 * @typedef {object} Line A line of a list, which leads somewhere.
 * @property {string | number} key
 * @property {string} text
 * @property {string} [aside]
 * @property {() => unknown} open
 * @property {boolean} [isCurrent]
 */

/** Lines beyond these are found by searching. */
const MOST_LINES = 200;

/**
 * A list, which is one stop of the Tab key. The arrow keys go through it.
 * @param {string} label
 * @param {Line[]} lines
 */
export function list(label, lines) {
  const shown = lines.slice(0, MOST_LINES);
  const stop = shown.find(({ isCurrent }) => isCurrent) ?? shown[0];
  /** @param {Line} line */
  const item = (line) => {
    const { key, text, aside = "", open, isCurrent = false } = line;
    const names = { "aria-label": `${text} ${aside}`.trim(), title: `${text}\n${aside}`, "aria-current": isCurrent };
    const attributes = { key, class: "item", tabIndex: line === stop ? 0 : -1, onClick: () => void open() };
    return h("button", { type: "button", ...attributes, ...names }, h("span", null, text), h("small", null, aside));
  };
  const rest = lines.length - shown.length;
  return h(
    "div",
    { key: label, class: "list", role: "group", "aria-label": label, onKeyDown: moveInList(".item", true) },
    shown.map(item),
    rest > 0 && hint(`and ${rest} more; search to find them`),
  );
}

/**
 * Lets the arrow keys, Home and End move the focus among a list's lines.
 * @param {string} selector Of the lines.
 * @param {boolean} [opens] Whether the line is clicked too.
 */
export function moveInList(selector, opens = false) {
  return (/** @type {KeyboardEvent} */ event) => {
    const lines = [.../** @type {Element} */ (event.currentTarget).querySelectorAll(selector)];
    const at = lines.indexOf(/** @type {Element} */ (event.target));
    const next = lines[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: lines.length - 1 }[event.key] ?? -1];
    if (at < 0 || !(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
    if (opens) next.click();
  };
}

/**
 * The inspector's content for one record.
 * @param {string | number} key
 * @param {Child[]} content
 */
export function panel(key, ...content) {
  return h("div", { key, class: "scrolls details" }, ...content);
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
