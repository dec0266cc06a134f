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

/** It outlasts a reload, so that the tab finds its bench again. */
const bench = (() => {
  const id = crypto.randomUUID();
  try {
    return (sessionStorage.bench ??= id);
  } catch {
    return id;
  }
})();

/**
 * @param {unknown} request Its bigints are sent as strings.
 * @param {{ pane?: number, bytes?: BlobPart, signal?: AbortSignal }} [options]
 * @returns {Promise<{ head: any, bytes: Uint8Array<ArrayBuffer> }>}
 */
export async function call(request, { pane = 0, bytes = "", signal } = {}) {
  const line = JSON.stringify({ bench, pane, call: request }, (_, value) =>
    typeof value === "bigint" ? value.toString() : value,
  );
  const body = typeof bytes === "string" ? `${line}\n${bytes}` : new Blob([line, "\n", bytes]);
  const response = await fetch("api", { method: "POST", body, signal }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Refusal(0, { message: "the server does not answer", help: "run `ca serve` again" });
  });
  const reply = new Uint8Array(await response.arrayBuffer());
  const end = reply.indexOf(NEWLINE);
  const head = JSON.parse(new TextDecoder().decode(reply.subarray(0, end)));
  if (!response.ok) throw new Refusal(response.status, head);
  return { head, bytes: reply.subarray(end + 1) };
}

/** @param {WireArea | null} area @returns {Area | null} */
export function readArea(area) {
  if (!area) return null;
  const { x, y, width, height } = area;
  return { x: BigInt(x), y: BigInt(y), width: BigInt(width), height: BigInt(height) };
}
