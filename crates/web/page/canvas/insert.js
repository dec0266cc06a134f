// A pattern that follows the pointer, and is turned and advanced before it is placed.

import { readPicture } from "../api.js";
import { pause } from "../player.js";
import { command, select } from "../session.js";
import { activeRule, on, state, update } from "../state.js";
import { camera } from "./camera.js";
import { snapped } from "./lattice.js";

/** Puts the picture's middle on a cell. @param {Picture} picture @param {Cell} centre */
function show(picture, centre) {
  const { corner, shrink } = picture;
  const [width, height] = [picture.width, picture.height].map((it) => BigInt(it) << BigInt(shrink));
  const by = snapped(activeRule(), {
    x: centre.x - width / 2n - corner.x,
    y: centre.y - height / 2n - corner.y,
  });
  const area = { x: corner.x + by.x, y: corner.y + by.y, width, height };
  update({ insert: { picture, centre, by, area } });
}

/** @param {Effect} effect */
function showChanged(effect) {
  const picture = readPicture(effect.insert);
  const centre = state.insert?.centre ?? state.cursor ?? state.hover ?? camera.centre();
  if (picture) show(picture, centre);
}

/** @param {Source} source @param {{ bytes?: BlobPart }} options */
export function take(source, { bytes }) {
  pause();
  select(null);
  return command({ take: source }, { bytes, then: showChanged });
}

/** @param {Cell} centre */
export function moveInsert(centre) {
  const { insert } = state;
  if (insert && (centre.x !== insert.centre.x || centre.y !== insert.centre.y)) {
    show(insert.picture, centre);
  }
}

/** @param {{ turn: Turn } | { step: number }} adjust */
export function adjustInsert(adjust) {
  return command(() => state.insert && { adjust }, { then: showChanged });
}

/** Makes it part of the pattern. @param {boolean} [keepsCopy] Whether to go on inserting. */
export function place(keepsCopy = false) {
  const centre = state.insert?.centre;
  const request = () => {
    // The pointer may have moved on while an earlier command was under way.
    if (centre) moveInsert(centre);
    const by = state.insert?.by;
    return by && { edit: { edit: { place: [by.x, by.y] }, continues: false } };
  };
  const then = () => (keepsCopy ? select(null) : update({ insert: null, tool: "select" }));
  return command(request, { then });
}

export function startInsert() {
  on(["setup", "active"], () => {
    if (state.insert && state.insert.picture.shape !== activeRule().shape) update({ insert: null });
  });
}
