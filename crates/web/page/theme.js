// Light or dark: as the system says, until the user chooses.

import { state, update } from "./state.js";

const system = matchMedia("(prefers-color-scheme: dark)");

function apply() {
  const { theme = system.matches ? "dark" : "light" } = document.documentElement.dataset;
  update({ theme: theme === "dark" ? "dark" : "light" });
}

export function toggleTheme() {
  const theme = state.theme === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = theme;
  apply();
  localStorage.setItem("theme", theme);
}

export function startTheme() {
  system.addEventListener("change", apply);
  try {
    const chosen = localStorage.getItem("theme");
    if (chosen) document.documentElement.dataset.theme = chosen;
  } catch {
    // Storage is turned off, so nothing was chosen.
  }
  apply();
}
