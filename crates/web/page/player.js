// The clock: playing, stepping and jumping.

import { SLICE, advance, command, hurry, refresh } from "./session.js";
import { announce, generation, on, state, update } from "./state.js";
import { report, toast } from "./toast.js";

/** Up to 2^6 generations a second each has its own frame. From there, steps lengthen. */
export const FULL_FRAME_RATE = 6;
const MAX_SPEED = FULL_FRAME_RATE + 128;

let isLooping = false;
let isRefreshing = false;
let isHeld = false;
/** Whether the target is a jump's, and not that of one step. */
let isJump = false;
let began = 0;

export const stepPower = () => Math.max(0, state.speed - FULL_FRAME_RATE);
const stepSize = () => 1n << BigInt(stepPower());
const frameTime = () => 1000 / 2 ** Math.min(state.speed, FULL_FRAME_RATE);
/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {bigint} target @param {boolean} jumps */
function aim(target, jumps) {
  [isJump, began] = [jumps, performance.now()];
  update({ target });
}

function plan() {
  if (isHeld) return null;
  if (state.target === null && state.isPlaying) aim(generation() + stepSize(), false);
  if (state.target === null) return null;
  // Slices lengthen, so that an engine which loses work at each stop still gets through.
  const milliseconds = Math.round(Math.max(SLICE, (performance.now() - began) / 4));
  return { target: state.target, milliseconds, traced: isJump || stepPower() === 0 };
}

async function loop() {
  if (isLooping) return;
  isLooping = true;
  try {
    let due = performance.now();
    while (!isHeld && (state.isPlaying || state.target !== null)) {
      const failure = await advance(plan);
      if (failure) {
        pause();
        toast(`stopped at generation ${generation()}: ${failure}`);
      }
      if (state.target !== null && generation() < state.target) continue;
      update({ target: null });
      if (isJump) announce("jumped");
      isJump = false;
      due = Math.max(due + frameTime(), performance.now());
      while (state.isPlaying && (document.hidden || performance.now() < due - 1)) {
        await sleep(document.hidden ? 200 : Math.min(due - performance.now(), 30));
      }
    }
  } catch (error) {
    pause();
    report(error);
    return;
  } finally {
    isLooping = false;
  }
  if (!isHeld) await level().catch(report);
}

/** A run that was stopped leaves some panes ahead, and they go back to the slowest. */
async function level() {
  await refresh();
  const isUneven = () => state.frame.panes.some((pane) => pane.generation !== generation());
  await seek(() => (!state.isPlaying && state.target === null && isUneven() ? "+0" : null), false);
}

/** @param {() => string | null} goal Asked when its turn comes. @param {boolean} jumps */
function seek(goal, jumps) {
  const request = () => {
    const seek = goal();
    return seek !== null && { seek };
  };
  /** @param {Effect} effect */
  const then = ({ target }) => {
    // Most are there at once, and must leave nothing behind for the next key to stop.
    if (generation() >= BigInt(target ?? 0)) {
      update({ target: null });
      return announce(jumps ? "jumped" : "stepped");
    }
    aim(BigInt(target ?? 0), jumps);
    loop();
  };
  return command(request, { then });
}

export function pause() {
  isJump = false;
  update({ isPlaying: false, target: null });
  hurry();
}

export function togglePlay() {
  if (state.isPlaying || state.target !== null) return pause();
  update({ isPlaying: true });
  loop();
}

/** Steps that are asked for in quick succession add up. */
export function step() {
  if (state.isPlaying || isJump) pause();
  return seek(() => `${(state.target ?? generation()) + stepSize()}`, false);
}

/** @param {string} text A generation, or +N or -N. */
export function jump(text) {
  pause();
  return seek(() => text, true);
}

/** Like steps forward, those back add up. */
export function stepBack() {
  if (state.isPlaying || isJump) pause();
  return seek(() => {
    const [from, start] = [state.target ?? generation(), BigInt(state.setup.start)];
    // From the start itself the server says why there is no way back.
    const floor = from > start ? start : 0n;
    return `${from - stepSize() < floor ? floor : from - stepSize()}`;
  }, false);
}

export function reset() {
  pause();
  return command("reset", { then: () => announce("returned") });
}

/** @param {number} speed */
export function setSpeed(speed) {
  update({ speed: Math.max(0, Math.min(speed, MAX_SPEED)) });
  if (state.isPlaying) update({ target: null });
  hurry();
}

/** Stops the clock during a gesture, without pausing. @param {boolean} holds */
export function hold(holds) {
  isHeld = holds;
  if (state.isPlaying || state.target !== null) loop();
}

async function catchUp() {
  hurry();
  if (isRefreshing) return;
  isRefreshing = true;
  await new Promise(requestAnimationFrame);
  // Moves of the camera from here on are too late for this frame.
  await refresh(() => (isRefreshing = false)).catch(report);
}

export function startPlayer() {
  on(["camera"], catchUp);
}
