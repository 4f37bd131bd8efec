// Asking the program that serves the page. This is the only file that knows the transport.

/** @import {Ops} from "./api.js" */

export class Unreachable extends Error {
  constructor() {
    super("Fivefold does not answer. Start “fivefold ui” again, and nothing is lost");
  }
}

/** A tab gets back the engine that it had, with what that remembers. */
const TAB = Math.floor(Math.random() * 2 ** 32);

/**
 * The result of one request. Closing its connection, as a closed tab does, cancels it.
 * @template {keyof Ops} Op
 * @param {Op} op
 * @param {Ops[Op]["request"]} request
 * @param {(progress: Ops[Op]["progress"]) => void} hear
 * @param {AbortSignal | null} signal
 * @returns {Promise<Ops[Op]["result"]>}
 */
export async function ask(op, request, hear = () => {}, signal = null) {
  const body = JSON.stringify({ op, tab: TAB, ...request });
  const response = await fetch("/api", { method: "POST", body, signal }).catch(() => {
    throw new Unreachable();
  });
  if (!response.ok) throw new Error(await response.text());
  for await (const event of jsonLines(response)) {
    signal?.throwIfAborted();
    if ("error" in event) throw new Error(event.error);
    if ("result" in event) return event.result;
    hear(event.progress);
  }
  throw new Unreachable();
}

/** @param {Response} response */
async function* jsonLines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk || chunk.done) return;
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/** The one search of this tab. */
export class Engine {
  #running = new AbortController();

  stop() {
    this.#running.abort();
  }

  /**
   * Runs a request in place of any other. The result is null if it was stopped.
   * @template {keyof Ops} Op
   * @param {Op} op
   * @param {Ops[Op]["request"]} request
   * @param {(progress: Ops[Op]["progress"]) => void} [hear]
   */
  async run(op, request, hear) {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    try {
      const result = await ask(op, request, hear, signal);
      return signal.aborted ? null : result;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }
}
