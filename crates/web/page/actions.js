// Everything that a button or a key can do, by name.

import { command, open } from "./bench.js";
import { camera } from "./canvas/camera.js";
import * as editing from "./canvas/editing.js";
import { fit } from "./canvas/stage.js";
import { find, findAll, findAs } from "./dom.js";
import { identify } from "./panels/inquiry.js";
import { addRule } from "./panels/rule.js";
import * as player from "./player.js";
import { state, update } from "./state.js";
import { toggleTheme } from "./theme.js";
import { report } from "./toast.js";
import * as transfer from "./transfer.js";

/** @param {"undo" | "redo"} way */
function travel(way) {
  player.pause();
  return command(way, { then: () => update({ selection: null }) });
}

function escape() {
  if (state.target !== null && !state.isPlaying) player.pause();
  else update(state.selection ? { selection: null } : { cursor: null });
}

async function startAfresh() {
  player.pause();
  await open("empty");
  update({ tool: "draw" });
}

/** @type {Record<string, () => unknown>} */
const actions = {
  play: player.togglePlay,
  step: player.step,
  back: player.stepBack,
  reset: player.reset,
  faster: () => player.setSpeed(state.speed + 1),
  slower: () => player.setSpeed(state.speed - 1),
  "go-to": () => findAs("#jump input", HTMLInputElement).select(),

  draw: () => update({ tool: "draw" }),
  erase: () => update({ tool: "erase" }),
  select: () => update({ tool: "select" }),
  pan: () => update({ tool: "pan" }),
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  escape,

  "zoom-in": () => camera.zoom(1),
  "zoom-out": () => camera.zoom(-1),
  fit,
  follow: () => update({ follows: !state.follows }),

  "select-all": editing.selectAll,
  deselect: () => update({ selection: null }),
  rotate: () => editing.turn("clockwise"),
  "rotate-back": () => editing.turn("anticlockwise"),
  "flip-x": () => editing.turn("flip_x"),
  "flip-y": () => editing.turn("flip_y"),
  randomise: editing.randomise,
  delete: editing.clearSelection,

  new: startAfresh,
  open: transfer.showOpenDialog,
  save: transfer.showSaveDialog,
  copy: () => transfer.copy(),
  cut: transfer.cut,
  link: transfer.copyLink,

  identify,
  compare: addRule,
  "next-pane": () => update({ active: (state.active + 1) % state.frame.panes.length }),
  "edit-rule": () => findAs("#rule", HTMLInputElement).select(),
  theme: toggleTheme,
  help: () => findAs("#help-dialog", HTMLDialogElement).showModal(),
  close: () => findAs("dialog[open]", HTMLDialogElement).close(),
};

/** @param {string} name */
export async function perform(name) {
  try {
    await actions[name]();
  } catch (error) {
    report(error);
  }
}

export function startActions() {
  for (const button of findAll("[data-action]")) {
    button.ariaLabel ??= button.title.replace(/ \(.*/, "") || null;
    button.onclick = () => perform(button.dataset.action ?? "");
  }
  // After a click, Space should play and not press that button again.
  document.addEventListener("click", ({ target, detail }) => {
    const button = target instanceof Element && target.closest("button");
    if (button && detail > 0 && button === document.activeElement && !button.closest("dialog")) {
      find("#panes").focus({ preventScroll: true });
    }
  });
}
