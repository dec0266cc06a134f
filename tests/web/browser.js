// Starts Chromium, or with CA_BROWSER=firefox an ordinary Firefox. Neither calls home.

import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

export const IS_FIREFOX = process.env.CA_BROWSER === "firefox";

/** The options of a context whose pages may use the clipboard. Firefox has a preference for it. */
export const CLIPBOARD = IS_FIREFOX ? {} : { permissions: ["clipboard-read", "clipboard-write"] };

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const FIREFOX_PREFERENCES = {
  "dom.events.testing.asyncClipboard": true,
  // The server's address is a number, so no name need ever be looked up.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "extensions.systemAddon.update.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

const downloads = mkdtempSync(join(tmpdir(), "ca-downloads-"));
process.once("exit", () => rmSync(downloads, { recursive: true, force: true }));

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

export function launch() {
  if (!IS_FIREFOX) {
    return chromium.launch({ executablePath: onPath("chromium"), args: CHROMIUM_FLAGS });
  }
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: onPath("firefox-esr", "firefox"),
    downloadsPath: downloads,
    firefoxUserPrefs: FIREFOX_PREFERENCES,
    // Without this a released build ignores the preference for its settings server.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  });
}

/** The next file that the page downloads. */
export async function nextDownload(page) {
  if (!IS_FIREFOX) {
    const download = await page.waitForEvent("download");
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
  // Firefox saves the file, but its driver does not tell of it.
  for (let looks = 0; looks < 600; looks++) {
    await sleep(100);
    const [name, ...unfinished] = readdirSync(downloads);
    const path = join(downloads, name ?? "");
    if (!name || name.endsWith(".part") || unfinished.length || !statSync(path).size) continue;
    const bytes = readFileSync(path);
    rmSync(path);
    return { name, bytes };
  }
  throw new Error("nothing was downloaded");
}
