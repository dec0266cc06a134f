// The keyboard, the camera and small screens.

import assert from "node:assert/strict";
import { PHONE, scenario } from "./scenario.js";

scenario("dialogs and the presets give the keyboard back", async (tab, page) => {
  const plays = async () => {
    await tab.press(" ");
    await page.waitForSelector("[aria-label=Pause]");
    await tab.press(" ");
    await page.waitForSelector("[aria-label=Play]");
  };
  await tab.act("save");
  await tab.press("Escape");
  await page.waitForSelector("#panes:focus");
  const ring = (panes) => getComputedStyle(panes, "::after").borderTopWidth;
  // It is the thicker one if the browser takes the focus to have come from the keyboard.
  assert.match(await page.locator("#panes").evaluate(ring), /^[12]px$/);
  await plays();

  await page.focus("#preset");
  await plays();
  await tab.press("b", "s", "m", "r");
  await page.waitForSelector("#rule:focus");
  await tab.settle();
  assert.equal(await page.inputValue("#rule"), "B3/S23");
});

scenario(
  "keys in quick succession act in order, each on what the last one left",
  async (tab, page) => {
    await tab.paste("5o!");
    const burst = (...keys) =>
      page.evaluate(
        (keys) => keys.forEach((it) => dispatchEvent(new KeyboardEvent("keydown", it))),
        keys,
      );
    await burst({ key: "n" }, { key: "n" }, { key: "b" }, { key: "a", ctrlKey: true });
    await tab.settle();
    await tab.shows("#generation", "1");
    await tab.shows("#selection-size", "3 × 3");
    await burst({ key: "n" }, { key: " " });
    await tab.shows("#generation", /^\d\d/);
  },
);

scenario("a step back keeps the zoom, and a reset finds the pattern", async (tab) => {
  await tab.paste("r-pentomino");
  await tab.goTo(500);
  await tab.press("i", "i", "i");
  const [zoom] = await tab.texts("#zoom");
  await tab.press("b");
  await tab.shows("#generation", "499");
  await tab.settle();
  await tab.shows("#zoom", zoom);

  for (const pattern of ["glider", "gosper-gun"]) {
    await tab.paste(pattern);
    const [cell] = (await tab.cells()).split(" ");
    await tab.goTo("2^100");
    await tab.press("0");
    await tab.shows("#generation", "0");
    assert.equal(await tab.colourAt(cell.split(",")), "27,42,65");
  }
});

scenario(
  "every control has room on small screens, and a finger zooms and inserts",
  async (tab, page) => {
    await tab.type("#rule", "brians-brain");
    await tab.press("Control+a");
    for (const [width, height] of [
      [844, 340],
      [320, 568],
    ]) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => scrollTo(0, 0));
      await tab.settle();
      const hidden = await page
        .locator(":is(header, main, footer) :is(button, input):visible")
        .evaluateAll((controls) =>
          controls
            .filter((control) => {
              const { left, right, top, bottom } = control.getBoundingClientRect();
              const room = control.closest("header, main, footer").getBoundingClientRect();
              return left < 0 || right > room.right || top < room.top || bottom > room.bottom;
            })
            .map((control) => control.title || control.ariaLabel),
        );
      assert.deepEqual(hidden, []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }

    await tab.paste("block");
    await page.tap("[data-action=zoom-out]");
    await tab.shows("#zoom", "12:1");
    await tab.panel("library");
    await page.tap('[aria-label="Insert Glider"]');
    await tab.shows("#selection-size", "3 × 3");
    await page.waitForFunction(() => scrollY <= 48);
    await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
    const { x, y } = await tab.spot([-6, 1]);
    await page.touchscreen.tap(x, y);
    await page.tap("[data-action=place]");
    assert.equal(await tab.cells(), "-6,0 0,0 1,0 -5,1 0,1 1,1 -7,2 -6,2 -5,2");
  },
  PHONE,
);
