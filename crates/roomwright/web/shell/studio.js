/** @import { Rows } from "schemas/rows" */
/** @import { Action, Editor, Finding, Listing, Query, Row, Shortcut, State } from "../lib/types.js" */
import { call, coalesced } from "../lib/api.js";
import { saveNote } from "../lib/connection.js";
import { button } from "../lib/controls.js";
import { h, keyed, render } from "../lib/dom.js";
import { commitTyping } from "../lib/editable.js";
import { icon } from "../lib/icons.js";
import { complain, tell } from "../lib/notices.js";
import { here, moveTo, recall, remember } from "../lib/place.js";
import { drawUnlessPressed } from "../lib/press.js";
import { Queue } from "../lib/queue.js";
import { count, messageOf, prose } from "../lib/text.js";
import { Disconnected } from "../lib/transport.js";
import { showChanges } from "./changes.js";
import { FileList } from "./file-list.js";
import { Findings } from "./findings.js";
import { listen } from "./keyboard.js";
import { restoreTheme } from "./theme.js";
import { TopBar } from "./top-bar.js";

const NOTHING_TO_OPEN = "This folder holds nothing that Roomwright knows. The + above the file list starts a project.";

/**
 * @typedef {object} ChangeOptions
 * @property {string} [path] The document, if it is not the open one.
 * @property {() => boolean} [isJoined] Whether it continues the last edit.
 * @property {() => void} [taken] Runs once the edit is made, before the document is loaded again.
 * @property {() => unknown} [loaded] Runs after that, before the next action.
 * @property {string} [announce] A notice to show with an Undo button, for an edit whose effect is not all in view.
 */

/** The frame round the editors: which document is open, and the one queue through which every action goes. */
export class Studio {
  /** @type {State} */
  state = {
    folder: "",
    name: "",
    documents: [],
    first: null,
    unsaved: [],
    conflicts: [],
    undo: null,
    redo: null,
    revision: 0,
    changed: false,
  };
  /** @type {Listing | undefined} */
  document;
  /** @type {Editor | undefined} */
  editor;
  files = new FileList(this);
  findings = new Findings(this);
  #top = new TopBar(this);
  #root = Object.assign(document.createElement("div"), { className: "slot" });
  /** @type {[title: string, text: string] | null} */
  #problem = null;
  #editors;
  #queue = new Queue();
  /** Counts the editors, so that each has panels of its own. */
  #opened = 0;
  #waiting = 0;
  #isRenderDue = false;

  /** @param {Record<string, new (studio: Studio, listing: Listing) => Editor>} editors By kind of document. */
  constructor(editors) {
    this.#editors = editors;
  }

