// From what the user chose or dropped to a project for the studio.
/** @import { Project } from "./database.js" */
import { readProjects, VERSION, writeParts } from "./database.js";

/**
 * @param {Omit<Project, "version" | "id" | "opened">} source
 * @param {Map<string, Blob>} [copies]
 */
async function create(source, copies) {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  await writeParts(id, { project: { ...source, version: VERSION, id, opened: Date.now() }, copies });
  // Without this, a browser that is short of space may drop unsaved work.
  void navigator.storage?.persist();
  return id;
}

/** @param {string[]} names */
function nameOfFiles(names) {
  return names.length === 1 ? names[0].replace(/(?<=.)\.[^.]*$/, "") : `${names.length} files`;
}

/** @type {FileSystemHandle[]} The browser's permission lasts only while a handle is in use. */
const inUse = [];

/**
 * Files that can be saved in place. What was opened before comes back with its unsaved work.
 * @param {FileSystemHandle[]} chosen One folder, or files.
 */
async function ofHandles(chosen) {
  inUse.push(...chosen);
  for (const { id, folder, handles = folder ? [folder] : [] } of await readProjects()) {
    const same = await Promise.all(chosen.map((handle, at) => handles[at]?.isSameEntry(handle)));
    if (handles.length === chosen.length && same.every(Boolean)) return id;
  }
  const [first] = chosen;
  if (first instanceof FileSystemDirectoryHandle) return create({ name: first.name, folder: first });
  const handles = /** @type {FileSystemFileHandle[]} */ (chosen);
  return create({ name: nameOfFiles(handles.map(({ name }) => name)), handles });
}

/**
 * Copies of files, for a browser that cannot write to the disk.
 * @param {[path: string, file: File][]} files
 */
function ofCopies(files) {
  const shown = files.filter(([path]) => !/(^|\/)\./.test(path));
  if (shown.length === 0) throw new Error("There is no file in what you chose.");
  const top = shown[0][0].match(/^[^/]*\//)?.[0];
  const isOneFolder = top !== undefined && shown.every(([path]) => path.startsWith(top));
  const name = isOneFolder ? top.slice(0, -1) : nameOfFiles(shown.map(([path]) => path));
  return create({ name }, new Map(shown.map(([path, file]) => [isOneFolder ? path.slice(top.length) : path, file])));
}

/**
 * Lets the user choose files that are only read. There are none if they cancel.
 * @param {{ accept?: string, multiple?: boolean, webkitdirectory?: boolean }} attributes
 */
export async function chooseFiles(attributes) {
  const input = Object.assign(document.createElement("input"), { type: "file" }, attributes);
  const chosen = new Promise((resolve) => {
    input.addEventListener("change", resolve);
    input.addEventListener("cancel", resolve);
  });
  input.click();
  await chosen;
  return [...(input.files ?? [])];
}

/**
 * Lets the user choose, and gives the project's id; nothing if they cancel.
 * @param {"folder" | "files"} what
 */
export async function chooseProject(what) {
  if ("showDirectoryPicker" in window) {
    try {
      return await ofHandles(
        what === "folder" ? [await showDirectoryPicker()] : await showOpenFilePicker({ multiple: true }),
      );
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return undefined;
      throw error;
    }
  }
  const files = await chooseFiles({ multiple: true, webkitdirectory: what === "folder" });
  return files.length > 0 ? ofCopies(files.map((file) => [file.webkitRelativePath || file.name, file])) : undefined;
}

/**
 * The project of a drop. It must be called during the event.
 * @param {DataTransfer} transfer
 */
export async function droppedProject(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? []);
  const asked = await Promise.all(items.map((item) => item.getAsFileSystemHandle?.()));
  const handles = asked.flatMap((handle) => handle ?? []);
  const isInPlace = handles.length === 1 || handles.every(({ kind }) => kind === "file");
  if (handles.length > 0 && handles.length === items.length && isInPlace) return ofHandles(handles);
  return ofCopies((await Promise.all(entries.map(filesOf))).flat());
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesOf(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  // A folder is listed in batches.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map(filesOf))));
  }
}
