// The worker that runs the engine. Its name is the project's id.
/** @import { Answer, Question } from "../messages.js" */
import { Session } from "./session.js";

const ENGINE = new URL("../engine/", import.meta.url);
const compiled = fetch(new URL("site_bg.wasm", ENGINE)).then(async (file) =>
  WebAssembly.compile(await file.arrayBuffer()),
);

let starts = 0;

async function start() {
  // The bindings hold one instance, so each start needs a copy of them.
  /** @type {typeof import("engines/site")} */
  const bindings = await import(`${ENGINE}site.js${starts++ > 0 ? `?${starts}` : ""}`);
  await bindings.default({ module_or_path: compiled });
  return Session.open(bindings, self.name);
}

/** @type {Promise<Session> | undefined} */
let session = start();

/**
 * @param {Question} question
 * @returns {Promise<Answer>}
 */
async function answer(question) {
  try {
    return await (await (session ??= start())).answer(question);
  } catch (error) {
    // The engine may now be ahead of what is stored, or broken. The next call starts it from the stored work.
    session = undefined;
    const reason = error instanceof Error ? error.message : String(error);
    const isBug = error instanceof WebAssembly.RuntimeError;
    const message = isBug
      ? "Roomwright failed here, which is a bug"
      : `This was not done: ${reason.replace(/\.$/, "")}`;
    return { status: 500, body: JSON.stringify({ error: `${message}; your earlier edits are kept` }) };
  }
}

let queue = Promise.resolve();
onmessage = ({ data }) => void (queue = queue.then(async () => postMessage(await answer(data))));
