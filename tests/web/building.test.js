// The building tools. Cells are worked out by hand; two gliders have 71 published collisions.

import assert from "node:assert/strict";
import { browser, scenario } from "./scenario.js";
import { Tab } from "./support.js";

scenario("an insert follows the pointer, and is turned and advanced first", async (tab, page) => {
  await tab.paste("block");
  await tab.panel("library");
  await page.click('[aria-label="Insert Glider"]');
  await tab.hover([8, 1]);
  assert.notEqual(await tab.colourAt([8, 0]), await tab.colourAt([7, 0]), "it is on show");
  await tab.shows("#population", "4");
  await tab.shows("#forecast span", /^(?=.*1 block)(?=.*1 glider)/);
  await tab.press("x", ".", ".");
  await tab.drag([8, 1]);
  assert.equal(await tab.cells(), "0,0 1,0 7,0 0,1 1,1 7,1 9,1 7,2 8,2");
  await tab.press("Control+z");
  assert.equal(await tab.cells(), "0,0 1,0 0,1 1,1");
});

scenario("a click selects an object, which runs alone in both directions", async (tab) => {
  await tab.paste("bo$2bo$3o6b3o!");
  await tab.act("select");
  await tab.drag([2, 1]);
  await tab.shows("#selection-size", "3 × 3");
  await tab.press(..."....");
  assert.equal(await tab.cells(), "2,1 3,2 9,2 10,2 11,2 1,3 2,3 3,3");
  await tab.press(...",,,,,,,,");
  assert.equal(await tab.cells(), "0,-1 1,0 -1,1 0,1 1,1 9,2 10,2 11,2");
  await tab.shows("#generation", "0");
  await tab.drag([6, 6]);
  assert.ok(await tab.page.isHidden("#selection-bar"));

  await tab.paste("beehive");
  await tab.press("Enter", "Enter");
  await tab.shows("#selection-size", "4 × 3");
});

scenario("while an object is dragged, the page says what would come of it", async (tab, page) => {
  // Four cells in a row make a beehive.
  await tab.paste("3o5bo!");
  await tab.act("select");
  await tab.drag([8, 0]);
  await tab.hover([8, 0]);
  await page.mouse.down();
  await tab.hover([3, 0]);
  await tab.shows("#forecast span", "1 beehive");
  assert.notEqual(await tab.colourAt([1, -1]), "255,255,255", "the beehive is on show");
  await tab.hover([7, 0]);
  await tab.shows("#forecast span", "1 blinker");
  await page.mouse.up();
});

scenario("isotropic transitions are switched by their pictures", async (tab, page) => {
  await page.click("#neighbourhoods summary");
  const picture = (name) => page.locator(`[aria-label="Neighbourhood ${name}"]`);
  const dots = await picture("S2i")
    .locator("i")
    .evaluateAll((all) => all.map((it) => it.className));
  assert.match(dots.map((it) => (it ? "o" : ".")).join(""), /^(\.o\.\.o\.\.o\.|\.\.\.ooo\.\.\.)$/);
  await picture("S2i").click();
  await picture("S4q").click();
  await page.waitForSelector("[aria-label=S4][aria-pressed=mixed]");
  assert.equal(await page.inputValue("#rule"), "B3/S2-i34q");
  await page.click("[aria-label=S2]");
  await tab.settle();
  assert.equal(await page.inputValue("#rule"), "B3/S234q");
});

scenario("hexagons are drawn as such, and turn by sixths", async (tab) => {
  await tab.paste("x = 3, y = 1, rule = B2/S34H\n3o!");
  const [left, right, below] = await Promise.all(
    [
      [0, 0],
      [1, 0],
      [1, 1],
    ].map((it) => tab.spot(it)),
  );
  assert.ok(Math.abs(below.x - (left.x + right.x) / 2) < 0.01);
  assert.equal(await tab.colourAt([2, 0]), "27,42,65");
  await tab.drag([1, 1]);
  await tab.press("Control+a", "t", "t", "t", "t", "t", "t");
  assert.equal(await tab.cells(), "0,0 1,0 2,0 1,1");
  await tab.press("t");
  assert.equal(await tab.runs(), "o$2o$2bo!");
});

scenario("triangles point both ways, and keep their shape when moved and turned", async (tab) => {
  await tab.paste("x = 2, y = 1, rule = R1,C2,S3-5,B4,NL\n2o!");
  // Near the top of a row, a triangle that points down is wide.
  const [down, up] = await Promise.all([tab.spot([0, 0]), tab.spot([1, 0])]);
  await tab.page.mouse.move(up.x - 0.3 * (up.x - down.x), up.y - 0.7 * (up.x - down.x));
  await tab.shows("#position", "0, 0");
  await tab.press("Control+a", "ArrowRight");
  assert.equal(await tab.cells(), "2,0 3,0");
  // Both have a corner at the tip of (3, 0), round which six triangles lie.
  await tab.press("t");
  assert.equal(await tab.cells(), "2,-1 2,0");
  await tab.press(..."ttttt");
  assert.equal(await tab.cells(), "2,0 3,0");
});

