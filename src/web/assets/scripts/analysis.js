// The running analysis of the position on the board, and the memory of earlier ones.

import { complain } from "./dom.js";
import { keyOf } from "./points.js";
import { Unreachable } from "./server.js";
import { keep, kept, lazily, preferences } from "./storage.js";

/** @import {Thinker} from "./server.js" */
/** @import {Found, Spot} from "./types.js" */

const USUAL_MS = 20_000;
const DEEPER_MS = 600_000;
const REMEMBERED = 3000;
/** The latest ones outlive a reload, up to this many lines in all. */
const STORED_LINES = 1500;

export class Analysis {
  #thinker;
  #changed;
  /** By position, the least recent first. `asked` is the number of lines that were wanted. */
  #known = new Map(kept("analyses") ?? []);
  /** What is being searched: a position and a number of lines. @type {{id: string} | null} */
  #running = null;
  #saveSoon = lazily(() => {
    let lines = 0;
    const latest = [...this.#known].reverse().filter(([, found]) => {
      lines += found.lines.length;
      return lines <= STORED_LINES;
    });
    keep("analyses", latest.reverse());
  });

  /**
   * @param {Thinker} thinker
   * @param {() => void} changed
   */
  constructor(thinker, changed) {
    this.#thinker = thinker;
    this.#changed = changed;
  }

  get isRunning() {
    return this.#running !== null;
  }

  /** @param {Spot} spot */
  of(spot) {
    return preferences.isAnalysing ? this.#known.get(keyOf(spot)) : undefined;
  }

  /**
   * Analyses `spot`, unless that is done or under way. A tab that nobody sees starts nothing.
   * @param {Spot} spot
   */
  follow(spot) {
    const known = this.of(spot);
    if (preferences.isAnalysing && this.#running?.id === idOf(spot)) return;
    this.stop();
    const isDone = known?.isDone && known.asked === preferences.lines;
    if (preferences.isAnalysing && !isDone && !document.hidden) this.#search(spot, USUAL_MS);
  }

  /** @param {Spot} spot */
  goDeeper(spot) {
    this.#search(spot, DEEPER_MS);
  }

  stop() {
    if (this.#running) this.#thinker.stop();
    this.#running = null;
  }

  /**
   * @param {Spot} spot
   * @param {number} ms
   */
  async #search(spot, ms) {
    const [key, asked, running] = [keyOf(spot), preferences.lines, { id: idOf(spot) }];
    this.#running = running;
    try {
      const job = { kind: "analyse", spot, ms, lines: asked };
      const isDone = await this.#thinker.run(job, (/** @type {Found} */ found) =>
        this.#hear(key, { ...found, asked, isDone: false }),
      );
      const known = this.#known.get(key);
      if (known && isDone) this.#hear(key, { ...known, isDone });
    } catch (error) {
      // The facts of the position tell of a finished game, and of an illegal move.
      if (error instanceof Unreachable) complain(error);
    }
    if (this.#running === running) this.#running = null;
    this.#changed();
  }

  /**
   * @param {string} key
   * @param {Found & {asked: number, isDone: boolean}} found
   */
  #hear(key, found) {
    const known = this.#known.get(key);
    const isDeeper = known?.asked === found.asked && known.depth > found.depth;
    const findsEnd = known?.lines[0]?.mate === null && found.lines[0]?.mate !== null;
    if (isDeeper && !findsEnd) return;
    this.#known.delete(key);
    this.#known.set(key, found);
    const [oldest = ""] = this.#known.keys();
    if (this.#known.size > REMEMBERED) this.#known.delete(oldest);
    this.#saveSoon();
    this.#changed();
  }
}

/** @param {Spot} spot */
function idOf(spot) {
  return `${preferences.lines} ${keyOf(spot)}`;
}
