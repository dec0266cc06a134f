// From the server's pixels, which are states or densities, to colours on a canvas.

import { state } from "../state.js";

/** @type {WeakMap<string[], Uint32Array>} */
const tables = new WeakMap();

/** Dead cells are clear. @param {string[]} colours Each is `#rrggbb`. */
function tableOf(colours) {
  const known = tables.get(colours);
  if (known) return known;
  const bytes = new Uint8Array(4 * 256);
  colours.slice(1).forEach((colour, index) => {
    const rgb = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    bytes.set([...rgb, 255], 4 * (index + 1));
  });
  const table = new Uint32Array(bytes.buffer);
  tables.set(colours, table);
  return table;
}

/** @type {ImageData | null} */
let scratch = null;

/**
 * Makes the canvas this picture, at one pixel each.
 * @param {HTMLCanvasElement} canvas
 * @param {{ width: number, height: number, pixels: ArrayLike<number> }} picture
 * @param {Themed<string[]> | null} colours Those of the states, or null for densities.
 */
export function putPicture(canvas, { width, height, pixels }, colours) {
  const table = tableOf(colours?.[state.theme] ?? state.library.colours[state.theme].densities);
  if (scratch?.width !== width || scratch.height !== height) scratch = new ImageData(width, height);
  const words = new Uint32Array(scratch.data.buffer);
  for (let index = 0; index < words.length; index++) words[index] = table[pixels[index]];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(scratch, 0, 0);
}
