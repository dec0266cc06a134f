// What the pattern would become, while a selection or an insert is being moved about.

import { find, setText } from "../dom.js";
import { ask } from "../session.js";
import { activePane, activeRule, on, state, update } from "../state.js";
import { camera } from "./camera.js";
import { pictureOf } from "./sprite.js";

/** A larger pattern would keep a core busy to little purpose. */
const MAX_POPULATION = 20_000n;

/** @type {AbortController | null} */
let asking = null;
let isWanted = false;

async function askOnce() {
  const { signal } = (asking = new AbortController());
  const view = camera.view();
  const request = () => {
    const by = state.insert?.by;
    const corner = [view.corner.x, view.corner.y];
    return { forecast: { insert: by && [by.x, by.y], view: { ...view, corner } } };
  };
  // An insert that is off the grid has no future, and the user hears of it on placing it.
  const reply = await ask(request, { stop: signal }).catch(() => null);
  asking = null;
  if (!reply || signal.aborted) return;
  const picture = reply.bytes.length ? pictureOf(view, reply.bytes, activeRule()) : null;
  update({ forecast: { ...reply.head, picture } });
}

function withdraw() {
  isWanted = false;
  asking?.abort();
  update({ forecast: null });
}

/** Only the latest position matters, so one question at a time is asked. */
async function renew() {
  withdraw();
  isWanted = !state.isPlaying && activePane().population <= MAX_POPULATION;
  while (isWanted && !asking) {
    isWanted = false;
    await askOnce();
  }
}

export function startForecast() {
  on(["selection", "setup", "active", "target", "isPlaying"], withdraw);
  on(["insert"], () => (state.insert ? renew() : withdraw()));
  on(["arranged"], renew);
  on(["forecast"], () => {
    find("#forecast").hidden = !state.forecast;
    setText(find("#forecast strong"), state.forecast?.headline ?? "");
    setText(find("#forecast span"), state.forecast?.objects ?? "");
  });
}
