// The keys. The help dialog in index.html lists them.

import { perform } from "./actions.js";
import { camera } from "./canvas/camera.js";
import { Stroke, areaBetween, moveSelection } from "./canvas/editing.js";
import { find, isTyping } from "./dom.js";
import { state, update } from "./state.js";
import { report } from "./toast.js";

/** @type {Record<string, string>} */
const KEYS = {
  " ": "play",
  n: "step",
  b: "back",
  0: "reset",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  g: "go-to",
  d: "draw",
  e: "erase",
  s: "select",
  h: "pan",
  i: "zoom-in",
  o: "zoom-out",
  f: "fit",
  F: "follow",
  t: "rotate",
  T: "rotate-back",
  x: "flip-x",
  y: "flip-y",
  r: "edit-rule",
  p: "next-pane",
  c: "identify",
  "?": "help",
  Delete: "delete",
  Backspace: "delete",
  Escape: "escape",
};

/** With Ctrl or Command. @type {Record<string, string>} */
const CHORDS = {
  z: "undo",
  Z: "redo",
  y: "redo",
  a: "select-all",
  c: "copy",
  x: "cut",
  o: "open",
  s: "save",
};

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The corner of a selection that Shift and the arrows are stretching. @type {Cell | null} */
let anchor = null;

/** @param {[number, number]} direction @param {boolean} isShifted */
async function pressArrow([right, down], isShifted) {
  const { cursor, selection } = state;
  const [dx, dy] = [BigInt(right), BigInt(down)];
  if (cursor && (isShifted || !selection)) {
    const moved = { x: cursor.x + dx, y: cursor.y + dy };
    anchor = isShifted ? (selection && anchor) || cursor : null;
    update({ cursor: moved, selection: anchor && areaBetween(anchor, moved) });
    if (!camera.shows(areaBetween(moved, moved))) camera.centreOn(areaBetween(moved, moved));
  } else if (selection) {
    anchor = null;
    await moveSelection(() => (isShifted ? { x: 8n * dx, y: 8n * dy } : { x: dx, y: dy }), false);
  } else {
    const distance = isShifted ? 320 : 64;
    camera.pan(-right * distance, -down * distance);
  }
}

/** The first Enter shows the cursor, and each later one flips its cell. */
function pressEnter() {
  if (state.cursor) new Stroke(state.cursor, false).end();
  else update({ cursor: camera.centre() });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target, shiftKey } = event;
  if (isTyping(event) || event.altKey) return;
  const isOnCanvas = target === document.body || target === find("#panes");
  if (event.ctrlKey || event.metaKey) {
    const action = CHORDS[shiftKey ? key.toUpperCase() : key.toLowerCase()];
    if (!action || (action === "copy" && getSelection()?.toString())) return;
    perform(action);
  } else if (key in ARROWS && isOnCanvas) {
    pressArrow(ARROWS[key], shiftKey).catch(report);
  } else if (key === "Enter" && isOnCanvas) {
    pressEnter();
  } else if (key in KEYS && (key !== " " || isOnCanvas || target === find("#speed"))) {
    perform(KEYS[key]);
  } else {
    return;
  }
  event.preventDefault();
}

export function startKeyboard() {
  addEventListener("keydown", onKey);
}
