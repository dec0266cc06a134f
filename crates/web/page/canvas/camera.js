// The view that all panes share. Positions are bigints, so it is exact however far out it goes.

import { powerOfTwo } from "../format.js";
import { announce, state } from "../state.js";
import { LATTICES, cellHolding } from "./lattice.js";

/** The centre is kept in units of 2^-FINE cells. */
const FINE = 16;
const FINE_BITS = BigInt(FINE);
const [MIN_LEVEL, MAX_LEVEL] = [-960, 6];
/** Fitting stops at 24 pixels a cell. */
const MAX_FIT_LEVEL = Math.log2(24);
/** Pixels that a fit leaves free at each edge, for the bars that float there. */
const MARGIN = 56;
/** A pattern that takes fewer pixels than this in a shrunk view is as good as lost. */
const SPECK = 8;

/** @param {Area} area */
const middle = ({ x, y, width, height }) => ({
  x: (2n * x + width) << (FINE_BITS - 1n),
  y: (2n * y + height) << (FINE_BITS - 1n),
});

/** The shape of each pane's cells. @returns {Shape[]} */
const shapes = () => state.setup?.rules.map(({ shape }) => shape) ?? ["square"];
const activeShape = () => shapes()[state.active];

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
  #under({ x, y }, shape = activeShape()) {
    const { across, skew, down } = LATTICES[shape];
    const below = (y - this.height / 2) / down;
    return {
      x: this.#centre.x + this.#fine((x - this.width / 2 - skew * below) / across),
      y: this.#centre.y + this.#fine(below),
    };
  }

  /** @param {Spot} spot @returns {Cell} */
  cellAt(spot) {
    const { x, y } = this.#under(spot);
    const near = { x: x >> FINE_BITS, y: y >> FINE_BITS };
    const part = (/** @type {bigint} */ fine) => Number(BigInt.asUintN(FINE, fine)) / 2 ** FINE;
    return cellHolding(LATTICES[activeShape()], near, { x: part(x), y: part(y) });
  }

  centre() {
    return this.cellAt({ x: this.width / 2, y: this.height / 2 });
  }

  /** Where a cell's column and row begin. It may be infinitely far. @param {Cell} cell @returns {Spot} */
  spotOf(cell, shape = activeShape()) {
    const { across, skew, down } = LATTICES[shape];
    const scale = this.scale / 2 ** FINE;
    const x = Number((cell.x << FINE_BITS) - this.#centre.x) * scale;
    const y = Number((cell.y << FINE_BITS) - this.#centre.y) * scale;
    return { x: across * x + (skew && skew * y) + this.width / 2, y: down * y + this.height / 2 };
  }

  /** @param {Cell} cell @returns {Spot} */
  middleOf(cell, shape = activeShape()) {
    const [{ x, y }, { across, skew, down }] = [this.spotOf(cell, shape), LATTICES[shape]];
    return { x: x + ((across + skew) * this.scale) / 2, y: y + (down * this.scale) / 2 };
  }

  /** Clockwise from the top left. @param {Area} area */
  cornersOf({ x, y, width, height }, shape = activeShape()) {
    const [right, bottom] = [x + width, y + height];
    const corners = [
      { x, y },
      { x: right, y },
      { x: right, y: bottom },
      { x, y: bottom },
    ];
    return corners.map((corner) => this.spotOf(corner, shape));
  }

  /** The pixels that cover every pane. They are aligned, so that panning does not make them shimmer. @returns {View} */
  view() {
    const [{ shrink, width, height }, bits] = [this, FINE_BITS + BigInt(this.shrink)];
    const corners = shapes().flatMap((shape) =>
      [0, width].flatMap((x) => [0, height].map((y) => this.#under({ x, y }, shape))),
    );
    // Hexagons and triangles reach into the next column and row.
    const spare = shapes().every((shape) => shape === "square") ? 0n : 1n;
    const [[x, across], [y, down]] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const ends = corners.map((corner) => corner[axis] >> bits).sort((a, b) => (a < b ? -1 : 1));
      return [ends[0] - spare, ends[ends.length - 1] - ends[0] + 1n + 2n * spare];
    });
    const corner = { x: x << BigInt(shrink), y: y << BigInt(shrink) };
    return { corner, width: Number(across), height: Number(down), shrink };
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    if (width === this.width && height === this.height) return;
    [this.width, this.height] = [width, height];
    announce("camera");
  }

  /** Drags the cells by this many pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.#centre = this.#under({ x: this.width / 2 - dx, y: this.height / 2 - dy });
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
    const { across, skew, down } = LATTICES[activeShape()];
    const [columns, rows] = [Number(area.width), Number(area.height)];
    /** @param {number} pixels @param {number} cells */
    const room = (pixels, cells) => Math.max(pixels - 2 * MARGIN, pixels * 0.8) / cells;
    const wide = across * columns - (skew && skew * rows);
    const scale = Math.min(room(this.width, wide), room(this.height, down * rows));
    const level = scale < 1 ? Math.floor(Math.log2(scale)) : Math.log2(Math.floor(scale));
    this.#level = Math.max(MIN_LEVEL, Math.min(level, maxLevel));
    this.centreOn(area);
  }

  /** @param {Area} area */
  shows(area) {
    return this.cornersOf(area).every(
      ({ x, y }) => x >= 0 && y >= 0 && x <= this.width && y <= this.height,
    );
  }

  /** Whether none of the area is in view, or it has shrunk to a speck. @param {Area} area */
  hasLost(area) {
    const [{ y: top }, { x: right }, { y: bottom }, { x: left }] = this.cornersOf(area);
    const isInView = right > 0 && bottom > 0 && left < this.width && top < this.height;
    return !isInView || (this.shrink > 0 && Math.max(right - left, bottom - top) < SPECK);
  }

  /** Moves, and zooms out, only if it must. Says whether it did. @param {Area | null} area */
  keepInSight(area) {
    if (!area || this.shows(area)) return false;
    this.fit(area, this.#level);
    return true;
  }
}

export const camera = new Camera();
