// Patterns in and out: paste, drop, files, the clipboard and links.

import { Refusal } from "./api.js";
import { command, exportPattern, exportRules, open } from "./session.js";
import { clearSelection } from "./canvas/editing.js";
import { take } from "./canvas/insert.js";
import { find, findAs, isTyping, make } from "./dom.js";
import { plural } from "./format.js";
import { activePane, state } from "./state.js";
import { explain, report, toast } from "./toast.js";

const MAX_LINK_BYTES = 16000;
const PASTED = "Pasted pattern";
const RULE_FILE = /\.(rule|table|tree)$/i;
const PICTURES = ["gif", "png", "svg"];

const openDialog = findAs("#open-dialog", HTMLDialogElement);
const saveDialog = findAs("#save-dialog", HTMLDialogElement);
const formats = findAs("#format", HTMLSelectElement);
/** Where the browser keeps the digest of the selection that was copied last, in any tab. */
const COPIED = "copied-v1";
/** Cells can be listed like this, but far more often it is a stray number. */
const BARE_NUMBERS = /^[\d\s,;()+-]+$/;

/** @param {string} text */
async function digestOf(text) {
  const bytes = new TextEncoder().encode(text.replaceAll("\r", "").trim());
  return new Uint32Array(await crypto.subtle.digest("SHA-256", bytes)).join();
}

function copied() {
  try {
    return localStorage.getItem(COPIED);
  } catch {
    return null;
  }
}

export function showOpenDialog() {
  find("#open-problem").replaceChildren();
  openDialog.showModal();
}

export function showSaveDialog() {
  findAs("#save-whole", HTMLInputElement).checked = false;
  find("#save-whole-label").hidden = !state.selection;
  saveDialog.showModal();
}

/** @param {File} file */
async function openFile(file) {
  if (file.size > state.library.maxUpload) {
    const message = `the page takes at most ${state.library.maxUpload >> 20} MiB`;
    throw new Refusal(0, { message, help: "name the file to `ca serve` instead" });
  }
  const bytes = await file.arrayBuffer();
  if (RULE_FILE.test(file.name)) await command({ set_table: file.name }, { bytes });
  else await open({ bytes: file.name }, { bytes });
}

/** Rule tables come first, so that a pattern among the files finds its own. @param {FileList} chosen */
async function openFiles(chosen) {
  const files = [...chosen];
  const patterns = files.filter(({ name }) => !RULE_FILE.test(name));
  if (patterns.length > 1) toast(`this is the first of ${patterns.length} patterns`);
  const tables = files.filter((file) => !patterns.includes(file));
  for (const file of [...tables, ...patterns.slice(0, 1)]) await openFile(file);
}

/** @param {DataTransfer | null} data */
async function receive(data) {
  const text = data?.getData("text/plain") ?? "";
  if (data?.files.length) {
    await openFiles(data.files);
  } else if (text.trim()) {
    await paste(text);
  }
}

/** A selection that was copied is inserted. Other text replaces the pattern, and says so. @param {string} bytes */
async function paste(bytes) {
  if (BARE_NUMBERS.test(bytes)) {
    const message = "that is only numbers, so the pattern stays as it is";
    throw new Refusal(0, { message, help: "Open reads them as the positions of cells" });
  }
  if (/^\s*@RULE\s/.test(bytes)) return command({ set_table: "Pasted.rule" }, { bytes });
  const isCopy = copied() !== null && (await digestOf(bytes)) === copied();
  if (isCopy) return take({ bytes: PASTED }, { bytes });
  await open({ bytes: PASTED }, { bytes, needsCells: true });
  toast(`opened ${plural(activePane().population, "pasted cell")}; Undo goes back`);
}

/** Safari allows writing only during the click, so the text is promised. @param {Promise<string>} text */
async function writeClipboard(text) {
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  await Promise.all([text, written]);
}

/** @param {string} format @param {boolean} prefersSelection */
async function exportFile(format, prefersSelection) {
  const generations = findAs("#gif-length", HTMLInputElement).value;
  const request = { format, generations, isDark: state.theme === "dark" };
  const file = await exportPattern(request, prefersSelection);
  if (file.losses.length) toast(`this format does not keep the ${file.losses.join(", ")}`);
  return file;
}

