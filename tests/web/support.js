// A server of our own, and the page as a user handles it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { CLIPBOARD, nextDownload } from "./browser.js";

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

export class Tab {
  /** Script errors, and requests to anywhere but the server. */
  faults = [];

  static async open(browser, url, options = {}) {
    const viewport = { width: 1200, height: 760 };
    const context = await browser.newContext({ viewport, ...CLIPBOARD, ...options });
    if (process.env.CA_LIVE_PAGE) {
      await context.route(/\.(js|css|svg)$|\/$/, (route) => {
        const path = new URL(route.request().url()).pathname.replace(/\/$/, "index.html");
        return route.fulfill({ path: join(ROOT, "crates/web/page", path) });
      });
    }
    return Tab.openIn(context, url);
  }

  static async openIn(context, url) {
    return new Tab(await context.newPage(), new URL(url).origin).visit(url);
  }

  constructor(page, origin) {
    this.page = page;
    page.setDefaultTimeout(Number(process.env.CA_PATIENCE ?? 60000));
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
      await (await import("/session.js")).refresh();
      await new Promise(requestAnimationFrame);
    });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  act(action) {
    return this.page.click(`[data-action="${action}"]`);
  }

  panel(name) {
    return this.page.click(`[aria-controls=${name}]`);
  }

  async type(selector, text) {
    // It ends in a real keystroke, as a user's text does.
    await this.page.fill(selector, text.slice(0, -1));
    await this.page.keyboard.type(text.slice(-1));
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
    // Text is compared with what was copied, by a digest that takes its turn before this one.
    await this.page.evaluate(() => crypto.subtle.digest("SHA-256", new Uint8Array()));
    await this.settle();
  }

  /** Where the middle of a cell is on the screen. */
  spot([x, y]) {
    return this.page.evaluate(
      async ([x, y]) => {
        const { camera } = await import("/canvas/camera.js");
        const { left, top } = document.querySelector(".active canvas").getBoundingClientRect();
        const middle = camera.middleOf({ x: BigInt(x), y: BigInt(y) });
        return { x: left + middle.x, y: top + middle.y };
      },
      [x, y],
    );
  }

  async hover(cell) {
    const { x, y } = await this.spot(cell);
    await this.page.mouse.move(x, y);
    await this.settle();
  }

  async goTo(generation) {
    await this.type("#jump input", `${generation}`);
    await this.page.waitForSelector("[aria-label=Play]");
    await this.settle();
  }

  /** Drops a file on the canvas. */
  async drop(name, contents) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...Buffer.from(contents)]],
    );
    await this.page.dispatchEvent("#panes", "drop", { dataTransfer });
  }

  /** The file that Save downloads in this format. */
  async download(format) {
    await this.act("save");
    await this.page.selectOption("#format", format);
    const [file] = await Promise.all([nextDownload(this.page), this.page.click("#save-download")]);
    return file;
  }

  /** The active pane's pattern as RLE, without its header. */
  runs() {
    return this.page.evaluate(async () => {
      const { text } = await (await import("/session.js")).exportPattern({ format: "rle" });
      return text
        .replace(/^[#x].*/gm, "")
        .replaceAll("\n", "")
        .replace(/!.*/, "!");
    });
  }

  /** Drags the mouse through these cells. */
  async drag(...cells) {
    for (const [index, cell] of cells.entries()) {
      await this.hover(cell);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
    await this.settle();
  }

  /** The active pane's live cells as `x,y`, in reading order. */
  cells() {
    return this.page.evaluate(async () => {
      const { text } = await (await import("/session.js")).exportPattern({ format: "life106" });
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
