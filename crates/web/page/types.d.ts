// The shapes that the page's modules share. Only the type checker reads this file.

type Tool = "draw" | "erase" | "select" | "pan";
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
  columns: [number, number] | null;
  rows: [number, number] | null;
  colours: Themed<string[]>;
}

/** What running does not change. */
interface Setup {
  revision: number;
  name: string;
  author: string | null;
  comments: string;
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
  /** Generations and populations that a jump passed since the last frame. */
  trace: [string, string][];
  pixels: Uint8Array;
}

interface Frame {
  view: View;
  panes: Pane[];
}

interface Outcome {
  notes: string[];
  selection: WireArea | null;
  target: string | null;
}

interface Card {
  title: string;
  note: string;
  detail: string;
  text: string;
  given: number | null;
  rule: string | null;
  /** Without colours, its pixels are densities. */
  picture: {
    width: number;
    height: number;
    pixels: number[];
    colours: Themed<string[]> | null;
  } | null;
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
  colours: Themed<{ densities: string[]; surround: string; grid: string; accent: string }>;
  maxPanes: number;
  maxUpload: number;
}

interface State {
  library: Library;
  setup: Setup;
  frame: Frame;
  /** The pane that rules, edits and inquiries apply to. */
  active: number;
  theme: "light" | "dark";
  tool: Tool;
  /** The state that drawing sets. */
  pen: number;
  selection: Area | null;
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

/** A change of state, a move of the camera, a new pattern, or the end of a jump. */
type Topic = keyof State | "camera" | "opened" | "jumped";