/** Copies the selection, or else the whole pattern. */
export async function copy(format = "rle", prefersSelection = true) {
  const file = exportFile(format, prefersSelection);
  await writeClipboard(file.then(({ text }) => text));
  const { text, isSelection } = await file;
  try {
    localStorage.setItem(COPIED, isSelection ? await digestOf(text) : "");
  } catch {
    // Storage is turned off. Open can still insert it.
  }
  toast(`copied the ${isSelection ? "selection" : "pattern"}`);
}

export async function cut() {
  if (!state.selection) return;
  await copy();
  await clearSelection();
}

/** @param {string} format @param {boolean} prefersSelection */
async function download(format, prefersSelection) {
  if (format === "gif") toast("making the animation…");
  const href = URL.createObjectURL(new Blob([(await exportFile(format, prefersSelection)).bytes]));
  const stem = state.setup.name.replace(/\.\w+(\.gz)?$/, "").match(/[\p{L}\p{N}]+/gu) ?? [
    "pattern",
  ];
  const known = state.library.formats.find(({ name }) => name === format);
  const extension = PICTURES.includes(format) ? format : (known?.extension ?? "txt");
  make("a", {
    href,
    download: `${stem.join("-").slice(0, 60).toLowerCase()}.${extension}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function makeLink() {
  const rules = await exportRules();
  const tooLarge = new Refusal(0, {
    message: "the pattern is too large for a link",
    help: "save a file",
  });
  // Panes side by side have only their start in common.
  const request = { format: "rle", start: rules.length > 1, maxBytes: MAX_LINK_BYTES };
  const { text } = await exportPattern(request).catch((error) => {
    if (!(error instanceof Refusal && error.status === 400)) throw error;
    throw tooLarge;
  });
  // The pattern brings its own rule table.
  const named = rules.length === 1 && rules[0].includes("\n") ? [] : rules;
  if (named.join().length > MAX_LINK_BYTES) throw tooLarge;
  const fields = [...named.map((rule) => ["rule", rule]), ["pattern", text]];
  return `${location.origin}/#${new URLSearchParams(fields)}`;
}

export async function copyLink() {
  await writeClipboard(makeLink());
  toast("copied a link to this pattern");
}

/** Opens what the address holds. It is then removed, or a reload would undo later work. */
export async function followLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [bytes, rules] = [fields.get("pattern"), fields.getAll("rule")];
  if (!bytes) return;
  history.replaceState(null, "", location.pathname);
  const rule = rules.length === 1 ? rules[0] : null;
  const options = { bytes, rule, rules: rules.length ? rules : undefined, afresh: true };
  await open({ bytes: "Linked pattern" }, options);
}

function startDialogs() {
  const text = findAs("#open-text", HTMLTextAreaElement);
  const picker = findAs("#open-file", HTMLInputElement);
  /** @param {Promise<void>} work */
  const finish = (work) =>
    work.then(
      () => openDialog.close(),
      (error) => find("#open-problem").replaceChildren(...explain(error)),
    );
  find("#open-replace").onclick = () => finish(open({ bytes: PASTED }, { bytes: text.value }));
  find("#open-insert").onclick = () => finish(take({ bytes: PASTED }, { bytes: text.value }));
  find("#open-browse").onclick = () => picker.click();
  picker.onchange = async () => {
    if (picker.files?.length) await finish(openFiles(picker.files));
    picker.value = "";
  };

  const names = [...state.library.formats.map(({ name }) => name), "apgcode", ...PICTURES];
  formats.append(...names.map((name) => new Option(name)));
  formats.onchange = () => {
    find("#gif-options").hidden = formats.value !== "gif";
    findAs("#save-copy", HTMLButtonElement).disabled = ["gif", "png"].includes(formats.value);
  };
  /** @param {(format: string, prefersSelection: boolean) => Promise<void>} deliver */
  const save = (deliver) => () => {
    saveDialog.close();
    deliver(formats.value, !findAs("#save-whole", HTMLInputElement).checked).catch(report);
  };
  find("#save-copy").onclick = save(copy);
  find("#save-download").onclick = save(download);
}

export function startTransfer() {
  startDialogs();
  addEventListener("hashchange", () => followLink().catch(report));
  addEventListener("paste", (event) => {
    if (!isTyping(event)) receive(event.clipboardData).catch(report);
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (isTyping(event) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    openDialog.close();
    receive(event.dataTransfer).catch(report);
  });
}
