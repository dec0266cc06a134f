// Plays a 1024x1024 soup, and prints as JSON how many generations a second reach the canvas.

import { launch } from "./browser.js";
import { Tab, serve } from "./support.js";

const SECONDS = 4;

const [browser, server] = await Promise.all([launch(), serve()]);
for (const [width, height, rule, zoomKeys] of [
  [1280, 800, "B3/S23", ""],
  [1920, 1280, "B3/S23", ""],
  [1920, 1280, "B2/S/3", ""],
  [1920, 1280, "B2/S34H", "iiii"],
]) {
  const viewport = { width, height };
  const tab = await Tab.open(browser, server.url, { viewport });
  await tab.type("#rule", rule);
  await tab.panel("library");
  await tab.page.click('[data-soup="1024"]');
  await tab.shows("#name", /1024/);
  await tab.press(...zoomKeys, "+", " ");
  const frames = await tab.page.evaluate(async (seconds) => {
    const seen = new Set();
    for (const end = performance.now() + 1000 * seconds; performance.now() < end;) {
      await new Promise(requestAnimationFrame);
      seen.add(document.querySelector("#generation").textContent);
    }
    return seen.size - 1;
  }, SECONDS);
  const [zoom] = await tab.texts("#zoom");
  console.log(JSON.stringify({ ...viewport, rule, zoom, framesPerSecond: frames / SECONDS }));
  await tab.page.context().close();
}
await Promise.all([browser.close(), server.stop()]);
