// The page, end to end. Expected values are published ones, or worked out by hand.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { Workbench, launch, serve } from "./support.js";

const [browser, server] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), server.stop()]));

/** A test in a browser profile of its own, in which no script may fail or look elsewhere. */
function scenario(name, steps, options) {
  test(name, async (t) => {
    const bench = await Workbench.open(browser, server.url, options);
    t.after(() => bench.page.context().close());
    await steps(bench, bench.page);
    assert.deepEqual(bench.faults, []);
  });
}

const GLIDER = "1,0 2,1 0,2 1,2 2,2";

scenario("the mouse draws, erases, selects, moves, rotates and undoes", async (bench) => {
  await bench.act("new");
  await bench.shows("#population", "0");
  await bench.drag([0, 0], [3, 0], [3, 1]);
  assert.equal(await bench.cells(), "0,0 1,0 2,0 3,0 3,1");
  assert.equal(await bench.colourAt([3, 1]), "27,42,65");
  assert.equal(await bench.colourAt([2, 1]), "255,255,255");
  await bench.drag([6, 0]);
  await bench.act("erase");
  await bench.drag([0, -1], [0, 1]);
  assert.equal(await bench.cells(), "1,0 2,0 3,0 6,0 3,1");

  await bench.act("select");
  await bench.drag([1, 0], [3, 2]);
  await bench.shows("#selection-size", "3 × 3");
  await bench.drag([2, 1], [6, 1], [10, 1]);
  assert.equal(await bench.cells(), "6,0 9,0 10,0 11,0 11,1", "the cell passed over is unharmed");
  await bench.act("rotate");
  assert.equal(await bench.cells(), "6,0 11,0 11,1 10,2 11,2");
  await bench.act("delete");
  assert.equal(await bench.cells(), "6,0");

  await bench.press("Control+z", "Control+z", "Control+z");
  assert.equal(await bench.cells(), "1,0 2,0 3,0 6,0 3,1");
  await bench.press("Control+z", "Control+z", "Control+z", "Control+y");
  assert.equal(await bench.cells(), "0,0 1,0 2,0 3,0 3,1");
});

scenario("the keyboard draws, selects, copies and moves the camera", async (bench) => {
  await bench.act("new");
  await bench.settle();
  await bench.press("Enter", "Enter", "ArrowRight", "Enter", "ArrowDown", "Enter");
  assert.equal(await bench.cells(), "0,0 1,0 1,1");
  await bench.press("Shift+ArrowUp", "Shift+ArrowLeft", "x", "ArrowDown");
  assert.equal(await bench.cells(), "0,1 1,1 0,2");
  await bench.press("Control+c");
  await bench.shows("#toasts", /Copied the selection/);
  await bench.press("Escape", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "Control+v");
  assert.equal(await bench.cells(), "3,-1 4,-1 3,0 0,1 1,1 0,2");

  await bench.press("Escape", "Escape");
  const before = await bench.spot([0, 0]);
  await bench.press("ArrowLeft");
  assert.equal(Math.round((await bench.spot([0, 0])).x - before.x), 64);
  await bench.press(..."oooooo");
  await bench.shows("#zoom", "1:4");
});

