// Births and survivals to switch: by count, and for an isotropic rule by each arrangement.

import { find, make } from "../dom.js";
import { activeRule, state, watch } from "../state.js";

/** @typedef {(toggle: { survival: boolean, count: number, letter?: string | null }) => void} Switch */

const SIDES = /** @type {const} */ (["birth", "survival"]);

/** @param {boolean} survival @param {number} count */
const nameOf = (survival, count) => `${survival ? "S" : "B"}${count}`;

/** Whether a count holds, as `aria-pressed` says it, or null if it cannot be switched. @param {"birth" | "survival"} side @param {number} count */
function holds(side, count) {
  const { counts, transitions } = activeRule();
  if (counts) return count > counts.most ? null : `${((counts[side] >> count) & 1) === 1}`;
  const ofCount = transitions?.filter((_, index) => {
    const transition = state.library.transitions[index];
    return transition.count === count && transition.survival === (side === "survival");
  });
  if (!ofCount) return null;
  return ofCount.every(Boolean) ? "true" : ofCount.some(Boolean) ? "mixed" : "false";
}

/** @param {"birth" | "survival"} side @param {Switch} flip */
function startCounts(side, flip) {
  const survival = side === "survival";
  const buttons = Array.from({ length: 9 }, (_, count) => {
    const onclick = () => flip({ survival, count });
    return make("button", { ariaLabel: nameOf(survival, count), onclick }, `${count}`);
  });
  find(`#${side}`).append(...buttons);
  watch(["setup", "active"], () =>
    buttons.forEach((button, count) => {
      const pressed = holds(side, count);
      [button.disabled, button.ariaPressed] = [pressed === null, pressed ?? "false"];
    }),
  );
}

/** @param {Transition} transition @param {Switch} flip */
function makeNeighbourhood({ survival, count, letter, cells }, flip) {
  const name = nameOf(survival, count) + (letter ?? "");
  const dots = cells.map((isAlive) => make("i", { className: isAlive ? "alive" : "" }));
  const button = make(
    "button",
    { ariaLabel: `Neighbourhood ${name}`, title: name },
    make("span", {}, ...dots),
    name.slice(1),
  );
  button.onclick = () => flip({ survival, count, letter });
  find(`#${SIDES[Number(survival)]}-neighbourhoods`).append(button);
  return button;
}

/** @param {Switch} flip */
export function startToggles(flip) {
  for (const side of SIDES) startCounts(side, flip);
  const buttons = state.library.transitions.map((it) => makeNeighbourhood(it, flip));
  watch(["setup", "active"], () => {
    const { counts, transitions } = activeRule();
    find("#toggles").hidden = !counts && !transitions;
    find("#neighbourhoods").hidden = !transitions;
    buttons.forEach((button, index) => (button.ariaPressed = `${transitions?.[index] ?? false}`));
  });
}
