// The keys. The help dialog in index.html lists them.

import { perform } from "./actions.js";
import { camera } from "./canvas/camera.js";
import { Stroke, areaBetween, moveSelection, selectBox, selectObject } from "./canvas/editing.js";
import { moveInsert, place } from "./canvas/insert.js";
import { find, isTyping } from "./dom.js";
import { choosePen } from "./panels/states.js";
import { selectionToCome } from "./session.js";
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
  ".": "advance",
  ",": "rewind",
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
  const [{ cursor, insert }, selection] = [state, selectionToCome()];
  const [dx, dy] = [BigInt(right), BigInt(down)];
  const by = isShifted ? { x: 8n * dx, y: 8n * dy } : { x: dx, y: dy };
  if (insert) {
    moveInsert({ x: insert.centre.x + by.x, y: insert.centre.y + by.y });
  } else if (cursor && (isShifted || !selection)) {
    const moved = { x: cursor.x + dx, y: cursor.y + dy };
    anchor = isShifted ? (anchor ?? cursor) : null;
    update({ cursor: moved });
    if (anchor) selectBox(areaBetween(anchor, moved));
    if (!camera.shows(areaBetween(moved, moved))) camera.centreOn(areaBetween(moved, moved));
  } else if (selection) {
    anchor = null;
    await moveSelection(() => by);
  } else {
    const distance = isShifted ? 320 : 64;
    camera.pan(-right * distance, -down * distance);
  }
}

/** Enter places an insert. Otherwise the first shows the cursor, and each later one uses the tool there. */
function pressEnter() {
  if (state.insert) place().catch(report);
  else if (!state.cursor) update({ cursor: camera.centre() });
  else if (state.tool === "select") selectObject(state.cursor).catch(report);
  else new Stroke(state.cursor, state.tool === "erase").end();
}

/** Whether Space presses it. @param {EventTarget | null} target */
const isPressable = (target) =>
  target instanceof Element && target.matches("button, summary, [type=checkbox]");

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target, shiftKey } = event;
  if (isTyping(event) || event.altKey) return;
  if (!(key in ARROWS) && key !== "Shift") anchor = null;
  const isOnCanvas = target === document.body || target === find("#panes");
  if (event.ctrlKey || event.metaKey) {
    const action = CHORDS[shiftKey ? key.toUpperCase() : key.toLowerCase()];
    if (!action || (action === "copy" && getSelection()?.toString())) return;
    perform(action);
  } else if (key in ARROWS && isOnCanvas) {
    pressArrow(ARROWS[key], shiftKey).catch(report);
  } else if (key === "Enter" && isOnCanvas) {
    pressEnter();
  } else if (key in KEYS && (key !== " " || !isPressable(target))) {
    perform(KEYS[key]);
  } else if (/^[1-9]$/.test(key)) {
    choosePen(Number(key));
  } else if (key.length > 1 || target !== find("#preset")) {
    // Any other letter is held back only from the presets, where it would change the rule.
    return;
  }
  event.preventDefault();
}

export function startKeyboard() {
  addEventListener("keydown", onKey);
}
