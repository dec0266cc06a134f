// What the page shows, and who hears when it changes.

/** `library`, `setup`, `frame` and `curves` arrive before anything reads them. */
export const state = /** @type {State} */ (
  /** @type {Partial<State>} */ ({
    active: 0,
    theme: "light",
    tool: "draw",
    pen: 1,
    selection: null,
    selectedCells: null,
    insert: null,
    forecast: null,
    cursor: null,
    hover: null,
    ink: [],
    isPlaying: false,
    target: null,
    speed: 5,
    follows: false,
  })
);

/** @type {{ topics: Topic[], listener: () => void }[]} */
const listeners = [];

/** @param {Topic[]} topics @param {() => void} listener */
export function on(topics, listener) {
  listeners.push({ topics, listener });
}

/** Calls the listener now, and again after each change. @type {typeof on} */
export function watch(topics, listener) {
  on(topics, listener);
  listener();
}

/** @param {...Topic} changed */
export function announce(...changed) {
  for (const { topics, listener } of listeners) {
    if (topics.some((topic) => changed.includes(topic))) listener();
  }
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const keys = /** @type {(keyof State)[]} */ (Object.keys(changes));
  const changed = keys.filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  announce(...changed);
}

export const activeRule = () => state.setup.rules[state.active];
export const activePane = () => state.frame.panes[state.active];

/** The generation that every pane has reached. */
export function generation() {
  return state.frame.panes.map((pane) => pane.generation).reduce((a, b) => (a < b ? a : b));
}
