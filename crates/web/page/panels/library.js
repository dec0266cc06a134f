// The built-in patterns, those from the command line, and random soups.

import { open } from "../session.js";
import { find, findAll, findAs } from "../dom.js";
import { activeRule, state } from "../state.js";
import { report } from "../toast.js";
import { makeGallery } from "./gallery.js";

export function startLibrary() {
  const { patterns } = state.library;
  const keepsRule = findAs("#keep-rule", HTMLInputElement);
  const gallery = makeGallery(patterns, () => (keepsRule.checked ? activeRule().text : null));
  find("#library").append(gallery);

  const search = findAs("#search", HTMLInputElement);
  search.oninput = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    findAll(".slot", gallery).forEach((element, index) => {
      const { title, note, detail, text } = patterns[index];
      const about = `${title} ${note} ${detail} ${text}`.toLowerCase();
      element.hidden = !words.every((word) => about.includes(word));
    });
  };
  for (const button of findAll("[data-soup]")) {
    button.onclick = () => open({ soup: Number(button.dataset.soup) }).catch(report);
  }
}
