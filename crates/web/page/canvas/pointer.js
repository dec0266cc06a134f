// Mouse, pen and touch. One pointer uses the tool; two fingers pan and pinch.

import { find } from "../dom.js";
import { choosePane } from "../session.js";
import { activeRule, state, update } from "../state.js";
import { report, toast } from "../toast.js";
import { camera } from "./camera.js";
import { Stroke, areaBetween, moveSelection, selectBox, selectObject } from "./editing.js";
import { moveInsert, place } from "./insert.js";
import { snapped } from "./lattice.js";

/** @typedef {{ move: (spot: Spot) => void, end: () => void }} Gesture */

/** Pixels that a finger travels before it counts as dragging, so that a pinch leaves no dot. */
const SLOP = 8;
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

/** @type {Map<number, Spot>} */
const pointers = new Map();
/** @type {Gesture | null} */
let gesture = null;

/** @param {Spot} a @param {Spot} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Spot} from @returns {Gesture} */
function panning(from) {
  const move = (/** @type {Spot} */ to) => {
    camera.pan(to.x - from.x, to.y - from.y);
    from = to;
  };
  return { move, end() {} };
}

/** @returns {Gesture} */
function pinching() {
  const measure = () => {
    const [a, b] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.max(distance(a, b), 1) };
  };
  let from = measure();
  const move = () => {
    const to = measure();
    camera.pan(to.x - from.x, to.y - from.y);
    camera.zoom(Math.log2(to.span / from.span), to);
    from = to;
  };
  return { move, end() {} };
}

/** @param {Spot} from @param {boolean} erases @returns {Gesture} */
function drawing(from, erases) {
  if (camera.shrink) {
    const { move } = panning(from);
    let hasMoved = false;
    return {
      move(to) {
        hasMoved = true;
        move(to);
      },
      end: () => hasMoved || toast("zoom in to draw"),
    };
  }
  const stroke = new Stroke(camera.cellAt(from), erases);
  return { move: (to) => stroke.extend(camera.cellAt(to)), end: () => stroke.end() };
}

/** A drag selects a box, and a click an object. @param {Spot} from @returns {Gesture} */
function selecting(from) {
  const anchor = camera.cellAt(from);
  let isBox = false;
  // After a selection with Shift, a drag should move it and not draw over it.
  update({ tool: "select" });
  selectBox(null);
  return {
    move(to) {
      isBox ||= distance(from, to) > SLOP / 2;
      if (isBox) selectBox(areaBetween(anchor, camera.cellAt(to)));
    },
    end: () => isBox || selectObject(anchor).catch(report),
  };
}

/** @param {Spot} from @param {Area} start @returns {Gesture} */
function moving(from, start) {
  const [grip, drag] = [camera.cellAt(from), { hasBegun: false }];
  let now = grip;
  /** @param {Area} area */
  const remaining = (area) => {
    const by = snapped(activeRule(), { x: now.x - grip.x, y: now.y - grip.y });
    return { x: start.x + by.x - area.x, y: start.y + by.y - area.y };
  };
  const move = (/** @type {Spot} */ to) => {
    const cell = camera.cellAt(to);
    if (cell.x === now.x && cell.y === now.y) return;
    now = cell;
    moveSelection(remaining, drag).catch(report);
  };
  return { move, end() {} };
}

/** A finger hides what it points at, so it only moves the insert. @param {Spot} from @param {PointerEvent} event @returns {Gesture} */
function inserting(from, { pointerType, shiftKey }) {
  const move = (/** @type {Spot} */ to) => moveInsert(camera.cellAt(to));
  move(from);
  return { move, end: () => pointerType === "touch" || place(shiftKey).catch(report) };
}

/** The selection, if a drag from here would move it. @param {Spot} spot */
function grabbable(spot) {
  const [area, { x, y }] = [state.selection, camera.cellAt(spot)];
  if (state.tool !== "select" || !area) return null;
  const isInside =
    x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
  return isInside ? area : null;
}

/** @param {Spot} spot @param {PointerEvent} event @returns {Gesture} */
function usingTool(spot, event) {
  const [held, { button, shiftKey }] = [grabbable(spot), event];
  if (button === MIDDLE_BUTTON || button === RIGHT_BUTTON) return panning(spot);
  if (state.insert) return inserting(spot, event);
  if (state.tool === "pan") return panning(spot);
  if (held && !shiftKey) return moving(spot, held);
  if (state.tool === "select" || shiftKey) return selecting(spot);
  return drawing(spot, state.tool === "erase");
}

/** Begins once the finger has moved or lifted. @param {Spot} from @param {() => Gesture} begin @returns {Gesture} */
function delayed(from, begin) {
  /** @type {Gesture | null} */
  let begun = null;
  return {
    move(to) {
      if (begun || distance(from, to) > SLOP) (begun ??= begin()).move(to);
    },
    end: () => (begun ?? (pointers.size ? null : begin()))?.end(),
  };
}

export function startPointer() {
  const container = find("#panes");
  /** The canvas that the gesture began on. @type {Element | null} */
  let surface = null;
  /** @param {MouseEvent} event @param {Element} canvas @returns {Spot} */
  const spotOf = ({ clientX, clientY }, canvas) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  container.onpointerdown = (event) => {
    if (!(event.target instanceof Element) || event.target.closest("button")) return;
    container.focus({ preventScroll: true });
    const pane = Number(event.target.closest(".pane")?.getAttribute("data-pane") ?? state.active);
    const isChoosing = pane !== state.active;
    if (!pointers.size) choosePane(pane);
    if (!(event.target instanceof HTMLCanvasElement)) return;
    if (!pointers.size || !surface) surface = event.target;
    surface.setPointerCapture(event.pointerId);
    const spot = spotOf(event, surface);
    pointers.set(event.pointerId, spot);
    update({ cursor: null });
    gesture?.end();
    if (pointers.size > 1) gesture = pinching();
    else if (isChoosing) gesture = panning(spot);
    else if (event.pointerType === "touch") gesture = delayed(spot, () => usingTool(spot, event));
    else gesture = usingTool(spot, event);
  };
  container.onpointermove = (event) => {
    if (!(event.target instanceof HTMLCanvasElement)) return;
    const isDown = pointers.has(event.pointerId);
    const spot = spotOf(event, (isDown && surface) || event.target);
    if (isDown) {
      pointers.set(event.pointerId, spot);
      gesture?.move(spot);
    } else if (event.target.closest(".active")) {
      moveInsert(camera.cellAt(spot));
    }
    container.classList.toggle("over-selection", grabbable(spot) !== null);
    update({ hover: camera.cellAt(spot) });
  };
  const finish = () => {
    gesture?.end();
    gesture = null;
  };
  container.onpointerup = ({ pointerId }) => pointers.delete(pointerId) && finish();
  // It ends while it still counts as down, so a touch that the system takes over is no tap.
  container.onpointercancel = ({ pointerId }) => {
    if (pointers.has(pointerId)) finish();
    pointers.delete(pointerId);
  };
  container.onpointerleave = () => update({ hover: null });
  container.oncontextmenu = (event) => event.preventDefault();

  /** @param {WheelEvent} event A trackpad's pinch arrives as a wheel with Ctrl. */
  const onWheel = (event) => {
    if (!(event.target instanceof HTMLCanvasElement)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    const levels = Math.max(-1, Math.min(-pixels / (event.ctrlKey ? 70 : 240), 1));
    camera.zoom(levels, spotOf(event, event.target));
  };
  container.addEventListener("wheel", onWheel, { passive: false });
}
