// The active pane's rule: as text, as a preset, and as births and survivals to switch.

import { command } from "../bench.js";
import { buttonFor, find, findAs, make } from "../dom.js";
import { activeRule, state, update, watch } from "../state.js";
import { explain } from "../toast.js";

/** What a new pane tries first. */
const RIVALS = ["HighLife", "Day & Night", "Maze", "Life"];

const field = findAs("#rule", HTMLInputElement);
const presets = findAs("#preset", HTMLSelectElement);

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
  const then = () => update({ active: state.setup.rules.length - 1 });
  await command({ add_pane: rival.rule + gridOf() }, { then });
}

/** @param {"birth" | "survival"} side */
function makeToggles(side) {
  const toggles = Array.from({ length: 9 }, (_, count) => {
    const ariaLabel = `${side === "birth" ? "B" : "S"}${count}`;
    const onclick = () => change({ toggle: { survival: side === "survival", count } });
    return make("button", { ariaLabel, onclick }, `${count}`);
  });
  find(`#${side}`).append(...toggles);
  return { side, toggles };
}

const rows = [makeToggles("birth"), makeToggles("survival")];

function show(keepsText = false) {
  const rule = activeRule();
  const preset = presetOf(rule);
  showProblem();
  if (!keepsText) field.value = rule.text;
  [presets.value, presets.title] = [preset?.rule ?? "", preset?.description ?? ""];
  find("#toggles").title = rule.counts
    ? ""
    : "This rule depends on more than a count of 8 neighbours";
  for (const { side, toggles } of rows) {
    toggles.forEach((toggle, count) => {
      toggle.disabled = !rule.counts || count > rule.counts.most;
      toggle.ariaPressed = `${(((rule.counts?.[side] ?? 0) >> count) & 1) === 1}`;
    });
  }
  buttonFor("compare").disabled = state.setup.rules.length >= state.library.maxPanes;
}

export function startRule() {
  presets.append(...state.library.presets.map(({ name, rule }) => new Option(name, rule)));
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
