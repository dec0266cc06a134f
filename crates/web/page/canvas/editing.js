// Strokes and the selection, whether they come from a pointer or from the keyboard.

import { hold, pause } from "../player.js";
import { command, select } from "../session.js";
import { activePane, activeRule, announce, state, update } from "../state.js";
import { report } from "../toast.js";
import { adjustInsert } from "./insert.js";
import { snapped } from "./lattice.js";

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
      return { edit: { edit: { paint: { cells, state: this.#state } }, continues } };
    };
    command(request, { then: () => (this.#continues = true) })
      .catch(report)
      .finally(() => update({ ink: state.ink.filter((cell) => !ink.includes(cell)) }));
  }
}

/**
 * @param {(area: Area) => unknown} describe Gives the edit, or null.
 * @param {{ hasBegun: boolean }} [gesture] The edits of one gesture are undone together.
 */
function editSelection(describe, gesture = { hasBegun: false }) {
  const request = () => {
    const edit = state.selection && describe(state.selection);
    return edit && { edit: { edit, continues: gesture.hasBegun } };
  };
  // A refused edit leaves no step to undo, so only one that is done begins the gesture.
  const then = () => {
    gesture.hasBegun = true;
    if (state.selection) announce("arranged");
  };
  return command(request, { then });
}

/** @param {(area: Area) => Cell} distance From where it then is. @param {{ hasBegun: boolean }} [gesture] */
export function moveSelection(distance, gesture) {
  return editSelection((area) => {
    const { x, y } = snapped(activeRule(), distance(area));
    return x === 0n && y === 0n ? null : { move: { area, by: [x, y] } };
  }, gesture);
}

/** Turns the insert, or else the selection. @param {Turn} turn */
export const turn = (turn) =>
  state.insert ? adjustInsert({ turn }) : editSelection((area) => ({ turn: { area, turn } }));

/** Runs the insert, or else the selection, alone. @param {number} steps */
export const stepAlone = (steps) =>
  state.insert
    ? adjustInsert({ step: steps })
    : editSelection((area) => ({ step: { area, steps } }));

export const clearSelection = () => editSelection((area) => ({ clear: area }));
export const randomise = () => editSelection((area) => ({ randomise: area }));

/** A selection holds still, so this stops the clock. @param {Parameters<typeof select>[0]} box */
export function selectBox(box) {
  if (box) pause();
  select(box);
}

/** Selects the whole object that a cell belongs to, or nothing. @param {Cell} cell */
export function selectObject({ x, y }) {
  pause();
  return command({ select_object: [x, y] }, { then: () => state.selection && announce("picked") });
}

export function selectAll() {
  update({ tool: "select", insert: null });
  selectBox(() => activePane().bounds);
}
