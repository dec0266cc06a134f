// A server of our own, Chromium, and the page as a user handles it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
const CA = process.env.CA ?? join(ROOT, "target/release/ca");

export async function serve(args = [], port = 0) {
  const flags = ["serve", "--no-open", "--json", "--port", `${port}`];
  const child = spawn(CA, [...flags, ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  process.once("exit", () => child.kill());
  const [line] = await once(createInterface(child.stdout), "line");
  return { url: JSON.parse(line).url, stop: () => (child.kill(), exited) };
}

export function launch() {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: paths.find(existsSync) });
}

export class Workbench {
  /** Script errors, and requests to anywhere but the server. */
  faults = [];

  static async open(browser, url, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const viewport = { width: 1200, height: 760 };
    const context = await browser.newContext({ viewport, permissions, ...options });
    if (process.env.CA_LIVE_PAGE) {
      await context.route(/\.(js|css|svg)$|\/$/, (route) => {
        const path = new URL(route.request().url()).pathname.replace(/\/$/, "index.html");
        return route.fulfill({ path: join(ROOT, "crates/web/page", path) });
      });
    }
    return new Workbench(await context.newPage(), new URL(url).origin).visit(url);
  }

  constructor(page, origin) {
    this.page = page;
    page.setDefaultTimeout(20000);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("request", (it) => new URL(it.url()).origin === origin || this.faults.push(it.url()));
  }

  /** Goes to an address, or without one reloads. */
  async visit(url) {
    await (url ? this.page.goto(url) : this.page.reload());
    await this.page.waitForSelector("body[aria-busy=false]");
    return this;
  }

  /** Waits until the element's text is this string, or matches this expression. */
  async shows(selector, wanted) {
    const source = wanted.source ?? `^${wanted.replace(/[^\w\s]/g, "\\$&")}$`;
    const matches = ([selector, source]) =>
      new RegExp(source).test(document.querySelector(selector)?.textContent.trim() ?? "");
    await this.page.waitForFunction(matches, [selector, source]).catch(async () => {
      const [found, toasts] = [await this.texts(selector), await this.texts("#toasts")];
      throw new Error(`${selector} shows ${JSON.stringify(found)}, not ${wanted}. ${toasts}`);
    });
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  /** Waits until the server has done all that was asked, and the page shows it. */
  settle() {
    return this.page.evaluate(async () => {
      await (await import("/bench.js")).refresh();
      await new Promise(requestAnimationFrame);
    });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  act(action) {
    return this.page.click(`[data-action="${action}"]`);
  }

  tab(name) {
    return this.page.click(`[aria-controls=${name}]`);
  }

  async type(selector, text) {
    await this.page.fill(selector, text);
    await this.press("Enter");
    await this.settle();
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.focus("#panes");
    await this.press("Control+v");
    await this.settle();
  }

  /** Where the middle of a cell is on the screen. */
  spot([x, y]) {
    return this.page.evaluate(
      async ([x, y]) => {
        const { camera } = await import("/canvas/camera.js");
        const { left, top } = document.querySelector(".active canvas").getBoundingClientRect();
        const corner = camera.spotOf({ x: BigInt(x), y: BigInt(y) });
        return { x: left + corner.x + camera.scale / 2, y: top + corner.y + camera.scale / 2 };
      },
      [x, y],
    );
  }

  /** Drags the mouse through these cells. */
  async drag(...cells) {
    for (const [index, cell] of cells.entries()) {
      const { x, y } = await this.spot(cell);
      await this.page.mouse.move(x, y);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
    await this.settle();
  }

  /** The active pane's live cells as `x,y`, in reading order. */
  cells() {
    return this.page.evaluate(async () => {
      const { text } = await (await import("/bench.js")).exportPattern({ format: "life106" });
      return (text.match(/^-?\d+ -?\d+/gm) ?? []).map((line) => line.replace(" ", ",")).join(" ");
    });
  }

  /** The colour that the canvas has in the middle of a cell. */
  async colourAt(cell) {
    await this.settle();
    const read = (canvas, { x, y }) => {
      const { left, top } = canvas.getBoundingClientRect();
      const place = [x - left, y - top].map((pixels) => pixels * devicePixelRatio);
      return canvas
        .getContext("2d")
        .getImageData(...place, 1, 1)
        .data.slice(0, 3)
        .join();
    };
    return this.page.locator(".active canvas").evaluate(read, await this.spot(cell));
  }
}
