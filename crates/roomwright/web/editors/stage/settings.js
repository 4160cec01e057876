/** @import { StageOptions } from "schemas/studio-calls" */
/** @import { Declarations, Listing } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
import { call } from "../../lib/api.js";
import { actions, button, field, hint } from "../../lib/controls.js";
import { formDialog } from "../../lib/dialog.js";
import { fields } from "../../lib/form.js";
import { withChanges } from "../../lib/values.js";

/** The files that checks of a folder of stages take besides the stages. The browser keeps them for each folder. */
export class StageSettings {
  #studio;
  #path;
  #key;
  /** @type {{ options: StageOptions, originals?: string }} */
  #values;

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   */
  constructor(studio, { path, context }) {
    this.#studio = studio;
    this.#path = context ?? path;
    this.#key = `stage settings ${studio.state.folder} ${this.#path}`;
    this.#values = JSON.parse(localStorage.getItem(this.#key) ?? '{"options":{}}');
  }

  get options() {
    return this.#values.options;
  }

  /** Exits and flags lead into the other stages, so all are checked together. */
  get checked() {
    return { query: { path: this.#path, options: { stage: this.options } }, originals: this.#values.originals };
  }

  /** @param {Declarations} declared */
  edit(declared) {
    const [studio, schema] = [this.#studio, declared.options.stage];
    let { options, originals } = this.#values;
    const others = Object.entries(schema.properties ?? {}).flatMap(([name, { title }]) =>
      title === "FILE" || title === "DIR" ? [] : name,
    );
    const folders = studio.state.documents.flatMap(({ kind, context }) =>
      kind === "stage" && context && context !== this.#path ? context : [],
    );
    const forget = () => studio.inTurn(() => studio.settle(call("forget-originals", {})));
    /** @param {() => void} update */
    const draw = (update) => [
      hint("Each is a path inside the opened folder."),
      field("Originals", originals, (text) => ((originals = text.trim() || undefined), update()), {
        offers: [...new Set(folders)],
        placeholder: "the files before the studio changed them",
        help: "The game's own stages. Findings then include what the changes break.",
      }),
      fields(
        schema,
        { ...options },
        { put: (...changes) => ((options = withChanges({ ...options }, changes)), update()) },
        { without: others },
      ),
      actions(button("Take the saved files as the originals", forget, { look: "small" })),
    ];
    formDialog("What the checks use", draw, async () => {
      // A wrong path is refused here, while it can still be corrected.
      await call("stage-names", { path: this.#path, options: { stage: options } });
      if (originals) await call("stage-names", { path: originals });
      this.#values = { options, originals };
      localStorage.setItem(this.#key, JSON.stringify(this.#values));
      return studio.inTurn(() => studio.refresh());
    });
  }
}