const FUSE = `@RULE Fuse
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2}
1,2,0,a,0,2
2,0,0,0,0,0
2,1,0,0,0,0
@COLORS
0 0 0 0
1 10 200 30
2 250 0 0
@NAMES
1 <i>cord</i>
2 spark
`;

scenario(
  "a dropped rule table brings its colours and names, and stays known",
  async (tab, page) => {
    await tab.act("new");
    await tab.drop("Fuse.rule", FUSE);
    await tab.shows("#states", "01 <i>cord</i>2 spark");
    await tab.drag([0, 0], [2, 0]);
    await page.click("#states >> text=spark");
    await tab.drag([3, 0]);
    assert.equal(await tab.colourAt([3, 0]), "250,0,0");
    await tab.press("n");
    await tab.shows("#generation", "1");
    assert.equal(await tab.runs(), "2AB!");

    await tab.paste("glider");
    await tab.paste("x = 2, y = 1, rule = Fuse\nAB!");
    assert.equal(await tab.colourAt([0, 0]), "10,200,30");
    await tab.press(..."oooooo");
    assert.equal(await tab.colourAt([200, 200]), "0,0,0", "also when zoomed out");
    await tab.act("link");
    await tab.shows("#toasts", /Copied a link/);
    const other = await Tab.open(browser, await tab.clipboard());
    await other.shows("#states", /spark/);
    await other.page.context().close();
    await tab.drop("Bad.rule", FUSE.replace("a,0,2", "a,0,7"));
    await tab.shows(".toast.problem", /Bad.rule.*line 7/);
  },
);

scenario("History markings are kept, named and drawn", async (tab, page) => {
  await tab.paste("x = 5, y = 1, rule = LifeHistory\n3A.D!");
  await tab.shows("#states", /4 marked off/);
  await tab.press("n");
  await tab.shows("#generation", "1");
  assert.equal(await tab.runs(), ".A$BAB.D$.A!");
  assert.equal(await tab.colourAt([4, 0]), "255,0,0");
  await page.click("[aria-label=B6]");
  await tab.settle();
  assert.equal(await page.inputValue("#rule"), "B36/S23History");
});

scenario(
  "under History an object leaves its trail behind, and markings harm no cell",
  async (tab, page) => {
    await tab.paste("x = 9, y = 3, rule = LifeHistory\n.A5.2C$2.A4.2C$3A!");
    await tab.goTo(4);
    await tab.shows("#population", "9");
    await tab.act("select");
    await tab.drag([3, 3]);
    await tab.shows("#identify h3", /spaceship of period 4/);
    await tab.press(...",,,,");
    assert.equal(await tab.runs(), ".A5.2C$2BA4.2C$3A!");

    // Two cells of the trail are moved onto the block, which stays whole.
    await tab.drag([-1, 1], [1, 1]);
    await tab.drag([0, 1], [7, 1]);
    assert.equal(await tab.runs(), ".A5.2C$2.A4.2C$3A!");

    await tab.panel("collide");
    await page.fill("[name=second]", "glider");
    await page.click("#collide .primary");
    await tab.shows("#collide h3", "71 collisions");
    await page.selectOption("#preset", { label: "Life" });
    await tab.shows("#toasts", /markings .* are dropped/);
    assert.equal(await tab.runs(), "bo5b2o$2bo4b2o$3o!");
  },
);

scenario("the collisions of two objects make a gallery", async (tab, page) => {
  await tab.panel("collide");
  await page.fill("[name=second]", "glider");
  await page.click("#collide .primary");
  await tab.shows("#collide h3", "71 collisions");
  await tab.shows("#collide .card strong", "1 blinker");
  await page.click('#collide .card[title^="1 pond"]');
  await tab.shows("#population", "10");
  await tab.goTo(200);
  assert.equal(await tab.runs(), "b2o$o2bo$o2bo$b2o!");
});

scenario("one period is saved as a GIF", async (tab) => {
  await tab.paste("pulsar");
  const { name, bytes } = await tab.download("gif");
  assert.equal(name, "pulsar.gif");
  assert.equal(bytes.toString("latin1", 0, 6), "GIF89a");
  assert.equal(bytes.toString("latin1").split("\x21\xf9\x04").length - 1, 3, "frames");
});
