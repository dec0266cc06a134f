// The shapes of cells, and where each lies. Lengths are in units of the camera's scale.

/**
 * @typedef {object} Lattice
 * @property {number} across How far right the next column is.
 * @property {number} skew How far right the next row is.
 * @property {number} down How far down the next row is.
 * @property {number} reach How far a cell reaches above and below its middle.
 * @property {(below: number, isOdd: boolean, inset: number) => number} halfWidth
 *   At this far below its middle, for a cell whose x + y is odd or not, drawn in by `inset` all round.
 * @property {(isOdd: boolean) => [number, number][]} outline Its corners, from its middle.
 */

const ROOT_3 = Math.sqrt(3);
/** A hexagon's side, and half a triangle's. */
const SIDE = 1 / ROOT_3;

/** @param {boolean} oddPointUp @returns {Lattice} */
const triangles = (oddPointUp) => ({
  across: SIDE,
  skew: 0,
  down: 1,
  reach: 0.5,
  halfWidth(below, isOdd, inset) {
    const fromTip = 0.5 + (isOdd === oddPointUp ? below : -below);
    return fromTip > 1 - inset ? -1 : (fromTip - 2 * inset) * SIDE;
  },
  outline(isOdd) {
    const base = isOdd === oddPointUp ? 0.5 : -0.5;
    // prettier-ignore
    return [[0, -base], [SIDE, base], [-SIDE, base]];
  },
});

/** @type {Record<Shape, Lattice>} */
export const LATTICES = {
  square: {
    across: 1,
    skew: 0,
    down: 1,
    reach: 0.5,
    halfWidth: (below, _, inset) => (Math.abs(below) <= 0.5 - inset ? 0.5 - inset : -1),
    // prettier-ignore
    outline: () => [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
  },
  hexagon: {
    across: 1,
    skew: -0.5,
    down: ROOT_3 / 2,
    reach: SIDE,
    halfWidth: (below, _, inset) =>
      Math.min(0.5 - inset, (SIDE - Math.abs(below)) * ROOT_3 - 2 * inset),
    // prettier-ignore
    outline: () => [[0, -SIDE], [0.5, -SIDE / 2], [0.5, SIDE / 2], [0, SIDE], [-0.5, SIDE / 2], [-0.5, -SIDE / 2]],
  },
  triangle: triangles(true),
  invertedTriangle: triangles(false),
};

/** @param {Cell} cell */
export const isOdd = ({ x, y }) => ((x + y) & 1n) === 1n;

/**
 * The cell that holds a point, which is given in columns and rows from the corner of a cell near it.
 * @param {Lattice} lattice @param {Cell} near @param {Spot} point @returns {Cell}
 */
export function cellHolding({ across, skew, down, halfWidth }, near, point) {
  for (const dy of [0, -1, 1]) {
    for (const dx of [0, -1, 1]) {
      const cell = { x: near.x + BigInt(dx), y: near.y + BigInt(dy) };
      const [x, y] = [point.x - dx - 0.5, point.y - dy - 0.5];
      if (Math.abs(across * x + skew * y) <= halfWidth(down * y, isOdd(cell), 0)) return cell;
    }
  }
  return near;
}

/** @param {bigint} distance */
const evened = (distance) => distance + (distance % 2n);

/**
 * The nearest move, no shorter, that leaves triangles pointing as they did and blocks whole.
 * @param {Rule} rule @param {Cell} by @returns {Cell}
 */
export function snapped({ shape, hasBlocks }, by) {
  if (hasBlocks) return { x: evened(by.x), y: evened(by.y) };
  if (shape === "square" || shape === "hexagon" || !isOdd(by)) return by;
  if (by.x === 0n) return { x: 0n, y: evened(by.y) };
  return { x: by.x + (by.x < 0n ? -1n : 1n), y: by.y };
}
