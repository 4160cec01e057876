import { h, render } from "../../../roomwright/web/lib/dom.js";
import { complain } from "../../../roomwright/web/lib/notices.js";
import { restoreTheme } from "../../../roomwright/web/shell/theme.js";
import { droppedProject } from "../open-project.js";
import { enterStudio } from "./enter-studio.js";
import { PalaceMaker } from "./palace-maker.js";
import { ProjectList } from "./project-list.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const palaces = new PalaceMaker(update);
const projects = new ProjectList(update, open);
const listening = new AbortController();

function update() {
  render([h("section", "palaces", palaces.render()), h("section", "projects", projects.render())], main);
}

/** @param {Promise<string | undefined>} chosen The project's id; nothing if the user cancels. */
async function open(chosen) {
  const id = await chosen.catch(complain);
  if (!id) return;
  listening.abort();
  await palaces.inTurn(() => {});
  await enterStudio(id);
}

/**
 * A ROM is patched, and anything else is opened in the studio.
 * @param {DragEvent} event
 */
function takeDrop(event) {
  const [first, ...others] = event.dataTransfer?.files ?? [];
  if (!first || !event.dataTransfer) return;
  event.preventDefault();
  document.body.classList.remove("is-drop-target");
  if (others.length === 0 && /\.nes$/i.test(first.name)) void palaces.patchRom(first);
  else void open(droppedProject(event.dataTransfer));
}

/** @param {DragEvent} event */
function offerDrop(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("is-drop-target");
}

const { signal } = listening;
addEventListener("dragover", offerDrop, { signal });
addEventListener("dragleave", () => document.body.classList.remove("is-drop-target"), { signal });
addEventListener("drop", takeDrop, { signal });
addEventListener("hashchange", () => palaces.followLink(), { signal });
// Back from the studio may show this page from the browser's memory.
addEventListener("pageshow", (event) => event.persisted && projects.load(), { signal });

restoreTheme();
main.replaceChildren();
update();
await Promise.all([palaces.followLink(), projects.load()]);
