// The rule's states with their colours and names, one of which the pen draws.

import { find, findAll, findAs, make } from "../dom.js";
import { activeRule, state, update, watch } from "../state.js";

const field = findAs("#pen", HTMLInputElement);
const palette = find("#states");

const highest = () => activeRule().stateNames.length - 1;

/** @param {number} pen */
export function choosePen(pen) {
  if (pen >= 1 && pen <= highest()) update({ pen, tool: "draw" });
}

/** @param {string | null} name @param {number} number */
function makeSwatch(name, number) {
  const colour = make("i", {});
  colour.style.background = activeRule().colours[state.theme][number];
  const onclick = () => (number ? choosePen(number) : update({ tool: "erase" }));
  const label = `${number} ${name ?? ""}`.trim();
  return make("button", { onclick, title: `State ${label}` }, colour, make("span", {}, label));
}

function showPen() {
  const chosen = state.tool === "erase" ? 0 : state.pen;
  findAll("button", palette).forEach((it, number) => (it.ariaPressed = `${number === chosen}`));
  if (field.valueAsNumber !== state.pen) field.valueAsNumber = state.pen;
  field.style.borderBottomColor = activeRule().colours[state.theme][state.pen];
}

export function startStates() {
  let shown = "";
  watch(["setup", "active", "theme"], () => {
    const { stateNames, colours } = activeRule();
    const wanted = JSON.stringify([stateNames, colours[state.theme]]);
    if (shown === wanted) return;
    shown = wanted;
    palette.replaceChildren(...stateNames.map(makeSwatch));
    palette.hidden = field.hidden = highest() === 1;
    field.max = `${highest()}`;
    update({ pen: Math.min(state.pen, highest()) });
    showPen();
  });
  watch(["pen", "tool"], showPen);
  // A stroke can begin before the field loses the focus, so each keystroke counts.
  field.oninput = (event) => {
    // A digit that lands beside the old number, and makes no state with it, replaces it.
    if (field.validity.rangeOverflow && event instanceof InputEvent) field.value = event.data ?? "";
    if (field.validity.valid) choosePen(field.valueAsNumber);
  };
  field.onblur = showPen;
  field.onfocus = field.onclick = () => field.select();
  field.onkeydown = ({ key }) => {
    if (key === "Enter" || key === "Escape") find("#panes").focus({ preventScroll: true });
  };
}
