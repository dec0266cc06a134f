// Everything that a button or a key can do, by name.

import { choosePane, command, open, select, selectionToCome } from "./session.js";
import { camera } from "./canvas/camera.js";
import * as editing from "./canvas/editing.js";
import { place } from "./canvas/insert.js";
import { fit } from "./canvas/stage.js";
import { find, findAll, findAs } from "./dom.js";
import { identify } from "./panels/inquiry.js";
import { addRule } from "./panels/rule.js";
import * as player from "./player.js";
import { announce, state, update } from "./state.js";
import { toggleTheme } from "./theme.js";
import { report } from "./toast.js";
import * as transfer from "./transfer.js";

/** @param {"undo" | "redo"} way */
function travel(way) {
  player.pause();
  return command(way, { then: () => announce("returned") });
}

function escape() {
  if (state.target !== null && !state.isPlaying) player.pause();
  else if (state.insert || selectionToCome()) letGo();
  else update({ cursor: null });
}

function letGo() {
  update({ insert: null });
  select(null);
}

/** @param {Tool} tool */
const useTool = (tool) => () => update({ tool, insert: null });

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

  draw: useTool("draw"),
  erase: useTool("erase"),
  select: useTool("select"),
  pan: useTool("pan"),
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  escape,

  "zoom-in": () => camera.zoom(1),
  "zoom-out": () => camera.zoom(-1),
  fit,
  follow: () => update({ follows: !state.follows }),

  "select-all": editing.selectAll,
  deselect: letGo,
  place: () => place(),
  advance: () => editing.stepAlone(1),
  rewind: () => editing.stepAlone(-1),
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
  "next-pane": () => choosePane((state.active + 1) % state.frame.panes.length),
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
  // A dialog hands the keyboard back to its button, where Space would open it again.
  for (const dialog of findAll("dialog")) {
    dialog.addEventListener("close", () => find("#panes").focus({ preventScroll: true }));
  }
  // After a click, Space should play and not press that button again.
  document.addEventListener("click", ({ target, detail }) => {
    const button = target instanceof Element && target.closest("button, summary, .check input");
    if (button && detail > 0 && button === document.activeElement && !button.closest("dialog")) {
      find("#panes").focus({ preventScroll: true });
    }
  });
}
