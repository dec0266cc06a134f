// Finds or fills the tab's session, and then starts each part of the page.

import { startActions } from "./actions.js";
import { attach, call } from "./api.js";
import { onLoss, open, refresh } from "./session.js";
import { startForecast } from "./canvas/forecast.js";
import { startInsert } from "./canvas/insert.js";
import { startPointer } from "./canvas/pointer.js";
import { startStage } from "./canvas/stage.js";
import { keepDrafts, recoverFromDraft, restoreDraft } from "./draft.js";
import { startKeyboard } from "./keyboard.js";
import { startInquiries } from "./panels/inquiry.js";
import { startLibrary } from "./panels/library.js";
import { startPlot } from "./panels/plot.js";
import { startRule } from "./panels/rule.js";
import { startStates } from "./panels/states.js";
import { startTabs } from "./panels/tabs.js";
import { startPlayer } from "./player.js";
import { announce, state, update } from "./state.js";
import { startTheme } from "./theme.js";
import { report } from "./toast.js";
import { followLink, startTransfer } from "./transfer.js";
import { startTransport } from "./transport.js";

/** A new tab shows what the command line asked for. @param {boolean} hasDraft Undo leads to it. */
async function openFirst(hasDraft) {
  const { patterns, rule } = state.library;
  if (patterns[0].given !== null) await open({ given: 0 }, { rules: [patterns[0].rule ?? ""] });
  else if (rule) await open({ soup: 16 }, { rule, rules: [rule] });
  else if (!hasDraft) await open({ bytes: "" }, { bytes: "gosper-gun" });
}

async function main() {
  startTheme();
  const [library, isNew] = await Promise.all([call("library"), attach()]);
  update({ library: library.head });
  const draft = isNew ? await restoreDraft() : "own";
  await refresh();
  onLoss(recoverFromDraft);

  startStage();
  startPlayer();
  startPointer();
  startInsert();
  startForecast();
  startKeyboard();
  startActions();
  startTransport();
  startTransfer();
  startTabs();
  startRule();
  startStates();
  startLibrary();
  startPlot();
  startInquiries();
  keepDrafts();

  announce("opened");
  if (draft !== "own") await openFirst(draft !== "none").catch(report);
  await followLink().catch(report);
  document.body.ariaBusy = "false";
}

main().catch(report);
