/** @import { Project } from "../database.js" */
import { actions, button, hint } from "../../../roomwright/web/lib/controls.js";
import { formDialog } from "../../../roomwright/web/lib/dialog.js";
import { h } from "../../../roomwright/web/lib/dom.js";
import { icon } from "../../../roomwright/web/lib/icons.js";
import { EXAMPLES, readPart, readProjects, removeProject } from "../database.js";
import { chooseProject } from "../open-project.js";
import { studioAddress } from "./enter-studio.js";

const FORMATS = [
  ["pool", "Zelda II Randomizer room pools"],
  ["adventure", "Text adventures in JSON"],
  ["minimap", "Link's Awakening DX HD minimaps"],
  ["stage", "Skyward Sword stages"],
];

/** The ways into the studio: new files, the examples, and what was opened before. */
export class ProjectList {
  #update;
  #open;
  /** @type {(Project & { hasDraft: boolean })[]} */
  #projects = [];

  /**
   * @param {() => void} update Draws the page again.
   * @param {(project: Promise<string | undefined>) => unknown} open
   */
  constructor(update, open) {
    this.#update = update;
    this.#open = open;
  }

  async load() {
    /** @param {Project} project */
    const described = async (project) => ({ ...project, hasDraft: Boolean(await readPart(project.id, "draft")) });
    this.#projects = await Promise.all((await readProjects()).map(described));
    this.#update();
  }

  /** @param {Project & { hasDraft: boolean }} project */
  #askToRemove({ id, name, folder, handles, hasDraft }) {
    const kept = folder || handles ? "" : "This browser's copy of the files is deleted, with your saved changes. ";
    const text = `${hasDraft ? "Its unsaved work is lost. " : ""}${kept}The files on your disk stay as they are.`;
    const remove = () => removeProject(id).then(() => this.load());
    formDialog(`Remove ${name} from this list?`, () => h("p", null, text), remove, "Remove");
  }

  /** @param {Project & { hasDraft: boolean }} project */
  #line(project) {
    const { id, name, opened, hasDraft } = project;
    const note = hasDraft ? "unsaved work" : new Date(opened).toLocaleDateString();
    return h(
      "li",
      { key: id, class: "line" },
      h("a", { class: "item", href: studioAddress(id) }, h("span", null, name), h("small", null, note)),
      button(`Remove ${name}`, () => this.#askToRemove(project), { icon: "trash", bare: true }),
    );
  }

  render() {
    const formats = FORMATS.map(([kind, name]) => h("li", null, icon(kind), name));
    const recent = this.#projects.map((project) => this.#line(project));
    return [
      h("h2", null, "Check and edit your own"),
      h("ul", "formats", formats),
      actions(
        button("Open a folder", () => this.#open(chooseProject("folder")), { look: "primary" }),
        button("Open files", () => this.#open(chooseProject("files"))),
        h("a", { class: "button", href: studioAddress(EXAMPLES) }, "Try the examples"),
      ),
      hint("You can also drop a folder or files on this page."),
      recent.length > 0 && [h("h3", "caption", "Opened before"), h("ul", null, recent)],
    ];
  }
}
