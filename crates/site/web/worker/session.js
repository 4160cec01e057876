/** @import { Parts } from "../database.js" */
/** @import { Answer, Download, Question } from "../messages.js" */
/** @typedef {typeof import("engines/site")} Bindings */
import { EXAMPLES, readPart, VERSION, writeParts } from "../database.js";
import { Folder } from "./folder.js";
import { Host } from "./host.js";

/** The calls that must see what other programs did to the files. */
const LOOK_AT_DISK = ["open", "preview", "save", "discard"];

/** One project in the engine. It answers only once the call's writes are stored. */
export class Session {
  #bindings;
  #id;
  #name;
  #folder;
  #host;
  #engine;
  /** @type {string | undefined} */
  #lastEdit;

  /**
   * @param {Bindings} bindings
   * @param {string} id Empty for the examples, with nothing stored.
   */
  static async open(bindings, id) {
    const read = /** @type {<Part extends keyof Parts>(part: Part) => Promise<Parts[Part] | undefined>} */ (
      async (part) => (id ? readPart(id, part) : undefined)
    );
    const stored = await read("project");
    if (!stored && id && id !== EXAMPLES) throw new Error("this project is no longer in this browser");
    const project = { version: VERSION, id, name: EXAMPLES, ...stored, opened: Date.now() };
    if (project.version > VERSION) throw new Error("this project is from a later Roomwright");
    const folder = new Folder(project, (await read("copies")) ?? new Map());
    const host = new Host(project.name, folder, { draft: await read("draft"), originals: await read("originals") });
    Object.assign(self, { host });
    if (!stored) {
      bindings.writeExamples(project.name);
      await folder.write(host.takeWrites().files);
    }
    if (id) await writeParts(id, stored ? { project } : { project, copies: folder.copies });
    await folder.refresh();
    const session = new Session(bindings, project, folder, host);
    session.#lastEdit = await read("lastEdit");
    return session;
  }

  /**
   * @param {Bindings} bindings
   * @param {{ id: string, name: string }} project
   * @param {Folder} folder
   * @param {Host} host
   */
  constructor(bindings, { id, name }, folder, host) {
    this.#bindings = bindings;
    this.#id = id;
    this.#name = name;
    this.#folder = folder;
    this.#host = host;
    this.#engine = new bindings.Engine(name, host.paths);
  }

  /**
   * @param {Question} question
   * @returns {Promise<Answer>}
   */
  async answer({ name, request, editId }) {
    if (editId && editId === this.#lastEdit) return this.answer({ name: "state", request: {} });
    if (name === "save") this.#folder.forgetContents();
    if (LOOK_AT_DISK.includes(name)) await this.#refresh();
    let answer = this.#run(name, request);
    if (answer.status !== 200 && this.#host.hasFailedRead) {
      await this.#refresh();
      answer = this.#run(name, request);
    }
    const { files, stores } = this.#host.takeWrites();
    // The files come first: until they are written, the draft is the only copy of the work.
    const copied = await this.#folder.write(files);
    /** @type {Partial<Parts>} */
    const parts = { ...stores, ...(copied.size > 0 && { copies: this.#folder.copies }) };
    if (this.#id && Object.keys(parts).length > 0)
      await writeParts(this.#id, { ...parts, ...(editId && { lastEdit: editId }) });
    if (files.size > 0) await this.#refresh();
    return copied.size > 0 ? { ...answer, download: this.#download(copied) } : answer;
  }

  /**
   * @param {string} name
   * @param {object} request
   */
  #run(name, request) {
    const reply = this.#engine.answer(JSON.stringify({ [name]: request }));
    const answer = { status: reply.status, body: /** @type {Uint8Array<ArrayBuffer>} */ (reply.body) };
    reply.free();
    return answer;
  }

  async #refresh() {
    await this.#folder.refresh();
    this.#engine.setFiles(this.#host.paths);
  }

  /**
   * One file at the project's top as it is, and otherwise an archive, which keeps the files' folders.
   * @param {Map<string, Uint8Array<ArrayBuffer> | undefined>} changes
   * @returns {Download}
   */
  #download(changes) {
    const removed = [...changes.keys()].filter((path) => !changes.get(path));
    const written = [...changes].flatMap(([path, bytes]) => (bytes ? [{ path, bytes }] : []));
    if (written.length === 0) return { removed };
    const [first] = written;
    if (written.length === 1 && !first.path.includes("/"))
      return { file: new File([first.bytes], first.path), removed };
    const archive = this.#bindings.Archive.start();
    for (const { path, bytes } of written) archive.add(path, bytes);
    const bytes = /** @type {Uint8Array<ArrayBuffer>} */ (archive.finish());
    return { file: new File([bytes], `${this.#name}-changes.zip`), removed };
  }
}
