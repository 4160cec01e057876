/** @import { Action, Editor, Listing, Picture, Query, Row, State } from "../lib/types.js" */
import { Disconnected, call, coalesced } from "../lib/api.js";
import { count, h, prose } from "../lib/dom.js";
import { here, recall, remember } from "../lib/place.js";
import { showChanges } from "./changes.js";
import { FileList } from "./file-list.js";
import { Findings } from "./findings.js";
import { listen } from "./keyboard.js";
import { complain, messageOf, tell } from "./notices.js";
import { restoreTheme } from "./theme.js";
import { TopBar } from "./top-bar.js";

/** Findings come first, but the picture and the next edit wait no more milliseconds for them than this. */
const HEAD_START = 35;

/** The frame round the editors: which document is open, and the one queue through which every change goes. */
export class Studio {
  /** @type {State} */
  state = {
    folder: "",
    name: "",
    documents: [],
    first: null,
    unsaved: [],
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
  #toolbar = h("div", "slot");
  #view = h("div", "slot");
  #inspector = h("aside", { className: "inspector", ariaLabel: "Inspector" });
  #problem = h("div", { className: "problem", hidden: true });
  #editors;
  /** @type {Promise<boolean>} */
  #queue = Promise.resolve(true);
  #waiting = 0;

  /** @param {Record<string, new (studio: Studio, listing: Listing) => Editor>} editors By kind of document. */
  constructor(editors) {
    this.#editors = editors;
  }

  start() {
    restoreTheme();
    const main = h("main", null, this.#toolbar, h("div", "stage", this.#view, this.#problem), this.findings.element);
    document.body.append(this.#top.element, this.files.element, main, this.#inspector);
    listen(() => [...(this.editor?.shortcuts ?? []), ...this.#top.shortcuts]);
    addEventListener("popstate", () => (recall("token") ? location.reload() : this.#inTurn(() => this.#open())));
    addEventListener("focus", () => this.#inTurn(() => this.#catchUp()));
    return this.#inTurn(async () => {
      this.state = await call("open");
      await this.#open();
      if (this.state.unsaved.length > 0)
        tell(`Unsaved work on ${count(this.state.unsaved.length, "file")} is still here.`);
    });
  }

  /**
   * Runs a task after those before it, and says whether it went well.
   * @param {() => Promise<unknown>} task
   */
  #inTurn(task) {
    return (this.#queue = this.#watch(this.#queue.then(task)));
  }

  /** @param {Promise<unknown>} work */
  async #watch(work) {
    document.body.ariaBusy = String(++this.#waiting > 0);
    try {
      await work;
      return true;
    } catch (error) {
      complain(error);
      return false;
    } finally {
      document.body.ariaBusy = String(--this.#waiting > 0);
    }
  }

  /**
   * Opens another place, which Back returns from.
   * @param {Record<string, string>} place
   */
  go(place) {
    return this.#inTurn(() => {
      history.pushState(null, "", `#${new URLSearchParams(place)}`);
      return this.#open();
    });
  }

  /** Shows what the address names. */
  async #open() {
    const { documents, first } = this.state;
    const named = (/** @type {string | null} */ wanted) => documents.find(({ path }) => path === wanted);
    this.document =
      named(recall("doc")) ?? named(first) ?? documents.find(({ kind }) => kind === "pool") ?? documents[0];
    if (this.document) {
      remember({ doc: this.document.path });
      this.state = await call("open", { path: this.document.path });
    }
    this.editor = this.document && new this.#editors[this.document.kind](this, this.document);
    this.#toolbar.replaceChildren(this.editor?.toolbar ?? "");
    this.#view.replaceChildren(this.editor?.view ?? "");
    this.#inspector.replaceChildren(this.editor?.inspector ?? "");
    this.findings.show(null);
    await this.#refresh();
  }

  /** Takes in what other programs and other tabs did meanwhile. */
  async #catchUp() {
    const before = JSON.stringify({ ...this.state, changed: false });
    this.state = await call("open");
    if (this.document) this.state = await call("open", { path: this.document.path });
    if (JSON.stringify(this.state) !== before) await this.#refresh();
  }

  /** @returns {Promise<void>} */
  async #refresh() {
    const isGone = !this.state.documents.some(({ path }) => path === this.document?.path);
    if (isGone && (this.document || this.state.documents.length > 0)) return this.#open();
    await Promise.race([this.#watch(this.#check()), new Promise((resolve) => setTimeout(resolve, HEAD_START))]);
    this.#top.render();
    this.files.render();
    if (!this.editor)
      return this.#showProblem(
        "Nothing to open",
        "This folder holds nothing that Roomwright knows. The + above the file list starts from an example.",
      );
    await this.#draw();
  }

  /** Shows another part or aspect of the open document. */
  redraw() {
    return this.#inTurn(() => this.#draw().then(() => this.findings.render()));
  }

  async #draw() {
    try {
      await this.editor?.refresh();
      this.#problem.hidden = true;
    } catch (error) {
      if (error instanceof Disconnected) throw error;
      this.#showProblem("This cannot be shown", messageOf(error));
    }
  }

  /** The open document, or the larger whole that its editor wants checked. */
  get checkedPath() {
    return this.editor?.checkedPath ?? this.document?.path;
  }

  #check = coalesced(async () => {
    const { editor, checkedPath: path } = this;
    const findings = editor && (await call("findings", { path }));
    if (!findings || editor !== this.editor) return;
    this.findings.show(findings);
    editor.checked?.(this.findings.all);
  });

