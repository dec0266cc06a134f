// From the server's pixels, which are states or densities, to coloured cells on a canvas.

import { make } from "../dom.js";
import { state } from "../state.js";
import { LATTICES, isOdd } from "./lattice.js";

/** From this many of the device's pixels a cell, hexagons and triangles have their own outlines. */
const SHAPED_FROM = 4;

/**
 * Where the picture's corner is and how large a pixel of it is, in the device's pixels.
 * @typedef {{ x: number, y: number, size: number }} Placement
 */

/** @type {WeakMap<string[], Uint32Array>} */
const tables = new WeakMap();

/** @param {string} colour `#rrggbb` */
const channelsOf = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {string} from @param {string} to @param {number} share */
export function mix(from, to, share) {
  const ends = channelsOf(to);
  const mixed = channelsOf(from).map((it, index) => Math.round(it + share * (ends[index] - it)));
  return `#${mixed.map((it) => it.toString(16).padStart(2, "0")).join("")}`;
}

/** Dead cells are clear. @param {string[]} colours Each is `#rrggbb`. */
function tableOf(colours) {
  const known = tables.get(colours);
  if (known) return known;
  const bytes = new Uint8Array(4 * 256);
  colours.forEach((colour, index) => {
    bytes.set([...channelsOf(colour), index ? 255 : 0], 4 * index);
  });
  const table = new Uint32Array(bytes.buffer);
  tables.set(colours, table);
  return table;
}

/** A colour's bits that make it opaque. */
const OPAQUE = new Uint32Array(new Uint8Array([0, 0, 0, 255]).buffer)[0];

/** @param {View} view @param {Uint8Array} pixels @param {Rule} rule @returns {Picture} */
export function pictureOf(view, pixels, { shape, colours, densities }) {
  return { ...view, pixels, shape, colours: view.shrink ? densities : colours };
}

/** @param {Picture} picture @param {number} size */
export const isShaped = ({ shape, shrink }, size) =>
  shape !== "square" && !shrink && size >= SHAPED_FROM;

/** Draws pictures through a canvas of its own, which it fills again only when it must. */
export class Sprite {
  #canvas = make("canvas", {});
  #image = new ImageData(1, 1);
  /** What the image shows. @type {unknown[]} */
  #source = [];

  /**
   * @param {CanvasRenderingContext2D} context @param {Picture} picture @param {Placement} at
   * @param {string[]} [colours]
   * @param {Area} [grid] Hexagons and triangles within it are all drawn, with gaps between them.
   */
  draw(context, picture, at, colours = picture.colours[state.theme], grid) {
    const [table, { pixels, shape }] = [tableOf(colours), picture];
    if (isShaped(picture, at.size)) {
      const { width, height } = context.canvas;
      const source = [pixels, table, at.x, at.y, at.size, width, height, grid === undefined];
      this.#fill(source, width, height, (words) =>
        trace(words.fill(0), width, picture, at, table, grid),
      );
      return context.drawImage(this.#canvas, 0, 0);
    }
    this.#fill([pixels, table], picture.width, picture.height, (words) =>
      colourIn(words, pixels, table),
    );
    const { across, skew, down } = LATTICES[shape];
    const [x, y] = [Math.round(at.x), Math.round(at.y)];
    context.setTransform(across * at.size, 0, skew * at.size, down * at.size, x, y);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#canvas, 0, 0);
    context.resetTransform();
  }

  /**
   * Draws the dead cells too, if the picture can be copied as it is. That spares the browser
   * blending every pixel of the pane. Says whether it could.
   * @param {CanvasRenderingContext2D} context @param {Picture} picture @param {Placement} at
   * @param {string} ground What shows between cells. @param {Area} [grid]
   */
  cover(context, picture, at, ground, grid) {
    const { pixels, width, height, shape, colours } = picture;
    const table = tableOf(colours[state.theme]);
    if (isShaped(picture, at.size)) {
      const { width, height } = context.canvas;
      const source = [pixels, table, at.x, at.y, at.size, width, height, ground];
      this.#compose(source, width, height, (words) =>
        trace(words.fill(tableOf([ground])[0] | OPAQUE), width, picture, at, table, grid),
      );
      context.putImageData(this.#image, 0, 0);
      return true;
    }
    if (shape !== "square" || at.size !== 1) return false;
    const opaque = table.map((colour) => colour | OPAQUE);
    this.#compose([pixels, table, ground], width, height, (it) => colourIn(it, pixels, opaque));
    context.putImageData(this.#image, Math.round(at.x), Math.round(at.y));
    return true;
  }

  /** @param {unknown[]} source @param {number} width @param {number} height @param {(words: Uint32Array) => void} paint */
  #fill(source, width, height, paint) {
    if (!this.#compose(source, width, height, paint)) return;
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
  }

  /** Paints the image, unless it is of this source already. Says whether it did. @param {unknown[]} source @param {number} width @param {number} height @param {(words: Uint32Array) => void} paint */
  #compose(source, width, height, paint) {
    const known = this.#source;
    if (source.length === known.length && source.every((it, at) => it === known[at])) return false;
    this.#source = source;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#canvas, { width, height });
    }
    paint(new Uint32Array(this.#image.data.buffer));
    return true;
  }
}

/** @param {Uint32Array} words @param {Uint8Array} pixels @param {Uint32Array} table */
function colourIn(words, pixels, table) {
  for (let index = 0; index < words.length; index++) words[index] = table[pixels[index]];
}

/**
 * Fills each cell one line of pixels at a time, which costs far less than a path for each.
 * @param {Uint32Array} words @param {number} stride @param {Picture} picture @param {Placement} at
 * @param {Uint32Array} table @param {Area} [grid]
 */
function trace(words, stride, { corner, width, height, pixels, shape }, at, table, grid) {
  const { across, skew, down, reach, halfWidth } = LATTICES[shape];
  const [size, step, lines] = [at.size, across * at.size, words.length / stride];
  const [left, top] = grid ? [Number(grid.x - corner.x), Number(grid.y - corner.y)] : [0, 0];
  const right = Math.min(width, grid ? left + Number(grid.width) : width);
  const bottom = Math.min(height, grid ? top + Number(grid.height) : height);
  const [inset, parity] = [grid ? 0.5 / size : 0, Number(isOdd(corner))];
  for (let row = Math.max(top, 0); row < bottom; row++) {
    const middle = at.y + down * size * (row + 0.5);
    const first = at.x + size * (across / 2 + skew * (row + 0.5));
    const from = Math.max(left, 0, Math.floor(-first / step) - 1);
    const to = Math.min(right, Math.ceil((stride - first) / step) + 2);
    const end = Math.min(lines, middle + reach * size);
    for (let line = Math.max(0, Math.floor(middle - reach * size)); line < end; line++) {
      const below = (line + 0.5 - middle) / size;
      const halves = [halfWidth(below, false, inset) * size, halfWidth(below, true, inset) * size];
      for (let column = from; column < to; column++) {
        const value = pixels[row * width + column];
        if (!value && !grid) continue;
        const [centre, half] = [first + column * step + 0.5, halves[(parity + row + column) & 1]];
        const colour = table[value] | OPAQUE;
        const last = line * stride + Math.min(Math.floor(centre + half), stride);
        let index = line * stride + Math.max(Math.floor(centre - half), 0);
        while (index < last) words[index++] = colour;
      }
    }
  }
}
