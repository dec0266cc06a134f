// The browser's copy of the starting pattern and its rules, which outlasts the server.

import { Refusal, call } from "./api.js";
import { exportPattern, exportRules } from "./session.js";
import { generation, state, watch } from "./state.js";
import { toast } from "./toast.js";

const KEY = "draft-v1";
const MAX_BYTES = 2 << 20;
/** Milliseconds without a change before the draft is saved. */
const LULL = 150;
/** The most milliseconds spent on running a draft back to the generation on show. */
const REPLAY_TIME = 10_000;

/** The tab's own draft comes before the latest of any tab. */
const stores = () => [sessionStorage, localStorage];

async function save() {
  const request = { format: "rle", start: true, maxBytes: MAX_BYTES };
  const { text } = await exportPattern(request).catch((error) => {
    // The draft of an earlier pattern must not pass for one that is too large to have any.
    if (error instanceof Refusal && error.status) sessionStorage.removeItem(KEY);
    throw error;
  });
  const draft = JSON.stringify({ rle: text, rules: await exportRules() });
  for (const store of stores()) store.setItem(KEY, draft);
}

export function keepDrafts() {
  let timer = 0;
  watch(["setup"], () => {
    if (state.setup.revision === 0) return;
    clearTimeout(timer);
    // A pattern too large for a draft is still on the server after a reload.
    timer = setTimeout(() => save().catch(() => {}), LULL);
  });
}

/** Opens the draft, if there is one, and says whose it was. */
export async function restoreDraft(acceptsShared = true) {
  try {
    const store = acceptsShared ? stores().find((store) => store.getItem(KEY)) : sessionStorage;
    const { rle, rules } = JSON.parse(store?.getItem(KEY) ?? "");
    await call({ command: { open: { source: { bytes: "Untitled" }, rules } } }, { bytes: rle });
    return store === sessionStorage ? "own" : "shared";
  } catch {
    return "none";
  }
}

/** Refills a session that the server has lost, and says how far to run it. @returns {Promise<Run | null>} */
export async function recoverFromDraft() {
  if ((await restoreDraft(false)) === "none") {
    const message = "the server lost this tab's pattern, which has no draft";
    throw new Refusal(0, { message, help: "open it again" });
  }
  const { hasOneRuleThroughout } = state.setup;
  toast(
    `the server lost this tab, so this is its draft${hasOneRuleThroughout ? "" : ", from the start"}`,
  );
  return hasOneRuleThroughout
    ? { target: generation(), milliseconds: REPLAY_TIME, traced: true }
    : null;
}
