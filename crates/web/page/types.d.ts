// The shapes that the page's modules share. Only the type checker reads this file.

type Tool = "draw" | "erase" | "select" | "pan";
type Shape = "square" | "hexagon" | "triangle" | "invertedTriangle";
type Turn = "clockwise" | "anticlockwise" | "flip_x" | "flip_y";
type Themed<T> = { light: T; dark: T };
type Cell = { x: bigint; y: bigint };
type Area = Cell & { width: bigint; height: bigint };
type WireArea = Record<keyof Area, string>;
/** A position in a pane, in CSS pixels. */
type Spot = { x: number; y: number };
type Source = { bytes: string } | { given: number } | { soup: number } | "empty";

interface Rule {
  text: string;
  unbounded: string;
  /** Bit n stands for n neighbours. Null unless the rule is outer-totalistic. */
  counts: { birth: number; survival: number; most: number } | null;
  /** Whether each of the library's transitions holds. Null unless the rule is isotropic. */
  transitions: boolean[] | null;
  columns: [number, number] | null;
  rows: [number, number] | null;
  /** Whether it works on Margolus blocks. */
  hasBlocks: boolean;
  shape: Shape;
  colours: Themed<string[]>;
  /** A colour for each value of a shrunk pixel. */
  densities: Themed<string[]>;
  stateNames: (string | null)[];
}

/** One birth or survival of an isotropic rule. */
interface Transition {
  survival: boolean;
  count: number;
  letter: string | null;
  /** One of its arrangements, in reading order. */
  cells: boolean[];
}

/** What running does not change. */
interface Setup {
  revision: number;
  name: string;
  author: string | null;
  comments: string;
  /** The generation that a reset returns to. */
  start: string;
  /** Whether running from the start gives what each pane shows. */
  hasOneRuleThroughout: boolean;
  /** The names of the rule tables that the session has met. */
  tables: string[];
  canUndo: boolean;
  canRedo: boolean;
  rules: Rule[];
}

/** Pixels that are each 2^shrink cells a side. */
interface View {
  corner: Cell;
  width: number;
  height: number;
  shrink: number;
}

interface Pane {
  generation: bigint;
  population: bigint;
  bounds: Area | null;
  pixels: Uint8Array;
}

interface Frame {
  view: View;
  panes: Pane[];
}

/** Its pixels are states, or densities if it is shrunk. */
interface Picture extends View {
  pixels: Uint8Array;
  shape: Shape;
  colours: Themed<string[]>;
}

type WirePicture = Omit<Picture, "corner" | "pixels"> & {
  corner: [string, string];
  pixels: number[];
};

interface Curve {
  /** Generations and populations. */
  points: [string, string][];
  /** Whether no generation was passed over. */
  isExact: boolean;
}

/** Work toward a generation. A traced run stops on the way for the curve. */
interface Run {
  target: bigint;
  milliseconds: number;
  traced: boolean;
}

/** What a command led to. */
interface Effect {
  notes: string[];
  active: number | null;
  selection: WireArea | null;
  selectedCells: WirePicture | null;
  insert: WirePicture | null;
  target: string | null;
}

interface Card {
  title: string;
  note: string;
  detail: string;
  text: string;
  given: number | null;
  rule: string | null;
  picture: WirePicture | null;
}

interface Answer {
  headline: string;
  subject: string;
  proven: boolean | null;
  facts: [string, string][];
  galleries: { title: string; cards: Card[] }[];
  notes: string[];
}

interface Library {
  patterns: Card[];
  presets: { name: string; rule: string; description: string }[];
  rule: string | null;
  formats: { name: string; extension: string }[];
  symmetries: string[];
  transitions: Transition[];
  colours: Themed<{ surround: string; accent: string }>;
  maxPanes: number;
  maxUpload: number;
}

interface State {
  library: Library;
  setup: Setup;
  frame: Frame;
  curves: Curve[];
  /** The pane that rules, edits and inquiries apply to. */
  active: number;
  theme: "light" | "dark";
  tool: Tool;
  /** The state that drawing sets. */
  pen: number;
  selection: Area | null;
  /** The selection's cells, if others lie in its box. */
  selectedCells: Picture | null;
  /** What follows the pointer: moved `by` so much from where its picture is, it lies in `area`. */
  insert: { picture: Picture; centre: Cell; by: Cell; area: Area } | null;
  /** What the pattern would become. */
  forecast: { headline: string; objects: string; picture: Picture | null } | null;
  /** The cell that the keyboard is at. */
  cursor: Cell | null;
  /** The cell under the mouse. */
  hover: Cell | null;
  /** Cells of a stroke that the frame does not show yet. */
  ink: (Cell & { state: number })[];
  isPlaying: boolean;
  /** The generation that a step or a jump is on its way to. */
  target: bigint | null;
  /** The power of two of generations per second. */
  speed: number;
  /** Whether the camera keeps the pattern in sight. */
  follows: boolean;
}

/**
 * A change of state, a move of the camera, a new pattern, the end of a jump or a step, a return
 * to an earlier pattern, a click on an object, or an edit of the selection.
 */
type Topic =
  keyof State | "camera" | "opened" | "jumped" | "stepped" | "returned" | "picked" | "arranged";
