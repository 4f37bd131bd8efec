// The running analysis of the position on the board, and the memory of earlier ones.

import { complain } from "./dom.js";
import { keyOf } from "./points.js";
import { rateFor } from "./scores.js";
import { Unreachable } from "./server.js";
import { keep, kept, lazily, preferences } from "./storage.js";

/** @import * as Api from "./api.js" */
/** @import {Engine} from "./server.js" */
/** @import {Found, Position} from "./types.js" */

const USUAL_MS = 20_000;
const DEEPER_MS = 600_000;
const REMEMBERED = 3000;
/** The latest ones outlive a reload, up to this many lines in all. */
const STORED_LINES = 1500;

export class Analysis {
  #engine;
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
   * @param {Engine} engine
   * @param {() => void} changed
   */
  constructor(engine, changed) {
    this.#engine = engine;
    this.#changed = changed;
  }

  get isRunning() {
    return this.#running !== null;
  }

  /** @param {Position} position */
  of(position) {
    return preferences.isAnalysing ? this.#known.get(keyOf(position)) : undefined;
  }

  /**
   * Analyses `position`, unless that is done or under way. A tab that nobody sees starts nothing.
   * @param {Position} position
   */
  follow(position) {
    const known = this.of(position);
    if (preferences.isAnalysing && this.#running?.id === idOf(position)) return;
    this.stop();
    const isDone = known?.isDone && known.asked === preferences.lines;
    if (preferences.isAnalysing && !isDone && !document.hidden) this.#search(position, USUAL_MS);
  }

  /** @param {Position} position */
  goDeeper(position) {
    this.#search(position, DEEPER_MS);
  }

  stop() {
    if (this.#running) this.#engine.stop();
    this.#running = null;
  }

  /**
   * @param {Position} position
   * @param {number} ms
   */
  async #search(position, ms) {
    const [key, asked, running] = [keyOf(position), preferences.lines, { id: idOf(position) }];
    this.#running = running;
    try {
      const request = { position, time: `${ms}ms`, lines: asked, defences: true };
      const hear = (/** @type {Api.Analysis} */ analysis) =>
        this.#hear(key, { ...forBlack(analysis), asked, isDone: false });
      const result = await this.#engine.run("analyse", request, hear);
      if (result) hear(result);
      const known = this.#known.get(key);
      if (known && result) this.#hear(key, { ...known, isDone: true });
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

/**
 * @param {Api.Analysis} analysis
 * @returns {Found}
 */
function forBlack({ to_move, depth, nodes, time_ms, lines }) {
  const line = (/** @type {Api.AnalysedLine} */ { pv, win_rate, mate }) => ({
    moves: pv,
    rate: rateFor(win_rate, to_move),
    mate: mate && to_move === "white" ? -mate : mate,
  });
  return { depth, nodes, ms: time_ms, lines: lines.map(line) };
}

/** @param {Position} position */
function idOf(position) {
  return `${preferences.lines} ${keyOf(position)}`;
}
