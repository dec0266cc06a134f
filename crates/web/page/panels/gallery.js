// Cards that open their pattern on a click, and insert it by their button or with Shift.

import { take } from "../canvas/insert.js";
import { LATTICES } from "../canvas/lattice.js";
import { Sprite } from "../canvas/sprite.js";
import { readPicture } from "../api.js";
import { find, findAll, instantiate, make } from "../dom.js";
import { open } from "../session.js";
import { on, state } from "../state.js";
import { report } from "../toast.js";

/** The CSS pixels that a picture may take each way, and the most for one cell. */
const [ROOM, LARGEST_CELL] = [64, 9];

const sprite = new Sprite();
/** @type {WeakMap<Element, () => void>} */
const painters = new WeakMap();
on(["theme"], () => findAll(".card canvas").forEach((canvas) => painters.get(canvas)?.()));

/** @param {Picture} picture */
function makeThumbnail(picture) {
  const { across, skew, down } = LATTICES[picture.shape];
  // Hexagons and triangles reach beyond their column and row.
  const spare = picture.shape === "square" ? 0 : 0.6;
  const wide = across * picture.width - skew * picture.height + spare;
  const high = down * picture.height + spare;
  const cell = Math.min(Math.max(1, Math.floor(ROOM / Math.max(wide, high))), LARGEST_CELL);
  const size = cell * Math.ceil(devicePixelRatio);
  const canvas = make("canvas", { width: Math.ceil(wide * size), height: Math.ceil(high * size) });
  canvas.style.width = `${wide * cell}px`;
  const at = { x: (spare / 2 - skew * picture.height) * size, y: (spare / 2) * size, size };
  const paint = () => {
    const context = canvas.getContext("2d");
    context?.reset();
    if (context) sprite.draw(context, picture, at);
    canvas.parentElement?.style.setProperty("background", picture.colours[state.theme][0]);
  };
  painters.set(canvas, paint);
  const frame = make("span", { className: "picture" }, canvas);
  paint();
  return frame;
}

/** @param {Card} card @param {(card: Card) => string | null} ruleFor */
function makeCard(card, ruleFor) {
  /** @param {boolean} inserts */
  const use = (inserts) => {
    const source = card.given === null ? { bytes: card.title } : { given: card.given };
    (inserts ? take : open)(source, { bytes: card.text, rule: ruleFor(card) }).catch(report);
    find("#panes").scrollIntoView({ block: "nearest", behavior: "smooth" });
    if (inserts) find("#panes").focus({ preventScroll: true });
  };
  const [picture, disabled] = [readPicture(card.picture), !card.text && card.given === null];
  const opener = make(
    "button",
    { className: "card", title: `${card.title}\n${card.detail}`.trim(), disabled },
    picture ? makeThumbnail(picture) : make("span", { className: "picture" }),
    make("strong", {}, card.title),
    make("small", {}, card.note),
  );
  opener.onclick = ({ shiftKey }) => use(shiftKey);
  const inserter = instantiate("#insert-template");
  [inserter.ariaLabel, inserter.hidden] = [`Insert ${card.title}`, disabled];
  inserter.onclick = () => use(true);
  return make("div", { className: "slot" }, opener, inserter);
}

/** @param {Card[]} cards @param {(card: Card) => string | null} [ruleFor] The rule to open one in. */
export function makeGallery(cards, ruleFor = (card) => card.rule) {
  return make("div", { className: "gallery" }, ...cards.map((card) => makeCard(card, ruleFor)));
}