  /**
   * @param {string} title
   * @param {string} text
   */
  #showProblem(title, text) {
    this.#problem.replaceChildren(h("h2", null, title), h("p", null, prose(text)));
    this.#problem.hidden = false;
  }

  /**
   * Makes a call that changes the workspace, and shows the result whether or not it is refused.
   * @param {string} name
   * @param {object | (() => object | null)} request A function is called in its turn, and may call it off.
   */
  act(name, request) {
    return this.#inTurn(async () => {
      const body = typeof request === "function" ? request() : request;
      if (!body) return;
      try {
        this.state = await call(name, body);
      } catch (error) {
        if (this.document && !(error instanceof Disconnected))
          this.state = await call("open", { path: this.document.path });
        throw error;
      } finally {
        await this.#refresh();
      }
    });
  }

  /**
   * Edits the open document, as one step of the history.
   * @param {string} label
   * @param {Action[] | (() => Action[])} actions A function sees the document as the edits before it left it.
   * @param {{ path?: string, isJoined?: () => boolean }} [options] `isJoined` says whether it continues the last edit.
   */
  change(label, actions, { path = this.document?.path, isJoined } = {}) {
    return this.act("change", () => {
      const own = typeof actions === "function" ? actions() : actions;
      return own.length > 0 ? { path, label, actions: own, joined: isJoined?.(), place: here() } : null;
    });
  }

  /**
   * Undoes or redoes a step, and goes to where it was made.
   * @param {"undo" | "redo"} way
   */
  step(way) {
    return this.#inTurn(async () => {
      const step = this.state[way];
      if (!step) return;
      this.state = await call(way);
      const there = new URLSearchParams(step.place);
      if (["doc", "room"].every((name) => there.get(name) === recall(name))) return this.#refresh();
      history.pushState(null, "", `#${there}`);
      await this.#open();
    });
  }

  async save() {
    // A field commits as it is left.
    if (document.activeElement?.matches("input, textarea")) /** @type {HTMLElement} */ (document.activeElement).blur();
    let files = 0;
    const isSaved = await this.act("save", () => ((files = this.state.unsaved.length) > 0 ? {} : null));
    if (!isSaved) await showChanges(this);
    else if (files > 0) tell(`Saved ${count(files, "file")}.`, "check");
  }

  /**
   * `list` on the open document.
   * @param {string[]} [where]
   * @param {Query} [query]
   * @returns {Promise<Row[]>}
   */
  list(where = [], query = {}) {
    return call("list", { path: this.document?.path, where, ...query });
  }

  /**
   * `draw` on the open document.
   * @param {Query["options"]} [options]
   * @returns {Promise<Picture[]>}
   */
  draw(options) {
    return call("draw", { path: this.document?.path, options });
  }
}