  start() {
    restoreTheme();
    document.body.append(this.#root);
    listen(
      () => [...(this.editor?.shortcuts ?? []), ...this.#top.shortcuts],
      (shortcut, event) => this.#runShortcut(shortcut, event),
    );
    // A press on a picture may keep the focus where it is, so `blur` is not enough.
    addEventListener("pointerdown", ({ target }) => target === document.activeElement || commitTyping(), {
      capture: true,
    });
    addEventListener("pagehide", commitTyping);
    addEventListener("focus", () => this.inTurn(() => this.#catchUp()));
    addEventListener("popstate", () => {
      const address = location.hash.slice(1);
      commitTyping();
      return new URLSearchParams(address).has("token") ? location.reload() : this.inTurn(() => this.#open(address));
    });
    return this.inTurn(async () => {
      this.state = await call("open", {});
      await this.#open(here());
      if (this.state.unsaved.length > 0)
        tell(`Unsaved work on ${count(this.state.unsaved.length, "file")} is still here.`);
    });
  }

  /**
   * A key that acts on the selection waits for the actions before it, which may change the selection. A held key
   * does not pile up meanwhile.
   * @param {Shortcut} shortcut
   * @param {KeyboardEvent} event
   */
  #runShortcut({ run, waits }, event) {
    if (!waits || !this.#queue.isBusy) return run(event);
    const { editor } = this;
    return event.repeat || this.watch(this.#queue.defer(() => editor === this.editor && run(event)));
  }

  /** Draws the page from what the editors hold, once for all changes of the present event. */
  update = () => {
    if (this.#isRenderDue) return;
    this.#isRenderDue = true;
    queueMicrotask(() => this.#isRenderDue && this.#render());
  };

  #render() {
    this.#isRenderDue = false;
    drawUnlessPressed(this.#draw);
  }

  #draw = () => {
    const { toolbar, view, inspector } = this.editor?.render() ?? {};
    const [key, problem, { conflicts }] = [this.#opened, this.#problem, this.state];
    const conflict = `Another program changed ${conflicts.join(", ")}, which you have edited too.`;
    const main = [
      conflicts.length > 0 &&
        h(
          "p",
          { class: "conflict", role: "alert" },
          icon("warning"),
          h("span", "spacer", conflict),
          button("Review", () => showChanges(this), { look: "small" }),
        ),
      h("div", { class: "bar", role: "toolbar", "aria-label": "Tools" }, keyed(key, toolbar)),
      h(
        "div",
        "stage",
        keyed(key, view),
        problem && h("div", "problem", h("h2", null, problem[0]), h("p", null, prose(problem[1]))),
      ),
      this.findings.render(),
    ];
    const aside = h("aside", { class: "inspector", "aria-label": "Inspector" }, !problem && keyed(key, inspector));
    render([this.#top.render(), this.files.render(), h("main", null, ...main), aside], this.#root);
    this.editor?.paint?.();
  };

  /**
   * Runs a task after those before it, and says whether it went well.
   * @param {() => unknown} task
   */
  inTurn(task) {
    return this.watch(this.#queue.add(task));
  }

  /**
   * Shows that the page is busy until some work is done, and then its result or its failure.
   * @param {Promise<unknown>} work
   */
  async watch(work) {
    document.body.ariaBusy = String(++this.#waiting > 0);
    try {
      await work;
      return true;
    } catch (error) {
      complain(error);
      return false;
    } finally {
      this.#render();
      document.body.ariaBusy = String(--this.#waiting > 0);
    }
  }

  /**
   * Opens another document, which Back returns from.
   * @param {Record<string, string>} place
   */
  go(place) {
    return this.inTurn(() => this.#open(String(new URLSearchParams(place)), true));
  }

  /**
   * Shows another part or aspect of the open document.
   * @param {Record<string, string | number | null>} [place]
   * @param {{ push?: boolean }} [options]
   */
  turnTo(place = {}, options = {}) {
    return this.inTurn(() => (remember(place, options), this.load()));
  }

  /**
   * The document at a path. A mod's copy of a minimap and the game's own stand for each other.
   * @param {string | null | undefined} wanted
   */
  listingOf(wanted) {
    /** @param {Listing} listing */
    const isCopy = ({ kind, name, context }) =>
      kind === "minimap" && wanted?.endsWith(`/${name}`) && (context === "." || wanted.startsWith(`${context}/`));
    return this.state.documents.find(({ path }) => path === wanted) ?? this.state.documents.find(isCopy);
  }

  /**
   * Shows what an address names.
   * @param {string} address
   * @returns {Promise<void>}
   */
  async #open(address, push = false) {
    const { documents, first } = this.state;
    const wanted = this.listingOf(new URLSearchParams(address).get("doc")) ?? this.listingOf(first);
    const listing = wanted ?? documents.find(({ kind }) => kind === "pool") ?? documents.at(0);
    const isOpen = listing ? listing === this.listingOf(this.document?.path) : !this.document;
    if (listing) this.state = await call("open", { path: listing.path });
    moveTo(address, { push });
    if (listing) remember({ doc: listing.path });
    this.document = listing;
    if (!isOpen) {
      this.editor?.dispose();
      this.#problem = null;
      this.#opened += 1;
      this.editor = listing && new this.#editors[listing.kind](this, listing);
      this.findings.show(null);
    }
    await this.refresh();
  }

  /** Takes in what other programs and other tabs did meanwhile. */
  async #catchUp() {
    const before = JSON.stringify({ ...this.state, changed: false });
    this.state = await call("open", {});
    if (this.document) this.state = await call("open", { path: this.document.path });
    if (JSON.stringify(this.state) !== before) await this.refresh();
  }

  /** Loads and checks the open document. */
  async refresh() {
    const isGone = !this.state.documents.some(({ path }) => path === this.document?.path);
    if (isGone && (this.document || this.state.documents.length > 0)) return this.#open(here());
    // The check of a larger whole is slow, and would hold up the picture.
    const isSlow = !!this.editor?.checked;
    if (!isSlow) void this.watch(this.#check());
    await this.load();
    if (isSlow) void this.watch(this.#check());
  }

  /** Loads the open document, at the place that the address names. */
  async load() {
    // An editor measures its picture, so its panels come first.
    this.#render();
    try {
      await this.editor?.refresh();
      this.#problem = this.editor ? null : ["Nothing to open", NOTHING_TO_OPEN];
    } catch (error) {
      if (error instanceof Disconnected || error instanceof TypeError) throw error;
      this.#problem = ["This cannot be shown", messageOf(error)];
    }
    this.#render();
  }

  /** The open document, or the larger whole that its editor wants checked. */
  get checked() {
    return this.editor?.checked ?? { query: { path: this.document?.path } };
  }

  #check = coalesced(async () => {
    const { editor } = this;
    const findings = editor && (await call("findings", this.checked));
    if (findings && editor === this.editor) this.findings.show(/** @type {Finding[]} */ (findings));
  });

  /**
   * Takes the state after a call that changes the workspace, and shows the result whether or not it was refused.
   * @param {Promise<State>} answer
   * @param {() => void} [taken]
   */
  async settle(answer, taken) {
    try {
      this.state = await answer;
    } catch (error) {
      if (error instanceof Disconnected) throw new Disconnected(`This was not done. ${error.message}`);
      await this.#catchUp();
      throw error;
    }
    taken?.();
    await this.refresh();
  }

  /**
   * Makes an edit, as one step of the history. It is for a task whose turn has come, and throws a refusal.
   * @param {string} label
   * @param {Action[]} actions
   * @param {ChangeOptions} options
   */
  async apply(label, actions, { path = this.document?.path ?? "", isJoined, taken, loaded, announce }) {
    const edit = {
      path: this.listingOf(path)?.path ?? path,
      label,
      actions,
      joined: isJoined?.(),
      place: here(),
      revision: this.state.revision,
    };
    await this.settle(call("change", edit), taken);
    await loaded?.();
    const { revision } = this.state;
    const undo = () =>
      this.state.revision === revision ? this.step("undo") : tell("Later edits come first: use Undo at the top.");
    if (announce && revision !== edit.revision) tell(announce, "note", { action: ["Undo this", undo] });
  }

  /**
   * Makes an edit in its turn, and says whether that went well.
   * @param {string} label
   * @param {Action[] | (() => Action[] | Promise<Action[]>)} plan A function sees what the edits before it have left.
   * @param {ChangeOptions} [options]
   */
  change(label, plan, options = {}) {
    const path = this.document?.path;
    return this.inTurn(async () => {
      const actions = typeof plan === "function" ? await plan() : plan;
      if (actions.length > 0) await this.apply(label, actions, { path, ...options });
    });
  }

  /**
   * Undoes or redoes a step, and goes to where it was made.
   * @param {"undo" | "redo"} way
   */
  step(way) {
    return this.inTurn(async () => {
      const step = this.state[way];
      if (!step) return;
      const there = new URLSearchParams(step.place);
      const isHere = this.listingOf(there.get("doc")) === this.listingOf(recall("doc"));
      if (isHere && ["room", "view"].every((name) => there.get(name) === recall(name)))
        return this.settle(call(way, {}));
      this.state = await call(way, {});
      await this.#open(step.place, true);
    });
  }

  async save() {
    let files = 0;
    const isSaved = await this.inTurn(() => (files = this.state.unsaved.length) > 0 && this.settle(call("save", {})));
    if (!isSaved && this.state.conflicts.length > 0) await showChanges(this);
    else if (isSaved && files > 0) tell(saveNote || `Saved ${count(files, "file")}.`, "check");
  }

  /**
   * `list` on the open document, unless the query names another.
   * @template {keyof Rows} Table
   * @param {Table} table The format and its table.
   * @param {string[]} [where]
   * @param {Query} [query]
   */
  async list(table, where = [], query = {}) {
    const rows = await call("list", { path: this.document?.path, table: table.split(" ")[1], where, ...query });
    return /** @type {Row<Table>[]} */ (rows);
  }

  /**
   * `draw` on the open document.
   * @param {Query["options"]} [options]
   */
  draw(options) {
    return call("draw", { path: this.document?.path, options });
  }
}
