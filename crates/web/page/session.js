// The tab's session on the server. Commands and frames reach it one at a time, in order.

import { Refusal, call, readArea, readPicture, readPixels } from "./api.js";
import { camera } from "./canvas/camera.js";
import { activePane, announce, state, update } from "./state.js";
import { toast } from "./toast.js";

const GONE = 410;
/** A frame that has run for this many milliseconds gives way to the user. */
const PATIENCE = 60;
/** The least time, in milliseconds, that a long step runs between pictures. */
export const SLICE = 150;
/** Milliseconds between population curves while it plays. */
const CURVE_INTERVAL = 120;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
/** @type {{ controller: AbortController, began: number } | null} */
let running = null;
/** @type {number | null} */
let revision = null;
let curvesDue = 0;
/** Whether the server has picked up the selection, and keeps it apart from what lies under it. */
let isSelectionHeld = false;
/** @type {{ selection: Area | null } | null} */
let wished = null;
/** @type {() => Promise<Run | null>} */
let refill = async () => null;

/** Says how to fill a session that the server has made anew, and how far to run it. @param {typeof refill} action */
export function onLoss(action) {
  refill = action;
}

/** Ends the frame under way, if it is a slow one. The panes keep what they have reached. */
export function hurry() {
  const frame = running;
  if (!frame) return;
  const wait = frame.began + PATIENCE - performance.now();
  setTimeout(() => running === frame && frame.controller.abort(), wait);
}

/** @param {unknown} error */
const isLoss = (error) => error instanceof Refusal && error.status === GONE;

/**
 * Does the job after all earlier ones. If the server has lost the session, it is refilled first.
 * @template T @param {() => Promise<T>} job @returns {Promise<T>}
 */
export function inTurn(job) {
  waiting++;
  const recover = async (/** @type {unknown} */ error) => {
    if (!isLoss(error)) throw error;
    await call("attach");
    revision = null;
    await fetchFrame(await refill());
    return job();
  };
  const result = queue
    .then(job)
    .catch(recover)
    .finally(() => waiting--);
  queue = result.catch(() => {});
  return result;
}

/**
 * Asks about what is on show once the earlier commands are done, and holds up no later one.
 * @param {() => unknown} request @param {Parameters<typeof call>[1]} [options]
 */
export async function ask(request, options) {
  hurry();
  await inTurn(async () => {});
  const send = () => call(request(), { pane: state.active, ...options });
  return send().catch((error) => (isLoss(error) ? refresh().then(send) : Promise.reject(error)));
}

/** @param {Run | null} run @param {AbortSignal} [stop] @returns {Promise<string | null>} */
async function fetchFrame(run, stop) {
  const view = camera.view();
  const curves = !run || !state.isPlaying || performance.now() > curvesDue;
  if (curves) curvesDue = performance.now() + CURVE_INTERVAL;
  const request = { ...view, corner: [view.corner.x, view.corner.y], run, revision, curves };
  const { head, bytes } = await call({ frame: { ...request, packs: true } }, { stop });
  const length = bytes.length / head.panes.length;
  /** @type {Pane[]} */
  const panes = head.panes.map((/** @type {any} */ pane, /** @type {number} */ index) => ({
    generation: BigInt(pane.generation),
    population: BigInt(pane.population),
    bounds: readArea(pane.bounds),
    pixels: readPixels(bytes.subarray(index * length, (index + 1) * length), head.planes),
  }));
  const setup = head.setup ?? state.setup;
  revision = setup.revision;
  const active = Math.min(state.active, panes.length - 1);
  update({ frame: { view, panes }, setup, active, curves: head.curves ?? state.curves });
  return head.failure;
}

/** Shows the session as it is. @param {() => void} [onTurn] Called just before the view is read. */
export function refresh(onTurn) {
  return inTurn(() => {
    onTurn?.();
    return fetchFrame(null);
  });
}

/**
 * Runs toward the target for a while, and shows what was reached. Gives what stopped it for good.
 * @param {() => Run | null} plan
 */
