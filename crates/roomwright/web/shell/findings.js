/** @import { Finding } from "../lib/types.js" */
/** @import { Studio } from "./studio.js" */
import { call } from "../lib/api.js";
import { button, group, hint, input, spacer } from "../lib/controls.js";
import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { count, prose } from "../lib/text.js";

/** @type {Finding["severity"][]} */
const SEVERITIES = ["error", "warning", "note"];
/** Lines beyond these wait behind a button, so that an edit never waits for them. */
const PAGE = 100;

/** @param {Finding} finding */
const identity = ({ code, subject, message, line, offset }) => `${code} ${subject} ${message} ${line ?? offset ?? ""}`;

/** What `check` finds in the open document. */
export class Findings {
  #studio;
  /** The most severe first. @type {Finding[]} */
  all = [];
  /** @type {Set<string>} */
  #hidden = new Set();
  #isEverywhere = false;
  #isFolded = false;
  #isKnown = false;
  #limit = PAGE;
  #current = "";

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /** @param {Finding[] | null} findings Null until they are known. */
  show(findings) {
    this.#isKnown = findings !== null;
    this.all = (findings ?? []).toSorted(
      (one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity),
    );
  }

  /** @param {Finding} finding */
  #isInView(finding) {
    return this.#studio.editor?.isInView?.(finding) ?? true;
  }

  render() {
    /** @type {(change: () => unknown) => () => void} */
    const then = (change) => () => (change(), this.#studio.update());
    const inView = this.all.filter((finding) => this.#isInView(finding));
    const inScope = this.#isEverywhere ? this.all : inView;
    const shown = inScope.filter(({ severity }) => !this.#hidden.has(severity));
    const [elsewhere, fixable] = [this.all.length - inView.length, shown.filter(({ fix }) => fix)];
    const filters = SEVERITIES.map((severity) => {
      const label = count(inScope.filter((finding) => finding.severity === severity).length, severity);
      const toggle = then(() => this.#hidden.delete(severity) || this.#hidden.add(severity));
      return button(label, toggle, { icon: severity, pressed: !this.#hidden.has(severity), look: "quiet" });
    });
    const widen = then(() => (this.#isEverywhere = !this.#isEverywhere));
    const bar = h(
      "div",
      "bar",
      h("h2", null, "Findings"),
      this.#isKnown ? group("Severities", filters) : this.#studio.editor && h("small", null, "Checking…"),
      elsewhere > 0 && button(`${elsewhere} elsewhere`, widen, { pressed: this.#isEverywhere, look: "quiet" }),
      spacer(),
      fixable.length > 1 &&
        button(`Fix all ${fixable.length}`, () => this.#fix("Fix all", fixable), { icon: "check", once: true }),
      button(
        "Fold the findings",
        then(() => (this.#isFolded = !this.#isFolded)),
        { icon: "down", bare: true, look: "fold" },
      ),
    );
    const lines = h(
      "ul",
      "scrolls",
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
    return h(
      "section",
      { class: this.#isFolded ? "findings folded" : "findings", "aria-label": "Findings" },
      sash(),
      bar,
      lines,
    );
  }

  /**
   * @param {string} label
   * @param {Finding[]} findings
   */
  #fix(label, findings) {
    const unseen = new Set(findings.filter((finding) => !this.#isInView(finding)).map(({ subject }) => subject));
    const isOutside = unseen.size > 0 || findings.length > 1;
    const names = [...new Set(findings.map(({ subject }) => subject))];
    const announce = `Fixed ${count(findings.length, "finding")}: ${names.slice(0, 5).join(", ")}${names.length > 5 ? ", …" : ""}.`;
    const { path, options } = this.#studio.checked.query;
    const fix = findings.map(({ code, subject, message, line }) => ({ code, subject, message, line }));
    return this.#studio.change(label, [{ fix, options }], { path, announce: isOutside ? announce : undefined });
  }

  /** @param {Finding} finding */
  #line(finding) {
    const { severity, subject, message, remedy, fix, code, line, file } = finding;
    const about = code === "Unreadable" ? file : subject;
    const text = h(
      "span",
      null,
      about && h("b", null, about),
      prose(message),
      remedy && h("small", null, prose(remedy)),
    );
    return h(
      "li",
      { key: identity(finding), "aria-current": identity(finding) === this.#current },
      h("button", { class: "finding", onClick: () => void this.#jump(finding) }, icon(severity), text),
      fix &&
        button("Fix", () => this.#fix(`Fix ${code}`, [finding]), { hint: fix, look: "small accented", once: true }),
      button(code, () => explain(code), { look: "small quiet", hint: "What this means" }),
      !!line && button(`line ${line}`, () => this.#showSource(finding), { look: "small quiet", hint: file }),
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
  #jump(finding) {
    this.#current = identity(finding);
    const jump = async () => {
      const isShown = finding.code !== "Unreadable" && (await this.#studio.editor?.reveal(finding));
      document.querySelector(".findings [aria-current=true]")?.scrollIntoView({ block: "nearest" });
      if (!isShown && finding.line) await this.#showSource(finding);
    };
    return this.#studio.watch(jump());
  }

  /** @param {Finding} finding */
  async #showSource({ file, line, message }) {
    const lines = await call("excerpt", { file, line: line ?? 1 });
    dialog(file, ({ close }) => {
      const rows = lines.map(({ number, text }) => {
        /** @param {string} typed */
        const rewrite = async (typed) =>
          (await this.#studio.change(`Edit line ${number}`, [{ line: { file, number, old: text, new: typed } }])) &&
          close();
        return h(
          "label",
          { "aria-current": number === line },
          h("span", null, number),
          input(`Line ${number}`, text, rewrite),
        );
      });
      return h(
        "div",
        "content",
        h("p", null, prose(message)),
        h("div", "source", rows),
        hint("Change a line, and press Enter."),
      );
    });
  }
}

/** The upper edge, which is dragged to set the height. */
function sash() {
  return h("div", {
    class: "sash",
    onPointerDown: ({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId),
    onPointerMove: ({ currentTarget, pointerId, y }) => {
      if (currentTarget.hasPointerCapture(pointerId))
        document.body.style.setProperty("--height", `${innerHeight - y}px`);
    },
  });
}

/** @param {string} code */
async function explain(code) {
  const { summary, explanation } = await call("explain", { code });
  dialog(code, () =>
    h("div", "content explanation", h("p", null, h("b", null, prose(summary))), h("p", null, prose(explanation))),
  );
}
