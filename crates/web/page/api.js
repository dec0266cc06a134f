// Calls to the server. A message is one line of JSON, and after it any bytes.

/** The server's reason for not doing something. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{ message: string, help?: string | null,
   *   place?: { label: string, excerpt: string, caret: number } | null }} details
   */
  constructor(status, { message, help, place }) {
    super(message);
    this.status = status;
    this.help = help;
    this.place = place;
  }
}

const NEWLINE = 10;
/** Milliseconds between looks at a call that is watched. */
const POLL = 150;

/** It is new on each load, since a duplicated tab remembers the same one as its original. */
const tab = crypto.randomUUID();
const former = (() => {
  try {
    return sessionStorage.getItem("tab");
  } catch {
    return null;
  }
})();

/** Finds the session of the last load, or makes one. Says whether it is blank. */
export async function attach() {
  const { head } = await call("attach", { former });
  try {
    sessionStorage.setItem("tab", tab);
  } catch {
    // Storage is turned off, so a reload starts afresh.
  }
  addEventListener("pagehide", () => {
    navigator.sendBeacon("api", JSON.stringify({ tab, pane: 0, call: "leave" }));
  });
  return /** @type {boolean} */ (head.isNew);
}

/**
 * Tells of a call's progress, and passes on the wish to stop it, until the result is called.
 * @param {string} ticket @param {AbortSignal} stop @param {(share: number) => void} [onProgress]
 */
function watchOver(ticket, stop, onProgress) {
  // A wish to stop may overtake the call, so it is repeated.
  const look = async () => {
    if (!onProgress && !stop.aborted) return;
    const reply = await call({ watch: { ticket, stop: stop.aborted } }).catch(() => null);
    if (reply?.head.share) onProgress?.(reply.head.share);
  };
  const timer = setInterval(look, POLL);
  stop.addEventListener("abort", look);
  return () => {
    clearInterval(timer);
    stop.removeEventListener("abort", look);
  };
}

/**
 * @param {unknown} request Its bigints are sent as strings.
 * @param {{ pane?: number, bytes?: BlobPart, former?: string | null, stop?: AbortSignal,
 *   onProgress?: (share: number) => void }} [options] A stopped call answers with what it has.
 * @returns {Promise<{ head: any, bytes: Uint8Array<ArrayBuffer> }>}
 */
export async function call(request, { pane = 0, bytes = "", former, stop, onProgress } = {}) {
  const ticket = crypto.randomUUID();
  const line = JSON.stringify({ tab, former, pane, ticket, call: request }, (_, value) =>
    typeof value === "bigint" ? value.toString() : value,
  );
  const body = typeof bytes === "string" ? `${line}\n${bytes}` : new Blob([line, "\n", bytes]);
  const response = await fetch("api", { method: "POST", body })
    .finally(stop && watchOver(ticket, stop, onProgress))
    .catch(() => {
      throw new Refusal(0, { message: "the server does not answer", help: "run `ca serve` again" });
    });
  const reply = new Uint8Array(await response.arrayBuffer());
  const end = reply.indexOf(NEWLINE);
  const head = JSON.parse(new TextDecoder().decode(reply.subarray(0, end)));
  if (!response.ok) throw new Refusal(response.status, head);
  return { head, bytes: reply.subarray(end + 1) };
}

/** @param {WirePicture | null} picture @returns {Picture | null} */
export function readPicture(picture) {
  if (!picture) return null;
  const [x, y] = picture.corner.map(BigInt);
  return { ...picture, corner: { x, y }, pixels: Uint8Array.from(picture.pixels) };
}

/** @param {WireArea | null} area @returns {Area | null} */
export function readArea(area) {
  if (!area) return null;
  const { x, y, width, height } = area;
  return { x: BigInt(x), y: BigInt(y), width: BigInt(width), height: BigInt(height) };
}

/** For each four bits, a word whose bytes they are. */
const SPREAD = new Uint32Array(
  Uint8Array.from({ length: 64 }, (_, index) => ((index >> 2) >> (index & 3)) & 1).buffer,
);

/** Pixels from so many bit planes, or from plain bytes. @param {Uint8Array} bytes @param {number | null} planes */
export function readPixels(bytes, planes) {
  if (!planes) return bytes;
  const length = bytes.length / planes;
  const words = new Uint32Array(2 * length);
  for (let plane = 0; plane < planes; plane++) {
    for (let index = 0; index < length; index++) {
      const bits = bytes[plane * length + index];
      words[2 * index] |= SPREAD[bits & 15] << plane;
      words[2 * index + 1] |= SPREAD[bits >> 4] << plane;
    }
  }
  return new Uint8Array(words.buffer);
}
