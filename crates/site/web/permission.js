// A browser forgets its permission for the user's files, and asks again only after a click.
/** @import { Project } from "./database.js" */

/** @param {Project} project */
function handlesOf({ folder, handles = [] }) {
  return folder ? [folder] : handles;
}

/**
 * @param {Project} project
 * @param {"queryPermission" | "requestPermission"} ask
 * @param {FileSystemPermissionMode} mode
 */
async function isGranted(project, ask, mode) {
  for (const handle of handlesOf(project)) {
    if ((await handle[ask]({ mode }).catch(() => "denied")) !== "granted") return false;
  }
  return true;
}

/** @param {Project} project */
export function mayWrite(project) {
  return isGranted(project, "requestPermission", "readwrite");
}

/**
 * Waits until the project's files may be read.
 * @param {Project} project
 */
export async function askToRead(project) {
  if (await isGranted(project, "queryPermission", "read")) return;
  const button = Object.assign(document.createElement("button"), {
    className: "primary",
    textContent: `Open ${project.name} again`,
  });
  const text = Object.assign(document.createElement("p"), {
    textContent: "The browser needs your permission to read these files.",
  });
  const box = Object.assign(document.createElement("div"), { className: "problem" });
  box.append(text, button);
  document.body.append(box);
  do await new Promise((resolve) => (button.onclick = resolve));
  while (!(await isGranted(project, "requestPermission", "read")));
  box.remove();
}