scenario(
  "on a phone a finger draws, two pinch, and nothing overflows",
  async (bench, page) => {
    await page.tap("[data-action=new]");
    await bench.settle();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await bench.spot([-2, 0]));
    await touch("touchMove", await bench.spot([2, 0]));
    await touch("touchEnd");
    await bench.shows("#population", "5");
    assert.equal(await bench.colourAt([0, 0]), "244,234,210");

    const scale = parseInt((await bench.texts("#zoom"))[0]);
    const fingers = (gap) => [-gap, gap].map((dx, id) => ({ x: 190 + dx, y: 200, id }));
    await touch("touchStart", ...fingers(40));
    await touch("touchMove", ...fingers(80));
    await touch("touchEnd");
    await bench.shows("#zoom", `${2 * scale}:1`);
    assert.equal(await bench.cells(), "-2,0 -1,0 0,0 1,0 2,0");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  },
  { viewport: { width: 380, height: 760 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);

scenario("it plays, steps, jumps and resets, however far", async (bench, page) => {
  await bench.tab("library");
  await page.fill("#search", "r-pento");
  await page.click("#library .card:visible");
  await bench.shows("#population", "5");
  await bench.press("n", "n", "n", "b");
  await bench.type("#jump input", "1103");
  await bench.shows("#generation", "1103");
  await bench.shows("#population", "116");
  await bench.shows("#plot-top", /peak 3[01]\d/);
  await bench.press("0");
  await bench.shows("#generation", "0");
  await bench.press("n", "n", "n");
  await bench.shows("#generation", "3");
  await bench.press("b");
  await bench.shows("#generation", "2");
  await bench.press(" ");
  await bench.shows("#generation", /^\d\d/);

  await bench.press(" ");
  await bench.paste("glider");
  await bench.type("#jump input", "2^100");
  await bench.shows("#generation", "1.267…e30");
  const far = 2n ** 98n;
  await bench.act("fit");
  await bench.drag([`${far}`, `${far}`]);
  await bench.shows("#population", "6");
  await bench.press("Control+c");
  await bench.shows("#toasts", /Copied/);
  assert.match(await bench.clipboard(), new RegExp(`Pos=${far},${far} [^]*\n2o\\$2bo\\$3o!`));
});

scenario("a trillion cells are shown, and refused where they cannot fit", async (bench, page) => {
  // A leaf of four blocks, and 18 levels that each have four copies of the last.
  const levels = Array.from({ length: 18 }, (_, i) => `${i + 4}${` ${i + 1}`.repeat(4)}`);
  await bench.act("open");
  await page.fill("#open-text", ["[M2]", "**..**$**..**$$$**..**$**..**$", ...levels].join("\n"));
  await page.click("#open-replace");
  await bench.shows("#population", (2 ** 40).toLocaleString("en"));
  await bench.shows("#zoom", "1:4096");
  assert.notEqual(await bench.colourAt([0, 0]), "255,255,255");
  await bench.act("link");
  await bench.shows("#toasts", /too large for a link/);
  await page.focus("#panes");
  await bench.press("Control+a", "Delete");
  await bench.shows("#toasts", /too many to edit/);
});

scenario("formats are pasted, dropped, copied and downloaded", async (bench, page) => {
  for (const text of [
    "bo$2bo$3o!",
    "!Name: g\r\n.O\r\n..O\r\nOOO\r\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
  ]) {
    await bench.act("new");
    await bench.paste(text);
    assert.equal(await bench.cells(), GLIDER, text);
  }
  await bench.paste("x = 3, y = 1\n2o?o!");
  await bench.shows(".toast.problem", /line 2, column 3/);
  assert.equal(await bench.cells(), GLIDER);

  const name = "<img src=x onerror=alert(1)>";
  const file = `#N ${name}\n#C <b>bold</b>\nx = 3, y = 1, rule = B36/S23\n3o!\n`;
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "row.rle.gz"));
      return transfer;
    },
    [...gzipSync(file)],
  );
  await page.dispatchEvent("#panes", "drop", { dataTransfer });
  await bench.shows("#name", name);
  await bench.shows("#comments", "<b>bold</b>");
  assert.equal(await page.locator("#name *, #comments *").count(), 0);

  await bench.press("Control+c");
  await bench.shows("#toasts", /Copied the pattern/);
  assert.match(await bench.clipboard(), /rule = B36\/S23\n3o!/);
  await bench.act("save");
  await page.selectOption("#format", "cells");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click("#save-download"),
  ]);
  assert.equal(download.suggestedFilename(), "img-src-x-onerror-alert-1.cells");
  assert.match(await readFile(await download.path(), "utf8"), /\nOOO\n$/);
});

