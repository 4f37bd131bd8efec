// Asking the program that serves the page.

export class Unreachable extends Error {
  constructor() {
    super("Fivefold does not answer. Start “fivefold ui” again, and nothing is lost");
  }
}

/**
 * @param {string} path
 * @param {object} body A blob goes as it is, and anything else as JSON.
 * @param {AbortSignal | null} signal
 */
async function post(path, body, signal = null) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(path, { method: "POST", body: sent, signal }).catch(() => {
    throw new Unreachable();
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} path
 * @param {object} body
 */
export async function ask(path, body) {
  return (await post(path, body)).json();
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

/** The one search of this tab. Closing its connection, as a closed tab does, ends it. */
export class Thinker {
  #tab = Math.floor(Math.random() * 2 ** 32);
  #running = new AbortController();

  stop() {
    this.#running.abort();
  }

  /**
   * Runs `job` in place of any other, and says whether it came to its end.
   * @template News
   * @param {{kind: string} & Record<string, unknown>} job
   * @param {(news: News) => void} hear
   */
  async run(job, hear) {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    try {
      for await (const line of jsonLines(await post("/think", { tab: this.#tab, job }, signal))) {
        if (signal.aborted) return false;
        if (line.done) return true;
        if (line.error) throw new Error(line.error);
        hear(line.news);
      }
      throw new Unreachable();
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    }
  }
}
