// The active pane's rule: as text, as a preset, and as births and survivals to switch.

import { command } from "../session.js";
import { buttonFor, find, findAs, make } from "../dom.js";
import { activeRule, state, watch } from "../state.js";
import { explain } from "../toast.js";
import { startToggles } from "./toggles.js";

/** What a new pane tries first. */
const RIVALS = ["HighLife", "Day & Night", "Maze", "Life"];

const field = findAs("#rule", HTMLInputElement);
const presets = findAs("#preset", HTMLSelectElement);
const ownTables = make("optgroup", { label: "Your rule tables" });

/** @param {Rule} rule */
export function presetOf({ text, unbounded }) {
  return state.library.presets.find(({ rule }) => rule === text || rule === unbounded);
}

/** The grid's suffix, with its colon. */
const gridOf = ({ text, unbounded } = activeRule()) => text.slice(unbounded.length);

/** @param {unknown} [error] */
function showProblem(error) {
  field.ariaInvalid = `${error !== undefined}`;
  find("#rule-problem").replaceChildren(...(error === undefined ? [] : explain(error)));
}

/** @param {unknown} request */
function change(request) {
  return command(request).then(() => show(), showProblem);
}

export async function addRule() {
  const { rules } = state.setup;
  const unused = state.library.presets.filter(({ rule }) =>
    rules.every((it) => it.unbounded !== rule),
  );
  const rival =
    RIVALS.map((name) => unused.find((it) => it.name === name)).find(Boolean) ?? unused[0];
  await command({ add_pane: rival.rule + gridOf() });
}

function show(keepsText = false) {
  const rule = activeRule();
  const preset = presetOf(rule);
  showProblem();
  if (!keepsText) field.value = rule.text;
  const { tables } = state.setup;
  ownTables.replaceChildren(...tables.map((name) => new Option(name)));
  ownTables.hidden = !tables.length;
  presets.value = preset?.rule ?? (tables.includes(rule.unbounded) ? rule.unbounded : "");
  presets.title = preset?.description ?? "";
  buttonFor("compare").disabled = state.setup.rules.length >= state.library.maxPanes;
}

export function startRule() {
  startToggles((toggle) => change({ toggle }));
  presets.append(...state.library.presets.map(({ name, rule }) => new Option(name, rule)));
  presets.append(ownTables);
  presets.onchange = () =>
    change({ set_rule: presets.value + (presets.value.includes(":") ? "" : gridOf()) });
  field.onchange = () => change({ set_rule: field.value });
  field.onkeydown = ({ key }) => {
    if (key === "Escape") show();
    if (key === "Escape" || key === "Enter") find("#panes").focus({ preventScroll: true });
  };
  // A change that arrives late must not overwrite what is being typed.
  watch(["setup", "active"], () => show(document.activeElement === field));
}