test("a drawing outlasts a reload and the server, and travels in a link", async (t) => {
  let own = await serve(["--rule", "maze", "glider"]);
  t.after(() => own.stop());
  const bench = await Workbench.open(browser, own.url);
  await bench.drag([-2, -2]);
  const drawing = `-2,-2 ${GLIDER}`;
  await bench.visit();
  assert.equal(await bench.cells(), drawing);
  assert.ok(await bench.page.isEnabled("[data-action=undo]"));
  await bench.page.waitForFunction(() => sessionStorage["draft-v1"]?.includes("-2,-2"));

  for (const carryOn of [() => bench.visit(), () => bench.settle()]) {
    await own.stop();
    own = await serve([], new URL(own.url).port);
    await carryOn();
    assert.equal(await bench.cells(), drawing);
  }
  await bench.act("link");
  await bench.shows("#toasts", /Copied a link/);

  const other = await Workbench.open(browser, await bench.clipboard());
  assert.equal(await other.cells(), drawing);
  assert.equal(await other.page.inputValue("#rule"), "B3/S12345");
  assert.deepEqual([...bench.faults, ...other.faults], []);
  await Promise.all([bench, other].map(({ page }) => page.context().close()));
});

scenario("rules change while it runs, and four run side by side", async (bench, page) => {
  await bench.paste("block");
  await bench.press(" ");
  await page.click("[aria-label=S3]");
  await bench.shows("#population", "0");
  assert.equal(await page.inputValue("#rule"), "B3/S2");
  await bench.press(" ");
  await bench.type("#rule", "B39/S23");
  await bench.shows("#rule-problem mark", "9");

  await bench.paste("o$o$o!");
  const rules = ["life", "B/S", "B/S2", "B3/S12"];
  for (const [index, rule] of rules.entries()) {
    if (index) await bench.act("compare");
    await bench.shows(`.pane.active[data-pane="${index}"] code`, /B/);
    await bench.type("#rule", rule);
  }
  assert.ok(await page.isDisabled("[data-action=compare]"));
  await bench.press("0", "n");
  await bench.shows("#generation", "1");
  await bench.settle();
  assert.deepEqual(await bench.texts(".cells"), ["3 cells", "0 cells", "1 cell", "5 cells"]);
  await page.click('[data-pane="1"] button');
  await bench.settle();
  assert.deepEqual(await bench.texts(".pane code"), ["B3/S23", "B/S2", "B3/S12"]);
});

scenario("it identifies, and galleries load on a click", async (bench, page) => {
  await bench.shows("#identify h3", "It is a gun of period 30");
  await bench.paste("bo$2bo$3o5b2o$8b2o!");
  await bench.act("select");
  await bench.drag([0, 0], [3, 3]);
  await page.click("#identify .primary");
  await bench.shows("#identify h3", "It is a spaceship of period 4 and speed c/4 diagonal");
  await bench.shows("#identify dl", /xq4_153/);

  await bench.tab("sweep");
  await page.fill("[name=min_rule]", "B3/S23");
  await page.fill("[name=max_rule]", "B3678/S0235678");
  await page.click("#sweep .primary");
  await bench.shows("#sweep .results", /1 spaceship and 0 oscillators256 rules/);
  await page.click("#sweep .card");
  await bench.shows("#name", "c/4 diagonal");
  await bench.shows("#population", "5");

  await bench.tab("census");
  await page.fill("[name=soups]", "50");
  await page.fill("[name=seed]", "reference_");
  await page.click("#census .primary");
  await page.click("#census .card[title$=xs6_696]");
  await bench.shows("#population", "6");
});

scenario("long work can be stopped, and the page answers meanwhile", async (bench, page) => {
  await bench.tab("census");
  await page.fill("[name=soups]", "1e12");
  await page.click("#census .primary");
  await bench.paste("x = 2, y = 2, rule = B2/S\n2o$o!");
  await page.fill("#jump input", "1e12");
  await bench.press("Enter");
  await bench.shows("#generation", /^[1-9]/);
  await bench.press("o");
  await page.click("[aria-label=Stop]");
  await page.waitForSelector("[aria-label=Play]");
  await bench.press("0");
  await bench.shows("#population", "3");

  await page.click("#census .outlined");
  await bench.shows("#census .results", /soups in B3\/S23Stopped before the end.*Rarest first/);
});
