/** @import { Project } from "../database.js" */

/** The limits of a folder that the command line's studio has. */
const [MAX_DEPTH, MAX_ENTRIES] = [10, 200_000];
/** Smaller files are read once, since most calls read the same few files again. */
const MAX_CACHED_BYTES = 4 << 20;

/** A project's files: on the disk where the browser gives access to it, and otherwise as copies. */
export class Folder {
  /** @type {Map<string, Blob>} By path inside the project. */
  files = new Map();
  #project;
  /** @type {WeakMap<Blob, Uint8Array>} */
  #cache = new WeakMap();

  /**
   * @param {Project} project
   * @param {Map<string, Blob>} copies
   */
  constructor(project, copies) {
    this.#project = project;
    this.copies = copies;
  }

  /** Looks at the disk again. */
  async refresh() {
    const files = new Map(this.copies);
    let entries = 0;
    /**
     * @param {FileSystemFileHandle | FileSystemDirectoryHandle} handle
     * @param {string[]} path
     */
    const add = async (handle, path) => {
      if (++entries > MAX_ENTRIES)
        throw new Error(`the folder holds more than ${MAX_ENTRIES} files; open a folder inside it`);
      if (handle.kind === "directory") {
        const inside = path.length < MAX_DEPTH ? await Array.fromAsync(handle.values()) : [];
        await Promise.all(
          inside.filter(({ name }) => !name.startsWith(".")).map((one) => add(one, [...path, one.name])),
        );
        return;
      }
      const [file, old] = [await handle.getFile().catch(() => null), this.files.get(path.join("/"))];
      const isSame = file && old instanceof File && old.lastModified === file.lastModified && old.size === file.size;
      if (file) files.set(path.join("/"), isSame ? old : file);
    };
    const { folder, handles = [] } = this.#project;
    await (folder ? add(folder, []) : Promise.all(handles.map((handle) => add(handle, [handle.name]))));
    this.files = files;
  }

  /**
   * Throws if the file has changed on the disk since the last look.
   * @param {string} path
   * @param {number} limit
   */
  read(path, limit) {
    const file = /** @type {Blob} */ (this.files.get(path));
    const readStart = (/** @type {number} */ size) =>
      new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(0, size)));
    if (file.size > MAX_CACHED_BYTES) return readStart(limit);
    const bytes = this.#cache.get(file) ?? readStart(file.size);
    this.#cache.set(file, bytes);
    return bytes.subarray(0, limit);
  }

  /** Makes the next reads real ones, for a file that changed without a new time or size. */
  forgetContents() {
    this.#cache = new WeakMap();
  }

  /**
   * Writes or removes files. Those that have no place on the disk become copies, and are returned.
   * @param {Map<string, Uint8Array<ArrayBuffer> | undefined>} changes
   */
  async write(changes) {
    const { folder, handles = [] } = this.#project;
    const single = (/** @type {string} */ path) => handles.find(({ name }) => name === path);
    const copied = new Map([...changes].filter(([path, bytes]) => !folder && !(bytes && single(path))));
    // A stream replaces its file only when it is closed, so a full disk leaves every file as it was.
    const streams = [];
    try {
      for (const [path, bytes] of changes) {
        const handle =
          bytes &&
          (folder ? await this.#inFolder(path, (at, name) => at.getFileHandle(name, { create: true })) : single(path));
        if (!handle) continue;
        const stream = await handle.createWritable();
        streams.push(stream);
        await stream.write(bytes);
      }
    } catch (error) {
      await Promise.allSettled(streams.map((stream) => stream.abort()));
      throw error;
    }
    await Promise.all(streams.map((stream) => stream.close()));
    for (const [path, bytes] of changes) {
      this.files.delete(path);
      if (folder && !bytes) await this.#inFolder(path, (at, name) => at.removeEntry(name));
    }
    for (const [path, bytes] of copied) {
      if (bytes) this.copies.set(path, new Blob([bytes]));
      else this.copies.delete(path);
    }
    return copied;
  }

  /**
   * @template Result
   * @param {string} path
   * @param {(folder: FileSystemDirectoryHandle, name: string) => Promise<Result>} act
   */
  async #inFolder(path, act) {
    const parts = path.split("/");
    let folder = /** @type {FileSystemDirectoryHandle} */ (this.#project.folder);
    for (const name of parts.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
    return act(folder, parts[parts.length - 1]);
  }
}
