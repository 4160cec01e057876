// Projects in the browser's own storage. The front page and the worker both use it.

/**
 * @typedef {object} Project What the user opened.
 * @property {number} version Of this record and the project's other parts.
 * @property {string} id
 * @property {string} name
 * @property {number} opened When it was last opened.
 * @property {FileSystemDirectoryHandle} [folder] A folder on the disk.
 * @property {FileSystemFileHandle[]} [handles] Single files on the disk.
 */

/**
 * @typedef {object} Parts A project's records, which are written apart because some are large.
 * @property {Project} project
 * @property {Map<string, Blob>} copies The files that have no place on the disk, by path.
 * @property {Uint8Array} draft
 * @property {Uint8Array} originals
 * @property {string} lastEdit The id of the last edit that the draft holds.
 */

export const VERSION = 1;
export const EXAMPLES = "examples";
const STORE = "parts";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  if (!database) {
    const request = indexedDB.open("roomwright", VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = resultOf(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

/**
 * @template {keyof Parts} Part
 * @param {string} id
 * @param {Part} part
 * @returns {Promise<Parts[Part] | undefined>}
 */
export async function readPart(id, part) {
  return resultOf((await openStore("readonly")).get([part, id]));
}

/**
 * Writes all of the parts or none. A part that is undefined is removed.
 * @param {string} id
 * @param {Partial<Parts>} parts
 */
export async function writeParts(id, parts) {
  const store = await openStore("readwrite");
  for (const [part, value] of Object.entries(parts)) {
    if (value === undefined) store.delete([part, id]);
    else store.put(value, [part, id]);
  }
  await new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}

/** @returns {Promise<Project[]>} The latest first. */
export async function readProjects() {
  const projects = await resultOf(
    (await openStore("readonly")).getAll(IDBKeyRange.bound(["project"], ["project", []])),
  );
  return projects.sort((one, other) => other.opened - one.opened);
}

/** @param {string} id */
export function removeProject(id) {
  const [project, copies, draft, originals, lastEdit] = Array(5);
  return writeParts(id, { project, copies, draft, originals, lastEdit });
}
