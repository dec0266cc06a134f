// The tab's bench on the server. Commands and frames reach it one at a time, in order.

import { Refusal, call, readArea } from "./api.js";
import { camera } from "./canvas/camera.js";
import { activePane, announce, state, update } from "./state.js";
import { toast } from "./toast.js";

const GONE = 410;
/** A frame that has run for this many milliseconds gives way to the user. */
const PATIENCE = 60;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {{ controller: AbortController, began: number } | null} */
let running = null;
/** @type {number | null} */
let revision = null;
/** @type {() => Promise<void>} */
let refill = async () => {};

/** Says how to fill a bench that the server has made anew. @param {typeof refill} action */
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

/**
 * Does the job after all earlier ones. If the server has lost the bench, it is refilled first.
 * @template T @param {() => Promise<T>} job @returns {Promise<T>}
 */
export function inTurn(job) {
  const result = queue.then(job).catch(async (error) => {
    if (!(error instanceof Refusal && error.status === GONE)) throw error;
    await call("attach");
    await refill();
    revision = null;
    return job();
  });
  queue = result.catch(() => {});
  return result;
}

/** @param {unknown} run @param {AbortSignal} [signal] @returns {Promise<string | null>} */
async function fetchFrame(run, signal) {
  const view = camera.view();
  const request = { ...view, corner: [view.corner.x, view.corner.y], run, revision };
  const { head, bytes } = await call({ frame: request }, { signal });
  const area = view.width * view.height;
  /** @type {Pane[]} */
  const panes = head.panes.map((/** @type {any} */ pane, /** @type {number} */ index) => ({
    generation: BigInt(pane.generation),
    population: BigInt(pane.population),
    bounds: readArea(pane.bounds),
    trace: pane.trace,
    pixels: bytes.subarray(index * area, (index + 1) * area),
  }));
  const setup = head.setup ?? state.setup;
  revision = setup.revision;
  update({ frame: { view, panes }, setup, active: Math.min(state.active, panes.length - 1) });
  return head.failure;
}

/** Shows the bench as it is. @param {() => void} [onTurn] Called just before the view is read. */
export function refresh(onTurn) {
  return inTurn(() => {
    onTurn?.();
    return fetchFrame(null);
  });
}

/**
 * Runs toward the target for a while, and shows what was reached. Gives what stopped it for good.
 * @param {() => { target: bigint, milliseconds: number, traced: boolean } | null} plan
 */
export function advance(plan) {
  return inTurn(async () => {
    const controller = new AbortController();
    running = { controller, began: performance.now() };
    const failure = await fetchFrame(plan(), controller.signal)
      .finally(() => (running = null))
      .catch((error) => (controller.signal.aborted ? fetchFrame(null) : Promise.reject(error)));
    if (state.follows && camera.keepInSight(activePane().bounds)) await fetchFrame(null);
    return failure;
  });
}

/**
 * Changes the bench, and shows the result.
 * @param {unknown} request A function is asked for the request when its turn comes.
 * @param {{ pane?: number, bytes?: BlobPart, then?: (outcome: Outcome) => void }} [options]
 *   `then` is called before any later command or frame is sent.
 */
export function command(request, { pane = state.active, bytes, then } = {}) {
  hurry();
  return inTurn(async () => {
    const current = typeof request === "function" ? request() : request;
    if (!current) return;
    /** @type {Outcome} */
    const outcome = (await call({ command: current }, { pane, bytes })).head;
    outcome.notes.forEach(toast);
    await fetchFrame(null);
    then?.(outcome);
  });
}

/**
 * Replaces the pattern. This can be undone.
 * @param {Source} source
 * @param {{ bytes?: BlobPart, rule?: string | null, rules?: string[] }} [options]
 */
export function open(source, { bytes, rule, rules } = {}) {
  const then = () => {
    update({ selection: null, cursor: null, target: null });
    announce("opened");
  };
  return command({ open: { source, rule, rules } }, { bytes, then });
}

/**
 * The active pane's pattern as a file.
 * @param {{ format: string, start?: boolean, area?: Area | null, maxBytes?: number }} request
 * @returns {Promise<{ text: string, losses: string[] }>}
 */
export async function exportPattern(request) {
  hurry();
  await inTurn(async () => {});
  const { head, bytes } = await call({ export: request }, { pane: state.active });
  return { text: new TextDecoder().decode(bytes), losses: head.losses };
}
