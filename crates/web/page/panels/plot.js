// Each pane's population over the generations that have been shown.

import { find, findAs, setText } from "../dom.js";
import { count } from "../format.js";
import { on, state, watch } from "../state.js";

/** A longer line loses every other point. */
const MAX_POINTS = 1024;
/** Milliseconds between redraws. */
const INTERVAL = 120;
/** The side of the plot's own coordinates. */
const SIDE = 1000n;

/** Points of generation and population, by pane. @type {[bigint, bigint][][]} */
let lines = [];
let isDue = false;

/** @param {[bigint, bigint][]} line @param {bigint} generation @param {bigint} population */
function extend(line, generation, population) {
  while (line.length && line[line.length - 1][0] >= generation) line.pop();
  // Only the latest point may lie closer to the one before than an even spread allows.
  if (line.length > 2) {
    const [before, last] = line.slice(-2);
    if ((last[0] - before[0]) * BigInt(MAX_POINTS / 2) < generation - line[0][0]) line.pop();
  }
  line.push([generation, population]);
  if (line.length > MAX_POINTS) line.splice(0, Infinity, ...line.filter((_, i) => i % 2 === 0));
}

function draw() {
  isDue = false;
  const points = lines.flat();
  /** @param {0 | 1} axis */
  const most = (axis) => points.reduce((a, point) => (point[axis] > a ? point[axis] : a), 0n);
  const [last, top] = [most(0), most(1)];
  const first = points.reduce((a, [generation]) => (generation < a ? generation : a), last);
  const svg = findAs("#plot svg", SVGSVGElement);
  svg.querySelectorAll("polyline").forEach((polyline, index) => {
    const places = (lines[index] ?? []).map(([generation, population]) => [
      ((generation - first) * SIDE) / (last - first || 1n),
      SIDE - (population * SIDE) / (top || 1n),
    ]);
    polyline.setAttribute("points", places.join(" "));
  });
  find("#plot").classList.toggle("empty", first === last);
  setText(find("#plot-top"), `peak ${count(top)}`);
  setText(find("#plot-first"), count(first));
  setText(find("#plot-last"), count(last));
}

function record() {
  const { panes } = state.frame;
  // Which pane was closed is not known here, so then every line starts again.
  lines = panes.map((_, index) => (panes.length >= lines.length && lines[index]) || []);
  panes.forEach(({ generation, population, trace }, index) => {
    for (const point of trace) extend(lines[index], BigInt(point[0]), BigInt(point[1]));
    extend(lines[index], generation, population);
  });
  if (!isDue) setTimeout(draw, INTERVAL);
  isDue = true;
}

export function startPlot() {
  watch(["frame"], record);
  on(["opened"], () => {
    lines = [];
    record();
  });
}
