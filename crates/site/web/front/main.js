import { h, render } from "../../../roomwright/web/lib/dom.js";
import { complain } from "../../../roomwright/web/lib/notices.js";
import { restoreTheme } from "../../../roomwright/web/shell/theme.js";
import { droppedProject } from "../open-project.js";
import { PalaceMaker } from "./palace-maker.js";
import { ProjectList } from "./project-list.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const palaces = new PalaceMaker(update);
const projects = new ProjectList(update);

function update() {
  render([h("section", "card palaces", palaces.render()), h("section", "card projects", projects.render())], main);
}

/**
 * A ROM is patched, and anything else is opened in the studio.
 * @param {DataTransfer} transfer
 */
async function takeDrop(transfer) {
  const [first, ...others] = transfer.files;
  if (!first) return;
  if (others.length === 0 && /\.nes$/i.test(first.name)) await palaces.patchRom(first);
  else projects.open(await droppedProject(transfer));
}

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("is-drop-target");
});
addEventListener("dragleave", () => document.body.classList.remove("is-drop-target"));
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.remove("is-drop-target");
  takeDrop(event.dataTransfer).catch(complain);
});
addEventListener("hashchange", () => palaces.followLink());
// Back from the studio may show this page from the browser's memory.
addEventListener("pageshow", (event) => event.persisted && projects.load());

restoreTheme();
main.replaceChildren();
update();
await Promise.all([palaces.followLink(), projects.load()]);
