// Mouse, pen and touch. One pointer uses the tool; two fingers pan and pinch.

import { find } from "../dom.js";
import { hold } from "../player.js";
import { state, update } from "../state.js";
import { report, toast } from "../toast.js";
import { camera } from "./camera.js";
import { Stroke, areaBetween, moveSelection } from "./editing.js";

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

/** @param {Spot} from @returns {Gesture} */
function selecting(from) {
  const anchor = camera.cellAt(from);
  update({ selection: null });
  return { move: (to) => update({ selection: areaBetween(anchor, camera.cellAt(to)) }), end() {} };
}

/** @param {Spot} from @param {Area} start @returns {Gesture} */
function moving(from, start) {
  const grip = camera.cellAt(from);
  let [now, continues] = [grip, false];
  /** @param {Area} area */
  const remaining = (area) => ({
    x: start.x + now.x - grip.x - area.x,
    y: start.y + now.y - grip.y - area.y,
  });
  hold(true);
  const move = (/** @type {Spot} */ to) => {
    const cell = camera.cellAt(to);
    if (cell.x === now.x && cell.y === now.y) return;
    now = cell;
    moveSelection(remaining, continues).catch(report);
    continues = true;
  };
  return { move, end: () => hold(false) };
}

/** The selection, if a drag from here would move it. @param {Spot} spot */
function grabbable(spot) {
  if (state.tool !== "select" || !state.selection) return null;
  const [from, to] = camera.boxOf(state.selection);
  const isInside = spot.x >= from.x && spot.x < to.x && spot.y >= from.y && spot.y < to.y;
  return isInside ? state.selection : null;
}

/** @param {Spot} spot @param {PointerEvent} event @returns {Gesture} */
function usingTool(spot, { button, shiftKey }) {
  const held = grabbable(spot);
  if (state.tool === "pan" || button === MIDDLE_BUTTON || button === RIGHT_BUTTON)
    return panning(spot);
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
    if (!(event.target instanceof HTMLCanvasElement)) return;
    if (!pointers.size || !surface) surface = event.target;
    surface.setPointerCapture(event.pointerId);
    const spot = spotOf(event, surface);
    pointers.set(event.pointerId, spot);
    update({ cursor: null });
    gesture?.end();
    if (pointers.size > 1) gesture = pinching();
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
    }
    container.classList.toggle("over-selection", grabbable(spot) !== null);
    update({ hover: camera.cellAt(spot) });
  };
  container.onpointerup = container.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    gesture?.end();
    gesture = null;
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
