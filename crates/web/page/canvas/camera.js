// The view that all panes share. Positions are bigints, so it is exact however far out it goes.

import { powerOfTwo } from "../format.js";
import { announce } from "../state.js";

/** The centre is kept in units of 2^-FINE cells. */
const FINE = 16;
const FINE_BITS = BigInt(FINE);
const [MIN_LEVEL, MAX_LEVEL] = [-960, 6];
/** Fitting stops at 24 pixels a cell. */
const MAX_FIT_LEVEL = Math.log2(24);
/** Pixels that a fit leaves free at each edge, for the bars that float there. */
const MARGIN = 56;

/** @param {Area} area */
const middle = ({ x, y, width, height }) => ({
  x: (2n * x + width) << (FINE_BITS - 1n),
  y: (2n * y + height) << (FINE_BITS - 1n),
});

class Camera {
  #centre = { x: 0n, y: 0n };
  /** The power of two of CSS pixels per cell, before it is rounded to whole pixels. */
  #level = 4;
  width = 1;
  height = 1;

  /** The power of two of cells along the side of a frame's pixel. */
  get shrink() {
    return Math.max(0, Math.round(-this.#level));
  }

  /** The CSS pixels along the side of a frame's pixel: a whole number of the device's. */
  get pixelSize() {
    const wanted = this.shrink ? 1 : Math.max(1, 2 ** this.#level);
    return Math.max(1, Math.round(wanted * devicePixelRatio)) / devicePixelRatio;
  }

  /** CSS pixels per cell. */
  get scale() {
    return this.pixelSize / 2 ** this.shrink;
  }

  label() {
    return this.shrink ? `1:${powerOfTwo(this.shrink)}` : `${Math.round(this.pixelSize)}:1`;
  }

  /** @param {number} pixels */
  #fine(pixels) {
    return BigInt(Math.round((pixels / this.scale) * 2 ** FINE));
  }

  /** @param {Spot} spot */
  #under({ x, y }) {
    return {
      x: this.#centre.x + this.#fine(x - this.width / 2),
      y: this.#centre.y + this.#fine(y - this.height / 2),
    };
  }

  /** @param {Spot} spot @returns {Cell} */
  cellAt(spot) {
    const { x, y } = this.#under(spot);
    return { x: x >> FINE_BITS, y: y >> FINE_BITS };
  }

  centre() {
    return this.cellAt({ x: this.width / 2, y: this.height / 2 });
  }

  /** Where a cell's top-left corner is. It may be infinitely far. @param {Cell} cell @returns {Spot} */
  spotOf({ x, y }) {
    const scale = this.scale / 2 ** FINE;
    return {
      x: Number((x << FINE_BITS) - this.#centre.x) * scale + this.width / 2,
      y: Number((y << FINE_BITS) - this.#centre.y) * scale + this.height / 2,
    };
  }

  /** The corners of an area. @param {Area} area */
  boxOf(area) {
    return [area, { x: area.x + area.width, y: area.y + area.height }].map((it) => this.spotOf(it));
  }

  /** The pixels that cover a pane. They are aligned, so that panning does not make them shimmer. @returns {View} */
  view() {
    const { shrink, pixelSize } = this;
    const [{ x, y }, bits] = [this.cellAt({ x: 0, y: 0 }), BigInt(shrink)];
    return {
      corner: { x: (x >> bits) << bits, y: (y >> bits) << bits },
      width: Math.ceil(this.width / pixelSize) + 1,
      height: Math.ceil(this.height / pixelSize) + 1,
      shrink,
    };
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    if (width === this.width && height === this.height) return;
    [this.width, this.height] = [width, height];
    announce("camera");
  }

  /** Drags the cells by this many pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.#centre = { x: this.#centre.x - this.#fine(dx), y: this.#centre.y - this.#fine(dy) };
    announce("camera");
  }

  /** Magnifies 2^levels times, keeping one spot still. @param {number} levels @param {Spot} [spot] */
  zoom(levels, spot = { x: this.width / 2, y: this.height / 2 }) {
    const before = this.#under(spot);
    this.#level = Math.max(MIN_LEVEL, Math.min(this.#level + levels, MAX_LEVEL));
    const after = this.#under(spot);
    this.#centre = {
      x: this.#centre.x + before.x - after.x,
      y: this.#centre.y + before.y - after.y,
    };
    announce("camera");
  }

  /** @param {Area} area */
  centreOn(area) {
    this.#centre = middle(area);
    announce("camera");
  }

  /** @param {Area} area @param {number} [maxLevel] */
  fit(area, maxLevel = MAX_FIT_LEVEL) {
    /** @param {number} pixels @param {bigint} cells */
    const room = (pixels, cells) => Math.max(pixels - 2 * MARGIN, pixels * 0.8) / Number(cells);
    const scale = Math.min(room(this.width, area.width), room(this.height, area.height));
    const level = scale < 1 ? Math.floor(Math.log2(scale)) : Math.log2(Math.floor(scale));
    this.#level = Math.max(MIN_LEVEL, Math.min(level, maxLevel));
    this.centreOn(area);
  }

  /** @param {Area} area */
  shows(area) {
    const [from, to] = this.boxOf(area);
    return from.x >= 0 && from.y >= 0 && to.x <= this.width && to.y <= this.height;
  }

  /** Moves, and zooms out, only if it must. Says whether it did. @param {Area | null} area */
  keepInSight(area) {
    if (!area || this.shows(area)) return false;
    this.fit(area, this.#level);
    return true;
  }
}

export const camera = new Camera();
