// Plays a 1024x1024 soup, and prints as JSON how many generations a second reach the canvas.

import { Workbench, launch, serve } from "./support.js";

const SECONDS = 4;

const [browser, server] = await Promise.all([launch(), serve()]);
for (const viewport of [
  { width: 1280, height: 800 },
  { width: 1920, height: 1280 },
]) {
  const bench = await Workbench.open(browser, server.url, { viewport });
  await bench.tab("library");
  await bench.page.click('[data-soup="1024"]');
  await bench.shows("#name", /1024/);
  await bench.press("+", " ");
  const frames = await bench.page.evaluate(async (seconds) => {
    const seen = new Set();
    for (const end = performance.now() + 1000 * seconds; performance.now() < end;) {
      await new Promise(requestAnimationFrame);
      seen.add(document.querySelector("#generation").textContent);
    }
    return seen.size - 1;
  }, SECONDS);
  const [zoom] = await bench.texts("#zoom");
  console.log(JSON.stringify({ ...viewport, zoom, framesPerSecond: frames / SECONDS }));
  await bench.page.context().close();
}
await Promise.all([browser.close(), server.stop()]);
