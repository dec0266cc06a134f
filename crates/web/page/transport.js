// The bars around the canvas: the title, the tools, the clock's controls and the figures.

import { camera } from "./canvas/camera.js";
import { buttonFor, find, findAll, findAs, setText } from "./dom.js";
import { count, powerOfTwo } from "./format.js";
import { jump, setSpeed, stepPower } from "./player.js";
import { activePane, generation, state, watch } from "./state.js";
import { report } from "./toast.js";

function startClock() {
  const [play, slider] = [buttonFor("play"), findAs("#speed", HTMLInputElement)];
  watch(["isPlaying", "target"], () => {
    const isBusy = state.isPlaying || state.target !== null;
    const label = state.isPlaying ? "Pause" : isBusy ? "Stop" : "Play";
    if (play.ariaLabel === label) return;
    [play.ariaLabel, play.title] = [label, `${label} (Space)`];
    findAs("use", SVGUseElement, play).setAttribute("href", `icons.svg#${label.toLowerCase()}`);
  });
  slider.oninput = () => setSpeed(slider.valueAsNumber);
  watch(["speed"], () => {
    const label = stepPower() ? `step ${powerOfTwo(stepPower())}` : `${2 ** state.speed} gen/s`;
    [slider.valueAsNumber, slider.ariaValueText] = [state.speed, label];
    setText(find("#speed-label"), label);
  });
  const target = findAs("#jump input", HTMLInputElement);
  find("#jump").onsubmit = (event) => {
    event.preventDefault();
    jump(target.value).then(() => target.blur(), report);
  };
}

function startFigures() {
  /** @param {string} selector @param {bigint} value */
  const show = (selector, value) => {
    const output = find(selector);
    setText(output, count(value));
    output.title = `${value}`;
  };
  watch(["frame", "active"], () => {
    show("#generation", generation());
    show("#population", activePane().population);
  });
  watch(["camera"], () => setText(find("#zoom"), camera.label()));
  watch(["hover", "cursor", "selection", "insert"], () => {
    const [cell, area] = [state.cursor ?? state.hover, state.insert?.area ?? state.selection];
    setText(find("#position"), cell ? `${count(cell.x)}, ${count(cell.y)}` : "");
    find("#selection-bar").hidden = !area;
    find("main").classList.toggle("inserting", state.insert !== null);
    if (area) setText(find("#selection-size"), `${count(area.width)} × ${count(area.height)}`);
    const subject = state.selection ? "selection" : "pattern";
    for (const word of findAll(".subject")) setText(word, subject);
    findAs("[name=second]", HTMLInputElement).placeholder = `the ${subject}`;
  });
}

function startTools() {
  watch(["tool"], () => {
    find("#panes").dataset.tool = state.tool;
    for (const button of findAll("#tools [aria-pressed]")) {
      button.ariaPressed = `${button.dataset.action === state.tool}`;
    }
  });
  watch(["follows"], () => (buttonFor("follow").ariaPressed = `${state.follows}`));
}

export function startTransport() {
  startClock();
  startFigures();
  startTools();
  watch(["setup"], () => {
    const { name, author, comments, canUndo, canRedo } = state.setup;
    document.title = `${name} · ca`;
    setText(find("#name"), name);
    setText(find("#author"), author ?? "");
    setText(find("#comments"), comments.trim());
    [buttonFor("undo").disabled, buttonFor("redo").disabled] = [!canUndo, !canRedo];
  });
}
