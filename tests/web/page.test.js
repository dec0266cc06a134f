// The page, end to end. Expected values are published ones, or worked out by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { browser, scenario } from "./scenario.js";
import { Tab, serve } from "./support.js";

const GLIDER = "1,0 2,1 0,2 1,2 2,2";

scenario("the mouse draws, erases, selects, moves, rotates and undoes", async (tab) => {
  await tab.act("new");
  await tab.shows("#population", "0");
  await tab.drag([0, 0], [3, 0], [3, 1]);
  assert.equal(await tab.cells(), "0,0 1,0 2,0 3,0 3,1");
  assert.equal(await tab.colourAt([3, 1]), "27,42,65");
  assert.equal(await tab.colourAt([2, 1]), "255,255,255");
  await tab.drag([6, 0]);
  await tab.act("erase");
  await tab.drag([0, -1], [0, 1]);
  assert.equal(await tab.cells(), "1,0 2,0 3,0 6,0 3,1");

  await tab.act("select");
  await tab.drag([1, 0], [3, 2]);
  await tab.shows("#selection-size", "3 × 3");
  await tab.drag([2, 1], [6, 1], [10, 1]);
  assert.equal(await tab.cells(), "6,0 9,0 10,0 11,0 11,1", "the cell passed over is unharmed");
  await tab.act("rotate");
  assert.equal(await tab.cells(), "6,0 11,0 11,1 10,2 11,2");
  await tab.act("delete");
  assert.equal(await tab.cells(), "6,0");

  await tab.press("Control+z", "Control+z", "Control+z");
  assert.equal(await tab.cells(), "1,0 2,0 3,0 6,0 3,1");
  await tab.press("Control+z", "Control+z", "Control+z", "Control+y");
  assert.equal(await tab.cells(), "0,0 1,0 2,0 3,0 3,1");
});

scenario("the keyboard draws, selects, copies and moves the camera", async (tab) => {
  await tab.act("new");
  await tab.settle();
  await tab.press("Enter", "Enter", "ArrowRight", "Enter", "ArrowDown", "Enter");
  assert.equal(await tab.cells(), "0,0 1,0 1,1");
  await tab.press("Shift+ArrowUp", "Shift+ArrowLeft", "x", "ArrowDown");
  assert.equal(await tab.cells(), "0,1 1,1 0,2");
  await tab.press("Control+c");
  await tab.shows("#toasts", /Copied the selection/);
  await tab.press("Escape", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "Control+v");
  await tab.shows("#selection-size", "2 × 2");
  await tab.settle();
  await tab.press("Enter");
  assert.equal(await tab.cells(), "3,-1 4,-1 3,0 0,1 1,1 0,2");

  await tab.press("Escape", "Escape");
  const before = await tab.spot([0, 0]);
  await tab.press("ArrowLeft");
  assert.equal(Math.round((await tab.spot([0, 0])).x - before.x), 64);
  await tab.press(..."oooooo");
  await tab.shows("#zoom", "1:4");
});

