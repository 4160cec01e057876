// The studio's fixture for the static site. ROOMWRIGHT_SITE names the folder that `cargo site` built.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { Project as LocalProject, findProgram } from "../../roomwright/e2e/fixture.js";

export const SITE = process.env.ROOMWRIGHT_SITE;
assert(SITE, "set ROOMWRIGHT_SITE to the folder that `cargo site` prints");

/** Hosts such as GitHub Pages put a site in a folder. */
const BASE = "/roomwright/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A browser that lets pages use a dropped folder without asking. Only a stored profile can say that. */
export async function launch(allowed = { file_system_read_guard: 1, file_system_write_guard: 1 }) {
  const profile = mkdtempSync(join(tmpdir(), "roomwright-profile-"));
  const settings = { profile: { default_content_setting_values: allowed } };
  mkdirSync(join(profile, "Default"));
  writeFileSync(join(profile, "Default/Preferences"), JSON.stringify(settings));
  const context = await chromium.launchPersistentContext(profile, { executablePath: findProgram("chromium") });
  return {
    async newPage({ viewport, colorScheme } = {}) {
      const page = await context.newPage();
      if (viewport) await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      return page;
    },
    close: () => context.close().then(() => rmSync(profile, { recursive: true, force: true })),
  };
}

/** Drops files or folders from the disk on a page. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 30,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

const compressed = new Map();
let hosts = 0;

/** A temporary folder, and a web host of its own, so that no two tests share the browser's storage. */
export class Project extends LocalProject {
  #server = createServer((request, response) => this.#answer(request, response));
  #name = `test-${hosts++}.localhost`;
  /** What the host was asked, as method and path. */
  requests = [];
  /** Whether files are sent as gzip, as real hosts do. */
  compresses = false;

  #answer({ method, url }, response) {
    this.requests.push(`${method} ${url}`);
    const path = new URL(url, "http://host").pathname.replace(BASE, "/").replace(/\/$/, "/index.html");
    try {
      const bytes = readFileSync(join(SITE, path));
      if (this.compresses && !compressed.has(path)) compressed.set(path, gzipSync(bytes));
      const encoding = this.compresses ? { "Content-Encoding": "gzip" } : {};
      response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/plain", ...encoding });
      response.end(this.compresses ? compressed.get(path) : bytes);
    } catch {
      response.writeHead(404).end();
    }
  }

  async address() {
    if (!this.#server.listening) await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://${this.#name}:${this.#server.address().port}${BASE}`;
  }

  async openFront(page, link = "") {
    await page.goto((await this.address()) + link);
    await page.locator("body[aria-busy=false]").waitFor();
  }

  async open(page, path = this.folder) {
    if (!path) return void (await page.goto(`${await this.address()}studio.html`));
    await page.goto(await this.address());
    await page.getByRole("link", { name: "Try the examples" }).waitFor();
    await drop(page, path);
    await page.waitForURL(/studio\.html/);
  }

  /** Takes the host off the network. */
  async stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
