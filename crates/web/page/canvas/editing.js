// Strokes and the selection, whether they come from a pointer or from the keyboard.

import { readArea } from "../api.js";
import { command } from "../bench.js";
import { hold, pause } from "../player.js";
import { activePane, state, update } from "../state.js";
import { report } from "../toast.js";
import { camera } from "./camera.js";

/** The area with these two cells at opposite corners. @param {Cell} a @param {Cell} b @returns {Area} */
export function areaBetween(a, b) {
  const [x, right] = a.x < b.x ? [a.x, b.x] : [b.x, a.x];
  const [y, bottom] = a.y < b.y ? [a.y, b.y] : [b.y, a.y];
  return { x, y, width: right - x + 1n, height: bottom - y + 1n };
}

/** A cell's state in the latest frame, if that shows single cells. @param {Cell} cell */
function stateAt(cell) {
  const { corner, width, shrink } = state.frame.view;
  const [x, y] = [Number(cell.x - corner.x), Number(cell.y - corner.y)];
  const inked = state.ink.findLast((ink) => ink.x === cell.x && ink.y === cell.y);
  return inked?.state ?? (shrink || x < 0 || x >= width ? 0 : activePane().pixels[y * width + x]);
}

/** A line of cells that is shown at once, sent as the server keeps up, and undone as one. */
export class Stroke {
  /** @type {State["ink"]} */
  #unsent = [];
  #continues = false;
  #last;
  #state;

  /** One that begins on a cell of the pen's state erases. @param {Cell} cell @param {boolean} erases */
  constructor(cell, erases) {
    this.#state = erases || stateAt(cell) === state.pen ? 0 : state.pen;
    this.#last = cell;
    hold(true);
    this.#add([cell]);
  }

  /** @param {Cell} cell */
  extend(cell) {
    const from = this.#last;
    const [dx, dy] = [Number(cell.x - from.x), Number(cell.y - from.y)];
    const length = Math.max(Math.abs(dx), Math.abs(dy));
    // Zooming far out in the middle of a stroke must not make it endless.
    if (length === 0 || length > 1 << 13) return;
    /** @param {number} whole @param {number} index */
    const part = (whole, index) => BigInt(Math.round((whole * (index + 1)) / length));
    this.#add(
      Array.from({ length }, (_, i) => ({ x: from.x + part(dx, i), y: from.y + part(dy, i) })),
    );
    this.#last = cell;
  }

  end() {
    hold(false);
  }

  /** @param {Cell[]} cells */
  #add(cells) {
    const ink = cells.map((cell) => ({ ...cell, state: this.#state }));
    this.#unsent.push(...ink);
    update({ ink: [...state.ink, ...ink] });
    const request = () => {
      const cells = this.#unsent.splice(0).map(({ x, y }) => [x, y]);
      if (!cells.length) return null;
      const continues = this.#continues;
      this.#continues = true;
      return { edit: { edit: { paint: { cells, state: this.#state } }, continues } };
    };
    command(request)
      .catch(report)
      .finally(() => update({ ink: state.ink.filter((cell) => !ink.includes(cell)) }));
  }
}

/** @param {Outcome} outcome */
const select = ({ selection }) => update({ selection: readArea(selection) });

/** @param {(area: Area) => unknown} describe Gives the edit, or null. @param {boolean} [continues] */
function editSelection(describe, continues = false) {
  const request = () => {
    const edit = state.selection && describe(state.selection);
    return edit && { edit: { edit, continues } };
  };
  return command(request, { then: select });
}

/** @param {(area: Area) => Cell} distance From where it then is. @param {boolean} continues */
export function moveSelection(distance, continues) {
  return editSelection((area) => {
    const { x, y } = distance(area);
    return continues && x === 0n && y === 0n ? null : { move: { area, by: [x, y] } };
  }, continues);
}

/** @param {"clockwise" | "anticlockwise" | "flip_x" | "flip_y"} turn */
export const turn = (turn) => editSelection((area) => ({ turn: { area, turn } }));
export const clearSelection = () => editSelection((area) => ({ clear: area }));
export const randomise = () => editSelection((area) => ({ randomise: area }));
export const selectAll = () => update({ selection: activePane().bounds, tool: "select" });

/** Adds a pattern in the middle of the view, as a selection. @param {Source} source @param {{ bytes?: string }} options */
export async function insert(source, { bytes }) {
  pause();
  const { x, y } = state.cursor ?? camera.centre();
  await command({ insert: { source, centre: [x, y] } }, { bytes, then: select });
  update({ tool: "select" });
}
