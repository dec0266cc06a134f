// The browser's copy of the starting pattern and its rules, which outlasts the server.

import { call } from "./api.js";
import { exportPattern } from "./bench.js";
import { state, watch } from "./state.js";

const KEY = "draft-v1";
const MAX_BYTES = 2 << 20;
/** Milliseconds without a change before the draft is saved. */
const LULL = 150;

/** The tab's own draft comes before the latest of any tab. */
const stores = () => [sessionStorage, localStorage];

async function save() {
  const { text } = await exportPattern({ format: "rle", start: true, maxBytes: MAX_BYTES });
  const draft = JSON.stringify({ rle: text, rules: state.setup.rules.map((rule) => rule.text) });
  for (const store of stores()) store.setItem(KEY, draft);
}

export function keepDrafts() {
  let timer = 0;
  watch(["setup"], () => {
    if (state.setup.revision === 0) return;
    clearTimeout(timer);
    // A pattern too large for a draft is still on the server's bench after a reload.
    timer = setTimeout(() => save().catch(() => {}), LULL);
  });
}

/** Puts the draft on the bench, if there is one, and says whose it was. */
export async function restoreDraft() {
  try {
    const store = stores().find((store) => store.getItem(KEY));
    const { rle, rules } = JSON.parse(store?.getItem(KEY) ?? "");
    await call({ command: { open: { source: { bytes: "Untitled" }, rules } } }, { bytes: rle });
    return store === sessionStorage ? "own" : "shared";
  } catch {
    return "none";
  }
}
