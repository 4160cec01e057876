// How a local studio is started, and where its files are. The static site has its own fixture.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, relative, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

assert(process.env.ROOMWRIGHT, "set ROOMWRIGHT to the path of the roomwright binary");
const BINARY = resolve(process.env.ROOMWRIGHT);

/** The path of a program on PATH that has one of the names. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => [name, `${name}-browser`, `${name}.exe`]);
  const found = folders.flatMap((folder) => paths.map((name) => join(folder, name))).find(existsSync);
  assert(found, `there is no ${names[0]} on PATH`);
  return found;
}

export function launch() {
  return chromium.launch({ executablePath: findProgram("chromium") });
}

/** A temporary folder, and a studio on it. */
export class Project {
  #scratch = mkdtempSync(join(tmpdir(), "roomwright-"));
  #server;
  folder = join(this.#scratch, "project");

  constructor() {
    mkdirSync(this.folder);
  }

  /** Shows the folder in a page or, if `path` is null, the studio's examples. */
  async open(page, path = this.folder) {
    const env = { ...process.env, ROOMWRIGHT_HOME: join(this.#scratch, "home") };
    const server = spawn(BINARY, ["studio", ...(path ? [path] : []), "--no-open", "--port", "0"], { env });
    let said = "";
    this.#server = server;
    server.stderr.on("data", (text) => (said += text));
    const firstLine = once(createInterface({ input: server.stdout }), "line");
    const [address] = await Promise.race([firstLine, once(server, "close").then(() => [null])]);
    assert(address, said);
    await page.goto(address);
  }

  /** Kills the studio. */
  async stop() {
    if (this.#server?.kill("SIGKILL")) await once(this.#server, "close");
  }

  async close() {
    await this.stop();
    rmSync(this.#scratch, { recursive: true });
  }

  /** Runs the command line in the folder. */
  run(...words) {
    return this.feed("", ...words);
  }

  /** The same, with text on its standard input. */
  feed(input, ...words) {
    return execFileSync(BINARY, words, {
      input,
      cwd: this.folder,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 28,
    });
  }

  /** The rows that a verb prints with `--json`. */
  rows(...words) {
    const lines = this.run(...words, "--json").split("\n");
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  /** The rows of `list` that meet some conditions. Those that start with `--` are flags. */
  list(path, ...conditions) {
    return this.rows("list", path, ...conditions.map((own) => (own.startsWith("--") ? own : `--where=${own}`)));
  }

  path(name) {
    return join(this.folder, name);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  /** The bytes of every file, by its name. */
  snapshot() {
    const files = readdirSync(this.folder, { recursive: true, withFileTypes: true }).filter((own) => own.isFile());
    const paths = files.map(({ parentPath, name }) => join(parentPath, name));
    return Object.fromEntries(paths.map((path) => [relative(this.folder, path), readFileSync(path, "latin1")]));
  }
}
