// The studio's connection on the static site: calls go to a worker instead of a server.
/** @import { Project } from "./database.js" */
/** @import { Download, Question } from "./messages.js" */
import { offerFile } from "../../roomwright/web/lib/download.js";
import { EXAMPLES, readPart } from "./database.js";
import { askToRead, mayWrite } from "./permission.js";
import { keepForOffline, WorkerClient } from "./worker-client.js";

/** Where the studio's title leads. */
export const frontPage = "./";

/** What the user must know about the last Save, if it did more than write the files in place. */
export let saveNote = "";

/** @type {WorkerClient} */
let worker;
/** @type {Project | undefined} */
let project;
let unansweredKey = "";

/**
 * Sends all further calls to a project.
 * @param {string} id Empty for the examples, with nothing stored.
 */
export async function connect(id) {
  project = id ? await readPart(id, "project") : undefined;
  if (!project && id && id !== EXAMPLES) location.replace(frontPage);
  if (project) await askToRead(project);

  worker?.stop("This page has opened another project.");
  worker = new WorkerClient(id);
  // Two engines would overwrite each other's unsaved work, so the newest tab takes the project over.
  if (id) {
    navigator.locks
      ?.request(`roomwright/${id}`, { steal: true }, () => new Promise(() => {}))
      .catch(() => worker.stop("This project is now open in another tab. Reload this page to go on here."));
  }

  // A reload ends the worker at once, so an edit that it had not answered is sent again.
  unansweredKey = `roomwright-unanswered/${id}`;
  const unanswered = localStorage.getItem(unansweredKey);
  if (unanswered) await ask(JSON.parse(unanswered));
}

const hasProject = !("withoutProject" in document.documentElement.dataset);
await connect(hasProject ? new URLSearchParams(location.search).get("project") || EXAMPLES : "");

/** @param {Question} question */
async function ask(question) {
  const answer = await worker.ask(question);
  if (question.editId) localStorage.removeItem(unansweredKey);
  keepForOffline();
  return answer;
}

/**
 * Sends one call, and gives the answer that a server would.
 * @param {string} name
 * @param {object} request
 */
export async function post(name, request) {
  if (name === "save" && project && !(await mayWrite(project))) {
    const error =
      "The browser may not write these files. Save again and allow it, or download them from the list of changes.";
    return Response.json({ error }, { status: 403 });
  }
  const editId = name === "change" ? `${Date.now()} ${Math.random()}` : undefined;
  if (editId) rememberEdit({ name, request: { ...request, revision: undefined }, editId });
  const { status, body, download } = await ask({ name, request, editId });
  if (name === "save") saveNote = download ? handOver(download) : "";
  return new Response(body, { status });
}

/** @param {Question} question */
function rememberEdit(question) {
  try {
    localStorage.setItem(unansweredKey, JSON.stringify(question));
  } catch {
    // The edit itself does not need this copy.
  }
}

/**
 * Offers what could not be saved in place, and says so.
 * @param {Download} download
 */
function handOver({ file, removed }) {
  if (file) offerFile(file.name, file);
  const notes = [
    file && `Saved in this browser. It cannot write to your files, so the changes are in the download ${file.name}.`,
    removed.length > 0 && `Delete these files from your own folder too: ${removed.join(", ")}.`,
  ];
  return notes.filter(Boolean).join(" ");
}
