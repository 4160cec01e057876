/** @import { Finding } from "../lib/types.js" */
/** @import { Studio } from "./studio.js" */
import { call } from "../lib/api.js";
import { button, group, hint, input, spacer } from "../lib/controls.js";
import { dialog } from "../lib/dialog.js";
import { count, fill, h, prose } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

const SEVERITIES = ["error", "warning", "note"];
/** Lines beyond these wait behind a button, so that an edit never waits for them. */
const PAGE = 100;

/** @param {Finding} finding */
const identity = ({ code, subject, message, line, offset }) => `${code} ${subject} ${message} ${line ?? offset ?? ""}`;

/** What `check` finds in the open document. */
export class Findings {
  #studio;
  #bar = h("div", "bar");
  #list = h("ul", "scrolls");
  element = h("section", { className: "findings", ariaLabel: "Findings" }, this.#bar, this.#list);
  /** @type {Finding[]} */
  all = [];
  #hidden = new Set();
  #isEverywhere = false;
  #limit = PAGE;
  #current = "";
  #isKnown = false;

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
    const sash = h("div", { className: "sash", onpointerdown: ({ pointerId }) => sash.setPointerCapture(pointerId) });
    sash.onpointermove = ({ pointerId, y }) => {
      if (sash.hasPointerCapture(pointerId)) this.element.style.setProperty("--height", `${innerHeight - y}px`);
    };
    this.element.prepend(sash);
  }

  /** @param {Finding[] | null} findings Null until they are known. */
  show(findings) {
    this.#isKnown = findings !== null;
    this.all = (findings ?? []).toSorted(
      (one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity),
    );
    this.render();
  }

  get #inScope() {
    return this.all.filter((finding) => this.#isEverywhere || (this.#studio.editor?.isInView?.(finding) ?? true));
  }

  get #shown() {
    return this.#inScope.filter(({ severity }) => !this.#hidden.has(severity));
  }

  render() {
    const [inScope, shown] = [this.#inScope, this.#shown];
    /** @type {(change: () => unknown) => () => void} */
    const then = (change) => () => {
      change();
      this.render();
    };
    const filters = SEVERITIES.map((severity) => {
      const label = count(inScope.filter((finding) => finding.severity === severity).length, severity);
      const toggle = then(() => this.#hidden.delete(severity) || this.#hidden.add(severity));
      return button(label, toggle, {
        icon: /** @type {"error"} */ (severity),
        pressed: !this.#hidden.has(severity),
        look: "quiet",
      });
    });
    const elsewhere = this.all.filter((finding) => this.#studio.editor?.isInView?.(finding) === false).length;
    const fixable = this.all.filter(({ fix }) => fix).length;
    const widen = then(() => (this.#isEverywhere = !this.#isEverywhere));
    fill(
      this.#bar,
      h("h2", null, "Findings"),
      group("Severities", filters),
      elsewhere > 0 && button(`${elsewhere} elsewhere`, widen, { pressed: this.#isEverywhere, look: "quiet" }),
      spacer(),
      fixable > 1 && button(`Fix all ${fixable}`, () => this.#fix("Fix all", null), { icon: "check" }),
      button("Fold the findings", () => this.fold(), { icon: "down", bare: true, look: "fold" }),
    );
    fill(
      this.#list,
      shown.slice(0, this.#limit).map((finding) => this.#line(finding)),
      shown.length > this.#limit &&
        h(
          "li",
          null,
          button(
            `Show ${shown.length - this.#limit} more`,
            then(() => (this.#limit = Infinity)),
          ),
        ),
      this.#isKnown && inScope.length === 0 && h("li", "clean", icon("check"), "Nothing found."),
    );
  }

  /**
   * @param {string} label
   * @param {Finding | null} fix
   */
  #fix(label, fix) {
    return this.#studio.change(label, [{ fix }], { path: this.#studio.checkedPath });
  }

  fold() {
    this.element.classList.toggle("folded");
  }

  /** @param {Finding} finding */
  #line(finding) {
    const { severity, subject, message, remedy, fix, code, line } = finding;
    const text = h(
      "span",
      null,
      subject && h("b", null, subject),
      prose(message),
      remedy && h("small", null, prose(remedy)),
    );
    const properties = { className: "finding", ariaLabel: identity(finding), onclick: () => void this.#jump(finding) };
    return h(
      "li",
      { ariaCurrent: String(identity(finding) === this.#current) },
      h("button", properties, icon(severity), text),
      fix && button("Fix", () => this.#fix(`Fix ${code}`, finding), { hint: fix, look: "small accented" }),
      button(code, () => explain(code), { look: "small quiet", hint: "What this means" }),
      line && button(`line ${line}`, () => this.#showSource(finding), { look: "small quiet", hint: finding.file }),
    );
  }

  /** @param {number} by */
  step(by) {
    const shown = this.all.filter(({ severity }) => !this.#hidden.has(severity));
    const at = shown.findIndex((finding) => identity(finding) === this.#current);
    const next = shown.at((at < 0 && by < 0 ? by : at + by) % shown.length);
    return next && this.#jump(next);
  }

  /** @param {Finding} finding */
  async #jump(finding) {
    this.#current = identity(finding);
    const isShown = finding.code !== "Unreadable" && (await this.#studio.editor?.reveal(finding));
    this.render();
    this.#list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    if (!isShown && finding.line) await this.#showSource(finding);
  }

  /** @param {Finding} finding */
  async #showSource({ file, line, message }) {
    /** @type {{ number: number, text: string }[]} */
    const lines = await call("excerpt", { file, line });
    const rows = lines.map(({ number, text }) => {
      /** @param {string} typed */
      const rewrite = (typed) => {
        box.close();
        this.#studio.change(`Edit line ${number}`, [{ line: { file, number, old: text, new: typed } }]);
      };
      return h(
        "label",
        { ariaCurrent: String(number === line) },
        h("span", null, number),
        input(`Line ${number}`, text, rewrite),
      );
    });
    const box = dialog(
      file,
      h(
        "div",
        "content",
        h("p", null, prose(message)),
        h("div", "source", rows),
        hint("Change a line, and press Enter."),
      ),
    );
    /** @type {HTMLElement | null} */ (box.querySelector("[aria-current=true] input"))?.focus();
  }
}

/** @param {string} code */
async function explain(code) {
  const { summary, explanation } = await call("explain", { code });
  dialog(
    code,
    h("div", "content explanation", h("p", null, h("b", null, prose(summary))), h("p", null, prose(explanation))),
  );
}