export function advance(plan) {
  return inTurn(async () => {
    const [run, controller] = [plan(), new AbortController()];
    // What was selected does not stay in its box.
    if (run) showSelection(null);
    running = { controller, began: performance.now() };
    const failure = await fetchFrame(run, controller.signal).finally(() => (running = null));
    if (state.follows && camera.keepInSight(activePane().bounds)) await fetchFrame(null);
    return failure;
  });
}

/** @param {Effect | null} effect */
function showSelection(effect) {
  const selection = readArea(effect?.selection ?? null);
  isSelectionHeld = selection !== null;
  update({ selection, selectedCells: readPicture(effect?.selectedCells ?? null) });
}

/**
 * Selects a box, or nothing. The former selection stays where it lies.
 * @param {Area | null | (() => Area | null)} box A function is asked again when its turn comes.
 */
export function select(box) {
  const current = () => (typeof box === "function" ? box() : box);
  const wish = (wished = { selection: current() });
  const show = () => {
    if (wished === wish) wished = null;
    update({ selection: current(), selectedCells: null });
  };
  if (!waiting && !isSelectionHeld) return show();
  hurry();
  const release = async () => {
    if (isSelectionHeld) await call({ command: "deselect" });
    isSelectionHeld = false;
    show();
  };
  inTurn(release).catch(show);
}

/** The selection that the next key applies to, which may still be waiting for its turn. */
export const selectionToCome = () => (wished ?? state).selection;

/**
 * Changes the session, and shows the result.
 * @param {unknown} request A function is asked for the request when its turn comes.
 * @param {{ pane?: number, bytes?: BlobPart, then?: (effect: Effect) => void }} [options]
 *   `then` is called before any later command or frame is sent.
 */
export function command(request, { pane, bytes, then } = {}) {
  hurry();
  return inTurn(async () => {
    const current = typeof request === "function" ? request() : request;
    if (!current) return;
    /** @type {Effect} */
    const effect = (await call({ command: current }, { pane: pane ?? state.active, bytes })).head;
    effect.notes.forEach(toast);
    // Going back restarts from an earlier moment, which is not worth a glimpse.
    const { target } = effect;
    await fetchFrame(target ? { target: BigInt(target), milliseconds: SLICE, traced: true } : null);
    update({ active: effect.active ?? state.active });
    showSelection(target ? null : effect);
    then?.(effect);
  });
}

/** Makes a pane the one that tools and panels apply to. @param {number} index */
export function choosePane(index) {
  if (index === state.active) return;
  select(null);
  inTurn(async () => update({ active: Math.min(index, state.frame.panes.length - 1) }));
}

/**
 * Replaces the pattern. This can be undone.
 * @param {Source} source
 * @param {{ bytes?: BlobPart, rule?: string | null, rules?: string[], afresh?: boolean,
 *   needsCells?: boolean }} [options]
 */
export function open(source, { bytes, ...options } = {}) {
  const then = () => {
    update({ insert: null, cursor: null, target: null });
    announce("opened");
  };
  return command({ open: { source, ...options } }, { bytes, then });
}

/**
 * The active pane's pattern as a file.
 * @param {{ format: string, start?: boolean, maxBytes?: number, generations?: string,
 *   isDark?: boolean }} request
 * @param {boolean} [prefersSelection]
 */
export async function exportPattern(request, prefersSelection = false) {
  /** @type {Area | null} */
  let area = null;
  const { head, bytes } = await ask(() => {
    area = prefersSelection ? state.selection : null;
    return { export: { ...request, area } };
  });
  const losses = /** @type {string[]} */ (head.losses);
  return { bytes, text: new TextDecoder().decode(bytes), losses, isSelection: area !== null };
}

/** Texts from which any session reads the panes' rules. A rule table's is its whole file. @returns {Promise<string[]>} */
export const exportRules = async () => (await ask(() => "rules")).head;
