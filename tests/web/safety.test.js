// No cell is wrong or lost. Expected values are worked out by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, browser, scenario, server } from "./scenario.js";
import { Tab, serve } from "./support.js";

const GLIDER = "1,0 2,1 0,2 1,2 2,2";

scenario("the pen draws the state that was just typed", async (tab, page) => {
  await tab.act("new");
  await tab.type("#rule", "brians-brain");
  await page.click("#pen");
  await tab.press("2");
  await tab.drag([0, 0], [2, 0]);
  assert.equal(await tab.runs(), "3B!");
});

scenario(
  "a finger draws the state that was just typed",
  async (tab, page) => {
    await tab.act("new");
    await tab.type("#rule", "brians-brain");
    await page.tap("#pen");
    await tab.press("2");
    await page.evaluate(() => scrollTo(0, 0));
    const { x, y } = await tab.spot([0, 0]);
    await page.touchscreen.tap(x, y);
    await tab.shows("#population", "1");
    assert.equal(await tab.runs(), "B!");
  },
  PHONE,
);

scenario("a refused move and an undo keep a piece apart from what it passes", async (tab) => {
  await tab.paste("#CXRLE Pos=0,0\nx = 15, y = 3, rule = B3/S23:T30,20\nbo11b2o$2bo10b2o$3o!");
  const start = await tab.cells();
  await tab.act("select");
  await tab.drag([0, 0], [2, 2]);
  await tab.drag([1, 1], [13, 1], [15, 1], [13, 1], [1, 1]);
  await tab.shows(".toast.problem", /does not fit/);
  assert.equal(await tab.cells(), start);

  // The gesture's first move is refused, and one undo still takes back only this gesture.
  await tab.drag([1, 1], [1, 4]);
  const lowered = await tab.cells();
  await tab.drag([1, 4], [15, 4], [5, 4]);
  await tab.press("Control+z");
  assert.equal(await tab.cells(), lowered);

  await tab.drag([1, 4], [13, 1]);
  await tab.press("ArrowDown", "Control+z");
  await tab.settle();
  await tab.drag([13, 1], [1, 1]);
  assert.equal(await tab.cells(), start);
});

scenario("the first click on a pane only chooses it", async (tab, page) => {
  await tab.paste("r-pentomino");
  for (let panes = 1; panes < 4; panes++) await tab.act("compare");
  await tab.goTo(20);
  const populations = await tab.texts(".cells");
  await page.click('[data-pane="0"] canvas');
  await tab.settle();
  await tab.shows(".active code", "B3/S23");
  assert.deepEqual(await tab.texts(".cells"), populations);
});

scenario("a step back shows what was shown, also across a change of rule", async (tab, page) => {
  await tab.paste("r-pentomino");
  await tab.goTo(499);
  const seen = [await tab.cells()];
  for (const rule of ["Life", "HighLife", "HighLife"]) {
    await page.selectOption("#preset", { label: rule });
    await tab.act("step");
    await tab.shows("#generation", `${499 + seen.length}`);
    seen.push(await tab.cells());
  }
  await tab.press("b");
  await tab.shows("#generation", "501");
  assert.equal(await tab.cells(), seen[2]);
  await tab.press("b", "b");
  await tab.shows("#generation", "499");
  assert.equal(await tab.cells(), seen[0]);
  assert.equal(await page.inputValue("#rule"), "B3/S23");
});

scenario("a duplicated tab has a pattern of its own", async (tab, page) => {
  await tab.paste("glider");
  // A window that a page opens inherits its sessionStorage, just as a duplicate does.
  const [popup] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void open(location.href)),
  ]);
  const twin = new Tab(popup, new URL(server.url).origin);
  await popup.waitForSelector("body[aria-busy=false]");
  assert.equal(await twin.cells(), GLIDER);
  await twin.drag([4, 4]);
  await tab.drag([-2, -2]);
  assert.equal(await twin.cells(), `${GLIDER} 4,4`);
  assert.equal(await tab.cells(), `-2,-2 ${GLIDER}`);
  await popup.close();
});

test("Save and Link outlast the server, and tabs that came and went", async (t) => {
  let own = await serve(["glider"]);
  t.after(() => own.stop());
  const tab = await Tab.open(browser, own.url);
  t.after(() => tab.page.context().close());
  await tab.drag([-4, -4]);
  await tab.goTo(4);
  await tab.page.waitForFunction(() => sessionStorage["draft-v1"]?.includes("-4,-4"));
  const call = (id, call) => JSON.stringify({ tab: `passing ${id}`, pane: 0, call });
  const visits = [...Array(9).keys()].flatMap((id) => [call(id, "attach"), call(id, "leave")]);
  await tab.page.evaluate(async (visits) => {
    for (const body of visits) await fetch("api", { method: "POST", body });
  }, visits);
  await tab.settle();
  assert.ok(await tab.page.isEnabled("[data-action=undo]"), "closed tabs gave way first");

  const restart = async () => {
    await own.stop();
    own = await serve([], new URL(own.url).port);
  };
  await restart();
  assert.match(`${(await tab.download("rle")).bytes}`, /Pos=1,1 Gen=4\n[^]*bo\$2bo\$3o!/);
  await restart();
  await tab.act("link");
  await tab.shows("#toasts", /Copied a link/);
  assert.match(decodeURIComponent(await tab.clipboard()), /bo\$2bo\$3o!/);
  assert.deepEqual(tab.faults, []);
});

scenario("a run ends the selection, and a paste never replaces unannounced", async (tab) => {
  await tab.paste("bo$2bo$3o5b2o$8b2o!");
  await tab.shows("#toasts", /Opened 9 pasted cells/);
  await tab.act("select");
  await tab.drag([0, 0], [2, 2]);
  await tab.press("Control+c");
  await tab.shows("#toasts", /Copied the selection/);
  const copied = await tab.clipboard();
  await tab.press("n");
  await tab.shows("#generation", "1");
  assert.equal(`${(await tab.download("life106")).bytes}`.match(/^-?\d+ -?\d+/gm).length, 9);

  await tab.visit();
  const cells = await tab.cells();
  await tab.paste("...");
  await tab.shows("#toasts", /no live cells/);
  await tab.paste("555 1234");
  await tab.shows("#toasts", /only numbers/);
  await tab.paste(copied);
  await tab.shows("#selection-size", "3 × 3");
  assert.equal(await tab.cells(), cells);
  await tab.drag([5, 7]);
  await tab.shows("#population", "14");
});
