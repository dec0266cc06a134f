// Paints one pane. The latest frame is placed by the camera as it is now, so panning never waits.

import { state } from "../state.js";
import { camera } from "./camera.js";
import { LATTICES, isOdd } from "./lattice.js";
import { Sprite, isShaped, mix, pictureOf } from "./sprite.js";

/** From this many pixels a cell, lines are drawn between cells. */
const GRID_FROM = 7;
/** It shows on a rule's own background as on either theme's. */
const LINE_COLOUR = "#7888a0";

/** @typedef {CanvasRenderingContext2D} Context */

/** What lies over the active pane. */
const overlays = { forecast: new Sprite(), selection: new Sprite(), insert: new Sprite() };
/** For each theme, colours that show every state in its accent. @type {Record<string, string[]>} */
const accents = {};

/** @param {number} pixels */
const toDevice = (pixels) => Math.round(pixels * devicePixelRatio);

/** The part of an area that is in view, or just beyond. @param {Area} area @returns {Area} */
function nearby(area) {
  const { corner, width, height, shrink } = camera.view();
  /** @param {bigint} from @param {bigint} length @param {bigint} start @param {number} pixels */
  const clip = (from, length, start, pixels) => {
    const [low, high] = [-4, pixels + 4].map((it) => start + (BigInt(it) << BigInt(shrink)));
    const [a, b] = [from, from + length].map((it) => (it < low ? low : it > high ? high : it));
    return [a, b - a];
  };
  const [x, across] = clip(area.x, area.width, corner.x, width);
  const [y, down] = clip(area.y, area.height, corner.y, height);
  return { x, y, width: across, height: down };
}

/** What there is of the rule's grid. @param {Rule} rule */
function gridOf({ columns, rows }) {
  const beyond = 1n << 20000n;
  /** @param {[number, number] | null} ends */
  const span = (ends) =>
    ends ? [BigInt(ends[0]), BigInt(ends[1] - ends[0])] : [-beyond, 2n * beyond];
  const [[x, width], [y, height]] = [span(columns), span(rows)];
  return nearby({ x, y, width, height });
}

/** @param {Spot[]} spots */
function polygon(spots) {
  const path = new Path2D();
  for (const { x, y } of spots) path.lineTo(toDevice(x), toDevice(y));
  path.closePath();
  return path;
}

/** @param {Cell} cell @param {Shape} shape */
function outlineOf(cell, shape) {
  const [{ x, y }, { scale }] = [camera.middleOf(cell, shape), camera];
  const corners = LATTICES[shape].outline(isOdd(cell));
  return polygon(corners.map(([dx, dy]) => ({ x: x + dx * scale, y: y + dy * scale })));
}

/** @param {Picture} picture */
function placementOf({ corner, shape, shrink }) {
  const [{ x, y }, ratio] = [camera.spotOf(corner, shape), devicePixelRatio];
  return { x: x * ratio, y: y * ratio, size: camera.scale * 2 ** shrink * ratio };
}

/** @param {Context} context @param {Area} grid */
function paintLines(context, grid) {
  const [from, , to] = camera.cornersOf(grid, "square");
  const [left, top, right, bottom] = [from.x, from.y, to.x, to.y].map(toDevice);
  const size = toDevice(camera.scale);
  for (let x = left; x < right; x += size) context.fillRect(x, top, 1, bottom - top);
  for (let y = top; y < bottom; y += size) context.fillRect(left, y, right - left, 1);
}

/** @param {Context} context @param {Path2D} path @param {number} tint */
function highlight(context, path, tint) {
  context.globalAlpha = tint;
  context.fill(path);
  context.globalAlpha = 1;
  context.stroke(path);
}

/** The forecast, the selection, the insert and the cursor. @param {Context} context @param {Shape} shape */
function paintOverlays(context, shape) {
  const { accent } = state.library.colours[state.theme];
  const { forecast, selection, selectedCells, insert, cursor } = state;
  const tinted = (accents[state.theme] ??= Array(256).fill(accent));
  /** @param {Sprite} sprite @param {Picture} picture @param {number} alpha @param {string[]} [colours] */
  const lay = (sprite, picture, alpha, colours) => {
    context.globalAlpha = alpha;
    sprite.draw(context, picture, placementOf(picture), colours);
    context.globalAlpha = 1;
  };
  const frame = (/** @type {Area} */ area) => polygon(camera.cornersOf(nearby(area), shape));
  context.fillStyle = context.strokeStyle = accent;
  context.lineWidth = 2 * Math.round(devicePixelRatio);
  if (forecast?.picture) lay(overlays.forecast, forecast.picture, 0.3, tinted);
  if (selectedCells && !selectedCells.shrink) lay(overlays.selection, selectedCells, 0.7, tinted);
  if (selection) highlight(context, frame(selection), selectedCells ? 0 : 0.14);
  if (insert) {
    lay(overlays.insert, { ...insert.picture, corner: insert.area }, 0.7);
    context.setLineDash([4, 4].map(toDevice));
    highlight(context, frame(insert.area), 0.08);
    context.setLineDash([]);
  } else if (cursor) {
    highlight(context, outlineOf(cursor, shape), 0.3);
  }
}

/** @param {HTMLCanvasElement} canvas @param {Sprite} sprite @param {number} index */
export function paintPane(canvas, sprite, index) {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) return;
  const [width, height] = [toDevice(camera.width), toDevice(camera.height)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const rule = state.setup.rules[index];
  const { shape, colours } = rule;
  const shared = state.library.colours[state.theme];
  const picture = pictureOf(state.frame.view, state.frame.panes[index].pixels, rule);
  const [grid, at, hasLines] = [gridOf(rule), placementOf(picture), camera.scale >= GRID_FROM];
  const hasGaps = hasLines && isShaped(picture, at.size);
  const [dead] = picture.colours[state.theme];
  const ground = hasGaps ? mix(dead, LINE_COLOUR, 0.25) : dead;
  const isBounded = rule.columns || rule.rows;
  context.fillStyle = isBounded ? shared.surround : ground;
  context.fillRect(0, 0, width, height);
  context.fillStyle = ground;
  if (isBounded) context.fill(polygon(camera.cornersOf(grid, shape)));
  const outlined = hasGaps ? grid : undefined;
  if (isBounded || !sprite.cover(context, picture, at, ground, outlined)) {
    sprite.draw(context, picture, at, undefined, outlined);
  }

  const isActive = index === state.active;
  for (const cell of isActive ? state.ink : []) {
    context.fillStyle = colours[state.theme][cell.state];
    context.fill(outlineOf(cell, shape));
  }
  if (hasLines && shape === "square") {
    [context.fillStyle, context.globalAlpha] = [LINE_COLOUR, 0.24];
    paintLines(context, grid);
    context.globalAlpha = 1;
  }
  if (isActive) paintOverlays(context, shape);
}
