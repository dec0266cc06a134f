// The browser and the server that the tests share.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { IS_FIREFOX, launch } from "./browser.js";
import { Tab, serve } from "./support.js";

export const [browser, server] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), server.stop()]));

export const PHONE = { viewport: { width: 380, height: 760 }, hasTouch: true, isMobile: true };

/** One tab serves most tests, since a new one costs as much as a test does. */
let shared = null;

/** Loads the page as if for the first time. */
async function sharedTab() {
  // Headless Firefox never gives a window the focus back once another has had it.
  if (!(await shared?.page.evaluate(() => document.hasFocus()))) {
    await shared?.page.context().close();
    shared = await Tab.open(browser, server.url);
    await shared.page.addInitScript(() => {
      if (window.name === "afresh") [sessionStorage, localStorage].forEach((it) => it.clear());
      window.name = "";
    });
    return shared;
  }
  await shared.page.evaluate(() => (window.name = "afresh"));
  return shared.visit();
}

/** A test in which no script may fail or look elsewhere. With options it has a profile of its own. */
export function scenario(name, steps, options) {
  const skip = IS_FIREFOX && options?.hasTouch && "Firefox's driver has no touch";
  test(name, { skip }, async (t) => {
    const tab = await (options ? Tab.open(browser, server.url, options) : sharedTab());
    if (options) t.after(() => tab.page.context().close());
    await steps(tab, tab.page);
    assert.deepEqual(tab.faults.splice(0), []);
  });
}
