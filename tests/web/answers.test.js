// What the page says is about what it shows. The acorn's peak of 1057 is the published one.

import assert from "node:assert/strict";
import { scenario, server } from "./scenario.js";

scenario(
  "the plot follows its pattern and its pane, and owns up to sampling",
  async (tab, page) => {
    await tab.paste("acorn");
    await tab.goTo(5206);
    await tab.shows("#plot-top", "peak 1057");
    await tab.goTo("1e7");
    await tab.shows("#plot-top", "highest sample 1057");
    await tab.paste("glider");
    await tab.goTo(8);
    await tab.shows("#plot-top", "peak 5");
    await tab.act("undo");
    await tab.shows("#plot-top", "highest sample 1057");

    await tab.act("compare");
    await page.click('[data-pane="1"] button');
    await tab.settle();
    await tab.shows("#plot-first", "0");
    await tab.shows("#plot-top", "highest sample 1057");
  },
);

scenario(
  "in a comparison a card opens in its own rule, and panes stop level",
  async (tab, page) => {
    await tab.act("compare");
    await tab.shows(".pane:nth-child(2).active code", "B36/S23");
    await tab.panel("library");
    await page.fill("#search", "r-pento");
    await page.click("#library .card:visible");
    await tab.shows(".active code", "B3/S23");

    await page.click('[data-pane="1"] .caption');
    await tab.type("#rule", "B23/S1");
    await page.fill("#jump input", "1e12");
    await tab.press("Enter");
    await tab.shows(".cells", / at /);
    await page.click("[aria-label=Stop]");
    await tab.shows(".cells", /cells$/);
    await page.waitForSelector("[aria-label=Play]");
    await tab.shows("#generation", /^[1-9]/);
    assert.doesNotMatch(`${await tab.texts(".cells")}`, / at /);
  },
);

scenario("answers name their subject, and a link opens in Life", async (tab, page) => {
  await tab.paste("#N Pair\nbo$2bo$3o5b2o$8b2o!");
  await tab.shows("#identify .about", /Pair, generation 0/);
  await tab.act("select");
  await tab.drag([0, 0], [2, 2]);
  await tab.shows("#identify .results", "");

  await tab.panel("sweep");
  await page.fill("[name=min_rule]", "B3/S23");
  await page.fill("[name=max_rule]", "B36/S23");
  await page.click("#sweep .primary");
  await tab.shows("#sweep .results:not(.outdated) .about", /^3 × 3 selection from Pair/);
  await tab.act("deselect");
  await page.waitForSelector("#sweep .outdated");

  await tab.type("#rule", "maze");
  await tab.visit(`${server.url}#pattern=xq4_153`);
  await tab.shows("#identify h3", /spaceship/);
  assert.equal(await page.inputValue("#rule"), "B3/S23");
});