scenario(
  "on a phone a finger draws, two pinch, and nothing overflows",
  async (tab, page) => {
    await page.tap("[data-action=new]");
    await tab.settle();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await tab.spot([-2, 0]));
    await touch("touchMove", await tab.spot([2, 0]));
    await touch("touchEnd");
    await tab.shows("#population", "5");
    assert.equal(await tab.colourAt([0, 0]), "244,234,210");

    await touch("touchStart", await tab.spot([0, 3]));
    await touch("touchCancel");

    const scale = parseInt((await tab.texts("#zoom"))[0]);
    const fingers = (gap) => [-gap, gap].map((dx, id) => ({ x: 190 + dx, y: 200, id }));
    await touch("touchStart", ...fingers(40));
    await touch("touchMove", ...fingers(80));
    await touch("touchEnd");
    await tab.shows("#zoom", `${2 * scale}:1`);
    assert.equal(await tab.cells(), "-2,0 -1,0 0,0 1,0 2,0");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  },
  { viewport: { width: 380, height: 760 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);

scenario("at a pixel a cell, each is in its place and state", async (tab) => {
  await tab.paste("x = 12, y = 2, rule = LifeHistory\nA8.D$11.E!");
  await tab.press(..."ooooo");
  await tab.shows("#zoom", "1:1");
  const colours = [];
  for (const cell of ["0,0", "1,0", "9,0", "11,1"])
    colours.push(await tab.colourAt(cell.split(",")));
  assert.deepEqual(colours, ["0,255,0", "48,48,48", "255,0,0", "255,255,0"]);
});

scenario("it plays, steps, jumps and resets, however far", async (tab, page) => {
  await tab.panel("library");
  await page.fill("#search", "r-pento");
  await page.click("#library .card:visible");
  await tab.shows("#population", "5");
  await tab.press("n", "n", "n", "b");
  await tab.type("#jump input", "1103");
  await tab.shows("#generation", "1103");
  await tab.shows("#population", "116");
  await tab.shows("#plot-top", "peak 319");
  await tab.press("0");
  await tab.shows("#generation", "0");
  await tab.press("n", "n", "n");
  await tab.shows("#generation", "3");
  await tab.press("b");
  await tab.shows("#generation", "2");
  await tab.press(" ");
  await tab.shows("#generation", /^\d\d/);

  await tab.press(" ");
  await tab.paste("glider");
  await tab.type("#jump input", "2^100");
  await tab.shows("#generation", "1.267…e30");
  const far = 2n ** 98n;
  await tab.act("fit");
  await tab.drag([`${far}`, `${far}`]);
  await tab.shows("#population", "6");
  await tab.press("Control+c");
  await tab.shows("#toasts", /Copied/);
  assert.match(await tab.clipboard(), new RegExp(`Pos=${far},${far} [^]*\n2o\\$2bo\\$3o!`));
});

scenario(
  "a trillion cells are shown and edited, and refused where they cannot fit",
  async (tab, page) => {
    // A leaf of four blocks, and 18 levels that each have four copies of the last.
    const levels = Array.from({ length: 18 }, (_, i) => `${i + 4}${` ${i + 1}`.repeat(4)}`);
    await tab.act("open");
    await page.fill("#open-text", ["[M2]", "**..**$**..**$$$**..**$**..**$", ...levels].join("\n"));
    await page.click("#open-replace");
    await tab.shows("#population", (2 ** 40).toLocaleString("en"));
    await tab.shows("#zoom", "1:4096");
    assert.notEqual(await tab.colourAt([0, 0]), "255,255,255");
    await tab.act("link");
    await tab.shows("#toasts", /too large for a link/);
    await page.focus("#panes");
    await tab.press("Control+a", "Delete");
    await tab.shows("#population", "0");
  },
);

scenario("formats are pasted, dropped, copied and downloaded", async (tab, page) => {
  for (const text of [
    "bo$2bo$3o!",
    "!Name: g\r\n.O\r\n..O\r\nOOO\r\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
  ]) {
    await tab.act("new");
    await tab.paste(text);
    assert.equal(await tab.cells(), GLIDER, text);
  }
  await tab.paste("x = 3, y = 1\n2o?o!");
  await tab.shows(".toast.problem", /line 2, column 3/);
  assert.equal(await tab.cells(), GLIDER);

  const name = "<img src=x onerror=alert(1)>";
  const file = `#N ${name}\n#C <b>bold</b>\nx = 3, y = 1, rule = B36/S23\n3o!\n`;
  await tab.drop("row.rle.gz", gzipSync(file));
  await tab.shows("#name", name);
  await tab.shows("#comments", "<b>bold</b>");
  assert.equal(await page.locator("#name *, #comments *").count(), 0);

  await tab.press("Control+c");
  await tab.shows("#toasts", /Copied the pattern/);
  assert.match(await tab.clipboard(), /rule = B36\/S23\n3o!/);
  const download = await tab.download("cells");
  assert.equal(download.name, "img-src-x-onerror-alert-1.cells");
  assert.match(`${download.bytes}`, /\nOOO\n$/);
});

test("a drawing outlasts a reload and the server, and travels in a link", async (t) => {
  let own = await serve(["--rule", "maze", "glider"]);
  t.after(() => own.stop());
  const tab = await Tab.open(browser, own.url);
  await tab.drag([-2, -2]);
  const drawing = `-2,-2 ${GLIDER}`;
  await tab.visit();
  assert.equal(await tab.cells(), drawing);
  assert.ok(await tab.page.isEnabled("[data-action=undo]"));
  await tab.page.waitForFunction(() => sessionStorage["draft-v1"]?.includes("-2,-2"));

  for (const carryOn of [() => tab.visit(), () => tab.settle()]) {
    await own.stop();
    own = await serve([], new URL(own.url).port);
    await carryOn();
    assert.equal(await tab.cells(), drawing);
  }
  await tab.act("link");
  await tab.shows("#toasts", /Copied a link/);

  const other = await Tab.open(browser, await tab.clipboard());
  assert.equal(await other.cells(), drawing);
  assert.equal(await other.page.inputValue("#rule"), "B3/S12345");
  assert.deepEqual([...tab.faults, ...other.faults], []);
  await Promise.all([tab, other].map(({ page }) => page.context().close()));
});

scenario("rules change while it runs, and four run side by side", async (tab, page) => {
  await tab.paste("block");
  await tab.press(" ");
  await page.click("[aria-label=S3]");
  await tab.shows("#population", "0");
  assert.equal(await page.inputValue("#rule"), "B3/S2");
  await tab.press(" ");
  await tab.type("#rule", "B39/S23");
  await tab.shows("#rule-problem mark", "9");

  await tab.paste("o$o$o!");
  const rules = ["life", "B/S", "B/S2", "B3/S12"];
  for (const [index, rule] of rules.entries()) {
    if (index) await tab.act("compare");
    await tab.shows(`.pane.active[data-pane="${index}"] code`, /B/);
    await tab.type("#rule", rule);
  }
  assert.ok(await page.isDisabled("[data-action=compare]"));
  await tab.press("0", "n");
  await tab.shows("#generation", "1");
  await tab.settle();
  assert.deepEqual(await tab.texts(".cells"), ["3 cells", "0 cells", "1 cell", "5 cells"]);
  await page.click('[data-pane="1"] button');
  await tab.settle();
  assert.deepEqual(await tab.texts(".pane code"), ["B3/S23", "B/S2", "B3/S12"]);
});

scenario("it identifies, and galleries load on a click", async (tab, page) => {
  await tab.shows("#identify h3", "It is a gun of period 30");
  await tab.paste("bo$2bo$3o5b2o$8b2o!");
  await tab.act("select");
  await tab.drag([0, 0], [3, 3]);
  await page.click("#identify .primary");
  await tab.shows("#identify h3", "It is a spaceship of period 4 and speed c/4 diagonal");
  await tab.shows("#identify dl", /xq4_153/);

  await tab.panel("sweep");
  await page.fill("[name=min_rule]", "B3/S23");
  await page.fill("[name=max_rule]", "B3678/S0235678");
  await page.click("#sweep .primary");
  await tab.shows("#sweep .results", /1 spaceship and 0 oscillators4 × 4 selection.*256 rules/);
  await page.click("#sweep .card");
  await tab.shows("#name", "c/4 diagonal");
  await tab.shows("#population", "5");

  await tab.panel("census");
  await page.fill("[name=soups]", "50");
  await page.fill("[name=seed]", "reference_");
  await page.click("#census .primary");
  await page.click("#census .card[title$=xs6_696]");
  await tab.shows("#population", "6");
});

scenario("long work can be stopped, and the page answers meanwhile", async (tab, page) => {
  await tab.panel("census");
  await page.fill("[name=soups]", "1e12");
  await page.click("#census .primary");
  await tab.paste("x = 2, y = 2, rule = B2/S\n2o$o!");
  await page.fill("#jump input", "1e12");
  await tab.press("Enter");
  await tab.shows("#generation", /^[1-9]/);
  await tab.press("o");
  await page.click("[aria-label=Stop]");
  await page.waitForSelector("[aria-label=Play]");
  await tab.press("0");
  await tab.shows("#population", "3");

  await page.click("#census .outlined");
  await tab.shows("#census .results", /soups in B3\/S23Stopped before the end.*Rarest first/);
});
