/** @import { Choice } from "./controls.js" */
/** @import { Child } from "./dom.js" */
/** @import { Form } from "./form.js" */
/** @import { Schema } from "./types.js" */
import { button, field, hint, labelled, select } from "./controls.js";
import { h, render } from "./dom.js";
import { commitTyping } from "./editable.js";
import { fields } from "./form.js";
import { divertComplaints } from "./notices.js";
import { drawUnlessPressed } from "./press.js";
import { inWords, prose } from "./text.js";
import { withChanges } from "./values.js";

/** @typedef {{ close: () => void, update: () => void }} Dialog */

/**
 * Shows a dialog, which leaves the page once it is closed.
 * @param {string} title
 * @param {(dialog: Dialog) => Child} draw
 * @param {() => void} [closed]
 */
export function dialog(title, draw, closed) {
  const box = Object.assign(document.createElement("dialog"), { ariaLabel: title });
  const close = () => box.close();
  const header = () => h("header", null, h("h2", null, title), button("Close", close, { icon: "close", bare: true }));
  const drawNow = () => void (box.isConnected && render([header(), draw({ close, update })], box));
  const update = () => drawUnlessPressed(drawNow);
  box.onclose = () => {
    box.remove();
    render(null, box);
    closed?.();
  };
  document.body.append(box);
  drawNow();
  box.showModal();
  const first =
    box.querySelector("[aria-current=true] input") ?? box.querySelector("input, select, textarea, .primary");
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement) first.select();
}

/**
 * A dialog with OK and Cancel. If what it asks for is refused, it stays open as it is, and says why.
 * @param {string} title
 * @param {(update: () => void) => Child} draw
 * @param {() => unknown} submit False means that it was refused.
 * @param {string} [verb] The label of OK.
 */
export function formDialog(title, draw, submit, verb = "OK") {
  let [refusal, isWaiting] = ["", false];
  /** @type {(dialog: Dialog) => (event: Event) => Promise<void>} */
  const submitted =
    ({ close, update }) =>
    async (event) => {
      event.preventDefault();
      commitTyping();
      if (isWaiting) return;
      [refusal, isWaiting] = ["", true];
      const isDone = await divertComplaints((message) => (refusal = message), submit);
      isWaiting = false;
      if (isDone === false) update();
      else close();
    };
  dialog(title, (own) =>
    h(
      "form",
      { onSubmit: submitted(own) },
      h("div", "content", draw(own.update), refusal && h("p", { class: "refusal", role: "alert" }, prose(refusal))),
      h("footer", null, button("Cancel", own.close), h("button", "button primary", verb)),
    ),
  );
}

/**
 * @typedef {object} Question
 * @property {string} label
 * @property {string} [value]
 * @property {Choice[]} [choices]
 * @property {Choice[]} [offers]
 * @property {boolean} [optional]
 */

/**
 * Asks for some texts.
 * @param {string} title
 * @param {Question[]} questions
 * @param {(...answers: string[]) => unknown} submit
 */
export function ask(title, questions, submit) {
  const answers = questions.map(({ value, choices }) => value ?? [choices?.[0] ?? ""].flat()[0]);
  /** @param {() => void} update */
  const draw = (update) =>
    questions.map(({ label, choices, offers }, at) => {
      const put = (/** @type {string} */ text) => ((answers[at] = text), update());
      return choices
        ? labelled(label, select(label, choices, answers[at], put))
        : field(label, answers[at], put, { offers });
    });
  formDialog(title, draw, () => {
    const missing = questions.find(({ choices, optional }, at) => !choices && !optional && !answers[at].trim());
    if (missing) throw new Error(`Fill in “${missing.label}”.`);
    return submit(...answers);
  });
}

/**
 * Asks for an object that a schema declares.
 * @param {string} title
 * @param {Schema} schema
 * @param {Record<string, unknown>} object What it starts as.
 * @param {Omit<Form, "put">} form
 * @param {(object: Record<string, unknown>) => unknown} submit
 */
export function askFor(title, schema, object, form, submit) {
  formDialog(
    title,
    (update) =>
      fields(schema, object, { ...form, put: (...changes) => ((object = withChanges(object, changes)), update()) }),
    () => submit(object),
  );
}

/**
 * Offers each operation that a format declares, with its arguments.
 * @template {{ operation: string }} Operation
 * @param {Schema} declared
 * @param {(operation: Operation) => unknown} run
 * @param {{ note?: string, without?: string[], offers?: Form["offers"] }} [options]
 */
export function askOperation(declared, run, { note, without = [], offers } = {}) {
  const named = (declared.oneOf ?? []).map((schema) => ({ name: String(schema.properties?.operation.const), schema }));
  const all = named.filter(({ name }) => !without.includes(name));
  /** @type {Record<string, unknown>} */
  let values = { operation: all[0].name };
  const chosen = () => all.find(({ name }) => name === values.operation) ?? all[0];
  /** @param {() => void} update */
  const draw = (update) => {
    const { name, schema } = chosen();
    /** @type {Choice[]} */
    const choices = all.map(({ name }) => [name, inWords(name)]);
    /** @type {Form} */
    const form = { offers, put: (...changes) => ((values = withChanges(values, changes)), update()) };
    return [
      labelled(
        "Operation",
        select("Operation", choices, name, (operation) => ((values = { operation }), update())),
      ),
      hint(prose(schema.description ?? ""), ". ", note),
      h("div", { key: name, class: "slot" }, fields(schema, values, form, { without: ["operation"] })),
    ];
  };
  formDialog("Operations", draw, () => {
    const { required = [], properties = {} } = chosen().schema;
    const lists = required.flatMap((name) => (properties[name].items ? [[name, []]] : []));
    const operation = { ...Object.fromEntries(lists), ...values };
    const missing = required.find((name) => !(name in operation));
    if (missing) throw new Error(`Fill in “${inWords(missing)}”.`);
    return run(/** @type {Operation} */ (operation));
  });
}
