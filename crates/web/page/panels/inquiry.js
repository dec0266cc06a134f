// Identify, Collide, Sweep and Census: each asks the server a long question, and can be stopped.

import { ask } from "../session.js";
import { find, findAs, instantiate, make } from "../dom.js";
import { sentence } from "../format.js";
import { activePane, on, state } from "../state.js";
import { explain } from "../toast.js";
import { makeGallery } from "./gallery.js";
import { showTab } from "./tabs.js";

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
    find("button", this.#progress).onclick = () => this.#asking?.abort();
  }

  /** Abandons the question under way, and takes down the last answer. */
  clear() {
    this.#asking?.abort();
    this.#asking = null;
    this.#progress.hidden = true;
    this.#results.replaceChildren();
  }

  /** Says that the answer, which names its subject, is not about what is on show. */
  outdate() {
    this.#results.classList.add("outdated");
  }

  /** The question is about what is on show once the commands before it are done. */
  async ask() {
    const [asking, bar] = [
      new AbortController(),
      findAs("progress", HTMLProgressElement, this.#progress),
    ];
    const request = () => {
      if (this.#asking !== asking) this.clear();
      [this.#asking, this.#progress.hidden] = [asking, false];
      bar.removeAttribute("value");
      this.#results.classList.remove("outdated");
      return { inquire: { area: state.selection, inquiry: this.#question() } };
    };
    const onProgress = (/** @type {number} */ share) => (bar.value = share);
    const shown = await ask(request, { stop: asking.signal, onProgress }).then(
      ({ head }) => present(head),
      (error) => [make("div", { className: "problem", role: "alert" }, ...explain(error))],
    );
    if (this.#asking !== asking) return;
    this.#progress.hidden = true;
    this.#results.replaceChildren(...shown);
  }
}

const identifier = new Panel("identify", () => "identify");

export function identify() {
  showTab("identify");
  return identifier.ask();
}

export function startInquiries() {
  const sweeper = new Panel("sweep", (sweep) => ({ sweep }));
  new Panel("collide", (collide) => ({ collide }));
  new Panel("census", (census) => ({ census }));
  find("#symmetry").append(...state.library.symmetries.map((name) => new Option(name)));
  const names = state.library.patterns.filter(({ text }) => text);
  find("#objects").append(...names.map(({ title, text }) => new Option(title, text)));
  on(["setup", "active", "selection"], () => {
    identifier.clear();
    sweeper.outdate();
  });
  on(["picked"], () => identifier.ask());
  on(["opened"], () => {
    const { population } = activePane();
    if (population > 0n && population <= MAX_UNASKED_POPULATION) identifier.ask();
  });
}
