// Paints one pane. The latest frame is placed by the camera as it is now, so panning never waits.

import { state } from "../state.js";
import { camera } from "./camera.js";

/** From this many pixels a cell, lines are drawn between cells. */
const GRID_FROM = 7;

/** @typedef {CanvasRenderingContext2D} Context */

/** @param {number} pixels */
const toDevice = (pixels) => Math.round(pixels * devicePixelRatio);

/** An area in the device's pixels, cut off a little beyond the pane. @param {Area} area */
function rectOf(area) {
  /** @param {number} value @param {number} side */
  const near = (value, side) => toDevice(Math.max(-8, Math.min(value, side + 8)));
  const [from, to] = camera.boxOf(area);
  const [x, y] = [near(from.x, camera.width), near(from.y, camera.height)];
  const [width, height] = [near(to.x, camera.width) - x, near(to.y, camera.height) - y];
  return /** @type {const} */ ([x, y, Math.max(width, 1), Math.max(height, 1)]);
}

/** @param {Cell} cell */
const rectOfCell = ({ x, y }) => rectOf({ x, y, width: 1n, height: 1n });

/** What there is of the rule's grid. @param {Rule} rule */
function rectOfGrid({ columns, rows }) {
  const beyond = 1n << 20000n;
  /** @param {[number, number] | null} ends */
  const span = (ends) =>
    ends ? [BigInt(ends[0]), BigInt(ends[1] - ends[0])] : [-beyond, 2n * beyond];
  const [[x, width], [y, height]] = [span(columns), span(rows)];
  return rectOf({ x, y, width, height });
}

/** @param {Context} context @param {HTMLCanvasElement} bitmap */
function paintCells(context, bitmap) {
  const { corner, shrink } = state.frame.view;
  const { x, y } = camera.spotOf(corner);
  const size = camera.scale * 2 ** shrink * devicePixelRatio;
  context.imageSmoothingEnabled = false;
  context.drawImage(bitmap, toDevice(x), toDevice(y), bitmap.width * size, bitmap.height * size);
}

/** @param {Context} context @param {ReturnType<typeof rectOf>} within */
function paintLines(context, [left, top, width, height]) {
  const first = camera.spotOf(camera.cellAt({ x: 0, y: 0 }));
  const size = toDevice(camera.scale);
  for (let x = toDevice(first.x); x < left + width; x += size) {
    if (x >= left) context.fillRect(x, top, 1, height);
  }
  for (let y = toDevice(first.y); y < top + height; y += size) {
    if (y >= top) context.fillRect(left, y, width, 1);
  }
}

/** @param {Context} context @param {ReturnType<typeof rectOf>} rect @param {number} tint */
function highlight(context, rect, tint) {
  context.globalAlpha = tint;
  context.fillRect(...rect);
  context.globalAlpha = 1;
  context.strokeRect(...rect);
}

/** @param {HTMLCanvasElement} canvas @param {HTMLCanvasElement} bitmap @param {number} index */
export function paintPane(canvas, bitmap, index) {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) return;
  const [width, height] = [toDevice(camera.width), toDevice(camera.height)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const rule = state.setup.rules[index];
  const [colours, shared] = [rule.colours[state.theme], state.library.colours[state.theme]];
  const grid = rectOfGrid(rule);
  if (rule.columns || rule.rows) {
    context.fillStyle = shared.surround;
    context.fillRect(0, 0, width, height);
  }
  context.fillStyle = colours[0];
  context.fillRect(...grid);
  paintCells(context, bitmap);

  const isActive = index === state.active;
  for (const cell of isActive ? state.ink : []) {
    context.fillStyle = colours[cell.state];
    context.fillRect(...rectOfCell(cell));
  }
  if (camera.scale >= GRID_FROM) {
    [context.fillStyle, context.globalAlpha] = [shared.grid, 0.6];
    paintLines(context, grid);
    context.globalAlpha = 1;
  }
  context.fillStyle = context.strokeStyle = shared.accent;
  context.lineWidth = 2 * Math.round(devicePixelRatio);
  if (isActive && state.selection) highlight(context, rectOf(state.selection), 0.14);
  if (isActive && state.cursor) highlight(context, rectOfCell(state.cursor), 0.3);
}
