// Cards that open their pattern on a click, or insert it with Shift.

import { open } from "../bench.js";
import { putPicture } from "../canvas/bitmap.js";
import { insert } from "../canvas/editing.js";
import { find, findAll, make } from "../dom.js";
import { on } from "../state.js";
import { report } from "../toast.js";

/** The CSS pixels that a picture may take each way, and the most for one cell. */
const [ROOM, LARGEST_CELL] = [64, 9];

/** @type {WeakMap<Element, () => void>} */
const painters = new WeakMap();
on(["theme"], () => findAll(".card canvas").forEach((canvas) => painters.get(canvas)?.()));

/** @param {NonNullable<Card["picture"]>} picture */
function makeThumbnail(picture) {
  const canvas = make("canvas", {});
  const size = Math.min(Math.floor(ROOM / Math.max(picture.width, picture.height)), LARGEST_CELL);
  canvas.style.width = `${picture.width * size}px`;
  const paint = () => putPicture(canvas, picture, picture.colours);
  painters.set(canvas, paint);
  paint();
  return canvas;
}

/** @param {Card} card @param {(card: Card) => string | null} ruleFor */
function makeCard(card, ruleFor) {
  /** @param {MouseEvent} event */
  const onclick = ({ shiftKey }) => {
    const source = card.given === null ? { bytes: card.title } : { given: card.given };
    const options = { bytes: card.text, rule: ruleFor(card) };
    (shiftKey ? insert : open)(source, options).catch(report);
    find("#panes").scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  const title = `${card.title}\n${card.detail}`.trim();
  return make(
    "button",
    { className: "card", title, onclick, disabled: !card.text && card.given === null },
    make("span", { className: "picture" }, card.picture ? makeThumbnail(card.picture) : ""),
    make("strong", {}, card.title),
    make("small", {}, card.note),
  );
}

/** @param {Card[]} cards @param {(card: Card) => string | null} [ruleFor] The rule to open one in. */
export function makeGallery(cards, ruleFor = (card) => card.rule) {
  return make("div", { className: "gallery" }, ...cards.map((card) => makeCard(card, ruleFor)));
}
