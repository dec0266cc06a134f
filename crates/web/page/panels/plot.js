// Each pane's population curve.

import { find, findAs, setText } from "../dom.js";
import { count } from "../format.js";
import { state, watch } from "../state.js";

/** The side of the plot's own coordinates. */
const SIDE = 1000n;

/** @param {bigint[][]} points @param {0 | 1} axis */
const most = (points, axis) => points.reduce((a, point) => (point[axis] > a ? point[axis] : a), 0n);

function draw() {
  const lines = state.curves.map(({ points }) => points.map((point) => point.map(BigInt)));
  const points = lines.flat();
  const [last, top] = [most(points, 0), most(points, 1)];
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
  const isExact = state.curves.every((curve) => curve.isExact);
  setText(find("#plot-top"), `${isExact ? "peak" : "highest sample"} ${count(top)}`);
  setText(find("#plot-first"), count(first));
  setText(find("#plot-last"), count(last));
}

export function startPlot() {
  watch(["curves"], draw);
}
