// The panes: one canvas for each rule, and when they are painted.

import { command } from "../session.js";
import { find, findAs, instantiate, setText } from "../dom.js";
import { count, plural } from "../format.js";
import { presetOf } from "../panels/rule.js";
import { activePane, activeRule, announce, generation, on, state, watch } from "../state.js";
import { report } from "../toast.js";
import { camera } from "./camera.js";
import { paintPane } from "./paint.js";
import { Sprite } from "./sprite.js";

/** A finite grid up to this side is shown whole. */
const MAX_FITTED_GRID = 512;

const container = find("#panes");
/** @type {{ element: HTMLElement, canvas: HTMLCanvasElement, sprite: Sprite }[]} */
let panes = [];
let isPaintDue = false;

function paint() {
  isPaintDue = false;
  panes.forEach(({ element, canvas, sprite }, index) => {
    const pane = state.frame.panes[index];
    paintPane(canvas, sprite, index);
    const ahead = pane.generation > generation() ? ` at ${count(pane.generation)}` : "";
    setText(find(".cells", element), plural(pane.population, "cell") + ahead);
  });
}

function schedulePaint() {
  if (!isPaintDue) requestAnimationFrame(paint);
  isPaintDue = true;
}

function measure() {
  const { width, height } = panes[0].canvas.getBoundingClientRect();
  camera.resize(Math.max(width, 1), Math.max(height, 1));
}

/** @param {number} index */
function makePane(index) {
  const element = instantiate("#pane-template");
  element.dataset.pane = `${index}`;
  find("button", element).onclick = () => command("remove_pane", { pane: index }).catch(report);
  return {
    element,
    canvas: findAs("canvas", HTMLCanvasElement, element),
    sprite: new Sprite(),
  };
}

function arrange() {
  const { rules } = state.setup;
  if (rules.length !== panes.length) {
    panes = rules.map((_, index) => makePane(index));
    container.replaceChildren(...panes.map(({ element }) => element));
    container.dataset.count = `${rules.length}`;
    measure();
    camera.keepInSight(activePane().bounds);
  }
  panes.forEach(({ element }, index) => {
    element.classList.toggle("active", index === state.active);
    setText(find("strong", element), presetOf(rules[index])?.name ?? "");
    setText(find("code", element), rules[index].text);
  });
}

/** @returns {Area | null} */
function smallGrid() {
  const { columns, rows } = activeRule();
  if (!columns || !rows) return null;
  const [width, height] = [columns[1] - columns[0], rows[1] - rows[0]];
  if (Math.max(width, height) > MAX_FITTED_GRID) return null;
  return {
    x: BigInt(columns[0]),
    y: BigInt(rows[0]),
    width: BigInt(width),
    height: BigInt(height),
  };
}

export function fit() {
  camera.fit(smallGrid() ?? activePane().bounds ?? { x: -16n, y: -16n, width: 32n, height: 32n });
}

export function startStage() {
  watch(["setup", "active"], arrange);
  on(["frame", "theme", "camera", "active", "selection", "cursor", "ink"], schedulePaint);
  on(["selectedCells", "insert", "forecast"], schedulePaint);
  on(["opened"], fit);
  on(["jumped", "follows"], () => camera.keepInSight(activePane().bounds));
  on(["stepped"], () => state.follows && camera.keepInSight(activePane().bounds));
  on(["jumped", "returned"], () => {
    const { bounds } = activePane();
    if (bounds && camera.hasLost(bounds)) fit();
  });
  new ResizeObserver(measure).observe(container);

  const gridOf = () => `${activeRule().columns}${activeRule().rows}`;
  const shapesOf = () => `${state.setup.rules.map(({ shape }) => shape)}`;
  let [grid, shapes] = [gridOf(), shapesOf()];
  on(["setup"], () => {
    if (grid !== gridOf()) fit();
    else if (shapes !== shapesOf()) announce("camera");
    [grid, shapes] = [gridOf(), shapesOf()];
  });
}
