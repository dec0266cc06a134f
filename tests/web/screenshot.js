// Makes the README's picture of the page: `node tests/web/screenshot.js`.

import { join } from "node:path";
import { launch } from "./browser.js";
import { ROOT, Tab, serve } from "./support.js";

const [browser, server] = await Promise.all([launch(), serve(["glider"])]);
const options = { viewport: { width: 1200, height: 720 }, colorScheme: "dark" };
const tab = await Tab.open(browser, server.url, options);
await tab.panel("collide");
await tab.page.fill("[name=second]", "glider");
await tab.page.click("#collide .primary");
await tab.shows("#collide h3", /collisions/);

// One of the collisions is opened, and a glider of it is picked up and put back.
await tab.page.click('#collide .card[title^="4 beehive"]');
await tab.shows("#population", "10");
await tab.page.locator("#collide").evaluate((panel) => panel.scrollTo(0, 0));
await tab.page.evaluate(async () => (await import("/canvas/camera.js")).camera.zoom(-0.4));
const [x, y] = (await tab.cells()).split(" ")[0].split(",").map(Number);
await tab.act("select");
await tab.drag([x, y]);
await tab.drag([x, y], [x + 1, y], [x, y]);
await tab.shows("#forecast span", /4 beehive/);
await tab.settle();
await tab.page.screenshot({ path: join(ROOT, "docs/images/workbench.png") });
await Promise.all([browser.close(), server.stop()]);
