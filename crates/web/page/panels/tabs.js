// The tabs of the side panel.

import { find, findAll } from "../dom.js";

const tabs = findAll("[role=tab]");

/** @param {string} id That of a tab's panel. */
export function showTab(id) {
  for (const tab of tabs) {
    const panel = find(`#${tab.getAttribute("aria-controls")}`);
    panel.hidden = panel.id !== id;
    [tab.ariaSelected, tab.tabIndex] = [`${!panel.hidden}`, panel.hidden ? -1 : 0];
  }
}

export function startTabs() {
  tabs.forEach((tab, index) => {
    tab.onclick = () => showTab(tab.getAttribute("aria-controls") ?? "");
    tab.onkeydown = ({ key }) => {
      const offset = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = offset ? tabs.at((index + offset) % tabs.length) : null;
      next?.focus();
      next?.click();
    };
  });
  showTab("identify");
}
