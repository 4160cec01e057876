/** @import { Folder } from "./folder.js" */

/** @typedef {"draft" | "originals"} StoreName */

/** What the engine calls, as `src/host.rs` declares it. A browser cannot write during a call, so writes wait here. */
export class Host {
  /** @type {Map<string, Uint8Array<ArrayBuffer> | undefined>} */
  fileWrites = new Map();
  /** @type {Partial<Record<StoreName, Uint8Array>>} */
  storeWrites = {};
  hasFailedRead = false;
  #root;
  #folder;
  #stores;

  /**
   * @param {string} root The first part of the engine's paths.
   * @param {Folder} folder
   * @param {Partial<Record<StoreName, Uint8Array>>} stores
   */
  constructor(root, folder, stores) {
    this.#root = `${root}/`;
    this.#folder = folder;
    this.#stores = stores;
  }

  get paths() {
    return [...this.#folder.files.keys()].map((path) => this.#root + path);
  }

  /**
   * @param {string} path
   * @param {number} limit
   */
  readFile(path, limit) {
    try {
      return this.#folder.read(path.slice(this.#root.length), limit);
    } catch (error) {
      this.hasFailedRead = true;
      throw error;
    }
  }

  /**
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer>} [bytes]
   */
  writeFile(path, bytes) {
    this.fileWrites.set(path.slice(this.#root.length), bytes);
  }

  /** @param {StoreName} name */
  readStore(name) {
    return this.#stores[name];
  }

  /**
   * @param {StoreName} name
   * @param {Uint8Array} [bytes]
   */
  writeStore(name, bytes) {
    this.storeWrites[name] = bytes;
  }

  /** The writes since the last time. */
  takeWrites() {
    const writes = { files: this.fileWrites, stores: this.storeWrites };
    [this.fileWrites, this.storeWrites, this.hasFailedRead] = [new Map(), {}, false];
    return writes;
  }
}
