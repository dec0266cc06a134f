// Patterns in and out: paste, drop, files, the clipboard and links.

import { Refusal } from "./api.js";
import { exportPattern, open } from "./bench.js";
import { clearSelection, insert } from "./canvas/editing.js";
import { find, findAs, isTyping, make } from "./dom.js";
import { state } from "./state.js";
import { explain, report, toast } from "./toast.js";

const MAX_LINK_BYTES = 16000;
const PASTED = "Pasted pattern";

const openDialog = findAs("#open-dialog", HTMLDialogElement);
const saveDialog = findAs("#save-dialog", HTMLDialogElement);
const formats = findAs("#format", HTMLSelectElement);
/** The selection that was copied last. Pasting it inserts it, where other text is opened. */
let copiedSelection = "";

export function showOpenDialog() {
  find("#open-problem").replaceChildren();
  openDialog.showModal();
}

export const showSaveDialog = () => saveDialog.showModal();

/** @param {File} file */
async function openFile(file) {
  if (file.size > state.library.maxUpload) {
    const message = `the page takes at most ${state.library.maxUpload >> 20} MiB`;
    throw new Refusal(0, { message, help: "name the file to `ca serve` instead" });
  }
  await open({ bytes: file.name }, { bytes: await file.arrayBuffer() });
}

/** @param {DataTransfer | null} data */
async function receive(data) {
  const text = data?.getData("text/plain") ?? "";
  if (data?.files.length) {
    if (data.files.length > 1) toast(`this is the first of ${data.files.length} files`);
    await openFile(data.files[0]);
  } else if (text.trim()) {
    const isCopy = text.replaceAll("\r", "") === copiedSelection;
    await (isCopy ? insert : open)({ bytes: PASTED }, { bytes: text });
  }
}

/** Safari allows writing only during the click, so the text is promised. @param {Promise<string>} text */
async function writeClipboard(text) {
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  await Promise.all([text, written]);
}

/** @param {string} format */
async function exportText(format) {
  const area = state.selection;
  const { text, losses } = await exportPattern({ format, area });
  if (losses.length) toast(`this format does not keep the ${losses.join(", ")}`);
  return text;
}

/** Copies the selection, or else the whole pattern. */
export async function copy(format = "rle") {
  const [isSelection, text] = [state.selection !== null, exportText(format)];
  await writeClipboard(text);
  copiedSelection = isSelection ? await text : "";
  toast(`copied the ${isSelection ? "selection" : "pattern"}`);
}

export async function cut() {
  if (!state.selection) return;
  await copy();
  await clearSelection();
}

/** @param {string} format */
async function download(format) {
  const href = URL.createObjectURL(new Blob([await exportText(format)]));
  const stem = state.setup.name.replace(/\.\w+(\.gz)?$/, "").match(/[\p{L}\p{N}]+/gu) ?? [
    "pattern",
  ];
  const extension = state.library.formats.find(({ name }) => name === format)?.extension ?? "txt";
  make("a", {
    href,
    download: `${stem.join("-").slice(0, 60).toLowerCase()}.${extension}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function makeLink() {
  const { rules } = state.setup;
  // Panes side by side have only their start in common.
  const request = { format: "rle", start: rules.length > 1, maxBytes: MAX_LINK_BYTES };
  const { text } = await exportPattern(request).catch((error) => {
    if (!(error instanceof Refusal && error.status === 400)) throw error;
    throw new Refusal(0, { message: "the pattern is too large for a link", help: "save a file" });
  });
  const fields = [...rules.map((rule) => ["rule", rule.text]), ["pattern", text]];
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
  await open({ bytes: "Linked pattern" }, { bytes, rule, rules: rules.length ? rules : undefined });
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
  find("#open-insert").onclick = () => finish(insert({ bytes: PASTED }, { bytes: text.value }));
  find("#open-browse").onclick = () => picker.click();
  picker.onchange = async () => {
    if (picker.files?.length) await finish(openFile(picker.files[0]));
    picker.value = "";
  };

  const names = [...state.library.formats.map(({ name }) => name), "apgcode"];
  formats.append(...names.map((name) => new Option(name)));
  /** @param {(format: string) => Promise<void>} deliver */
  const save = (deliver) => () => {
    saveDialog.close();
    deliver(formats.value).catch(report);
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
