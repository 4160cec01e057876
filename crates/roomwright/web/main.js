import { AdventureEditor } from "./editors/adventure/editor.js";
import { MinimapEditor } from "./editors/minimap/editor.js";
import { PalaceView } from "./editors/palaces/view.js";
import { PoolEditor } from "./editors/pool/editor.js";
import { StageEditor } from "./editors/stage/editor.js";
import { Studio } from "./shell/studio.js";

new Studio({
  pool: PoolEditor,
  palaces: PalaceView,
  minimap: MinimapEditor,
  adventure: AdventureEditor,
  stage: StageEditor,
}).start();
