// Makes the README's picture of the page: `node tests/web/screenshot.js`.

import { join } from "node:path";
import { ROOT, Workbench, launch, serve } from "./support.js";

const [browser, server] = await Promise.all([launch(), serve(["soup"])]);
const options = { viewport: { width: 1200, height: 720 }, colorScheme: "dark" };
const bench = await Workbench.open(browser, server.url, options);
for (const rule of ["maze", "brians-brain", "life-without-death"]) {
  await bench.act("compare");
  await bench.settle();
  await bench.type("#rule", rule);
}
await bench.type("#jump input", "100");
await bench.shows("#generation", "100");
// Fit the maze, and identify the soup in Life.
await bench.press("p", "p", "f", "p", "p", "p", "0", "c");
await bench.shows("#identify h3", /^It/);
await bench.type("#jump input", "100");
await bench.shows("#plot-last", "100");
await bench.page.mouse.move(0, 0);
await bench.page.screenshot({ path: join(ROOT, "docs/images/workbench.png") });
await Promise.all([browser.close(), server.stop()]);
