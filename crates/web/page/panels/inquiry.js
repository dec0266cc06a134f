// Identify, Sweep and Census: each asks the server a long question, and can be stopped.

import { call } from "../api.js";
import { hurry, refresh } from "../bench.js";
import { find, findAs, instantiate, make } from "../dom.js";
import { sentence } from "../format.js";
import { activePane, on, state } from "../state.js";
import { explain, report } from "../toast.js";
import { makeGallery } from "./gallery.js";
import { showTab } from "./tabs.js";

/** Milliseconds between looks at the progress. */
const POLL = 150;
/** A pattern up to this size is identified as soon as it is opened. */
const MAX_UNASKED_POPULATION = 2000n;

/** @param {Answer} answer */
function present({ headline, subject, proven, facts, galleries, notes }) {
  const badge = make("span", { className: `badge ${proven}` }, proven ? "proven" : "not proven");
  return [
    make("h3", {}, headline),
    make("p", { className: "about" }, proven === null ? "" : badge, subject),
    ...notes.map((note) => make("p", { className: "note" }, sentence(note))),
    make(
      "dl",
      {},
      ...facts.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]),
    ),
    ...galleries.flatMap(({ title, cards }) => [make("h2", {}, title), makeGallery(cards)]),
  ];
}

class Panel {
  /** @type {AbortController | null} */
  #asking = null;
  #isStopping = false;
  #progress = instantiate("#progress-template");
  #results = make("div", { className: "results", ariaLive: "polite" });
  #question;

  /** @param {string} id @param {(fields: object) => unknown} question */
  constructor(id, question) {
    const form = findAs(`#${id} form`, HTMLFormElement);
    this.#question = () => question(Object.fromEntries(new FormData(form)));
    form.after(this.#progress, this.#results);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.ask();
    };
    find("button", this.#progress).onclick = () => (this.#isStopping = true);
  }

  /** Abandons the question under way, and takes down the last answer. */
  clear() {
    this.#asking?.abort();
    this.#progress.hidden = true;
    this.#results.replaceChildren();
  }

  /** The question is about what is on show once the commands before it are done. */
  async ask() {
    hurry();
    await refresh().catch(report);
    this.clear();
    const { signal } = (this.#asking = new AbortController());
    const [ticket, bar] = [
      crypto.randomUUID(),
      findAs("progress", HTMLProgressElement, this.#progress),
    ];
    [this.#isStopping, this.#progress.hidden] = [false, false];
    bar.removeAttribute("value");
    const timer = setInterval(async () => {
      const reply = await call({ watch: { ticket, stop: this.#isStopping } }).catch(() => null);
      if (reply?.head.share) bar.value = reply.head.share;
    }, POLL);
    const shown = await this.#send(ticket, signal).then(present, (error) => [
      make("div", { className: "problem", role: "alert" }, ...explain(error)),
    ]);
    clearInterval(timer);
    if (signal.aborted) return;
    this.#progress.hidden = true;
    this.#results.replaceChildren(...shown);
  }

  /** @param {string} ticket @param {AbortSignal} signal @returns {Promise<Answer>} */
  async #send(ticket, signal) {
    const inquire = { ticket, area: state.selection, inquiry: this.#question() };
    return (await call({ inquire }, { pane: state.active, signal })).head;
  }
}

const identifier = new Panel("identify", () => "identify");

export function identify() {
  showTab("identify");
  return identifier.ask();
}

export function startInquiries() {
  new Panel("sweep", (sweep) => ({ sweep }));
  new Panel("census", (census) => ({ census }));
  find("#symmetry").append(...state.library.symmetries.map((name) => new Option(name)));
  on(["setup", "active"], () => identifier.clear());
  on(["opened"], () => {
    const { population } = activePane();
    if (population > 0n && population <= MAX_UNASKED_POPULATION) identifier.ask();
  });
}
