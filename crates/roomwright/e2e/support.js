import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

assert(process.env.ROOMWRIGHT, "set ROOMWRIGHT to the path of the roomwright binary");
const BINARY = resolve(process.env.ROOMWRIGHT);

export function launch() {
  const names = ["chromium", "chromium-browser", "chromium.exe"];
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  assert(executablePath, "there is no chromium on PATH");
  return chromium.launch({ executablePath });
}

/** A folder of its own, a studio on it, and a page on that. */
export class Desk {
  #scratch = mkdtempSync(join(tmpdir(), "roomwright-"));
  folder = join(this.#scratch, "project");
  /** What the page threw or its content security policy refused. */
  faults = [];

  constructor(browser) {
    this.browser = browser;
    mkdirSync(this.folder);
  }

  /** Runs the command line in the folder. */
  run(...words) {
    return execFileSync(BINARY, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
  }

  /** What `list` says of the files on disk. */
  list(path, ...words) {
    return this.run("list", path, "--json", ...words)
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  path(name) {
    return join(this.folder, name);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /** With `null`, the studio opens its examples. */
  async start(path = this.folder, { colorScheme = "dark" } = {}) {
    const env = { ...process.env, ROOMWRIGHT_HOME: join(this.#scratch, "home") };
    this.server = spawn(BINARY, ["studio", ...(path ? [path] : []), "--no-open", "--port", "0"], { env });
    let said = "";
    this.server.stderr.on("data", (text) => (said += text));
    const lines = createInterface({ input: this.server.stdout });
    [this.address] = await Promise.race([once(lines, "line"), once(this.server, "close").then(() => [null])]);
    assert(this.address, said);
    this.page ??= await this.browser.newPage({ viewport: { width: 1440, height: 900 }, colorScheme });
    this.page.on("pageerror", (error) => this.faults.push(error.stack));
    this.page.on(
      "console",
      (message) => message.text().includes("Content Security Policy") && this.faults.push(message.text()),
    );
    await this.page.goto(this.address);
    await this.idle();
    return this.page;
  }

  async stop() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "close");
  }

  async close() {
    await this.page?.close();
    await this.stop();
    rmSync(this.#scratch, { recursive: true });
  }

  async idle() {
    await this.page.locator("body[aria-busy=false]").waitFor();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  field(name) {
    return this.page.getByLabel(name, { exact: true }).and(this.page.locator("input, select, textarea"));
  }

  part(key) {
    return this.page.locator(`.frame [data-key="${key}"]`).first();
  }

  /** Waits until something that a selector matches has the text. */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor({ state: "attached" });
  }

  async click(name) {
    await this.button(name).first().click();
    await this.idle();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.idle();
  }

  async type(name, text) {
    await this.field(name).last().fill(text);
    await this.press("Enter");
  }

  async choose(name, value) {
    await this.field(name).selectOption(value);
    await this.idle();
  }

  /** A point of a part of the picture, in parts of its width and height. */
  async point(key, right = 0.5, down = 0.5) {
    const { x, y, width, height } = await this.part(key).evaluate((part) => part.getBoundingClientRect().toJSON());
    return { x: x + width * right, y: y + height * down };
  }

  /** Presses at the first point, and lets go at the last. */
  async drag(from, ...points) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    for (const { x, y } of points) await this.page.mouse.move(x, y, { steps: 3 });
    await this.page.mouse.up();
    await this.idle();
  }

  async save() {
    await this.button(/changed file/).waitFor();
    await this.press("Control+s");
    await this.button("All saved").waitFor();
  }

  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return readFileSync(await file.path());
  }

  /** The middle of a tile in the room editor. */
  tile(x, y) {
    return this.page
      .locator(".frame g[data-key]")
      .evaluate(
        (room, [x, y]) => new DOMPoint(x * 8 + 4, y * 8 + 4).matrixTransform(room.getScreenCTM()).toJSON(),
        [x, y],
      );
  }
}
