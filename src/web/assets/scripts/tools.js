// The searches that are asked for by a button: review, the forced win, and the two for Swap2.

import { byId, find, onClicks, sentence, title, write } from "./dom.js";
import { LineList } from "./line-list.js";
import { colourAfter, toMove } from "./points.js";
import { brief, FAULTS, movesIn } from "./scores.js";
import { prefer, preferences } from "./storage.js";
import { choose, grow } from "./tree.js";

/** @import {Row} from "./line-list.js" */
/** @import {Thinker} from "./server.js" */
/** @import {Desk} from "./study.js" */
/** @import {Branch} from "./tree.js" */
/** @import {Advice, Colour, Found, Judged} from "./types.js" */

/** @typedef {{result: string, moves?: [number, string][], isWhole?: boolean}} Solved */

const REVIEW_MS = 300;
const SOLVE_MS = 60_000;

export class Tools {
  #desk;
  #thinker;
  #lines;
  /** The tool whose finding is shown. @type {{isBusy: boolean, isOfGame: boolean} | null} */
  #tool = null;
  /** @type {string[] | undefined} */
  #line;

  /**
   * @param {Desk} desk
   * @param {Thinker} thinker
   */
  constructor(desk, thinker) {
    this.#desk = desk;
    this.#thinker = thinker;
    this.#lines = new LineList(byId("finding-lines"), {
      hover: () => desk.draw(),
      play: (moves) => desk.play(moves),
    });
    onClicks({
      review: () => this.review(),
      solve: () => this.#solve(),
      choose: () => this.#choose(),
      "level-1": () => this.#level(1),
      "level-2": () => this.#level(2),
      "finding-close": () => {
        this.dismiss(true);
        desk.analyse();
      },
    });
    const skipped = find("opening-stones", HTMLSelectElement);
    skipped.addEventListener("change", () => {
      desk.tree.header.openingStones = Number(skipped.value);
      desk.draw();
    });
    const time = find("tool-time", HTMLSelectElement);
    time.value = `${preferences.toolMs}`;
    time.addEventListener("change", () => prefer({ toolMs: Number(time.value) }));
  }

  get isBusy() {
    return this.#tool?.isBusy ?? false;
  }

  /** The moves that the finding puts on the board. */
  get shownLine() {
    return this.#lines.hovered ?? this.#line;
  }

  /**
   * Stops the tool and hides its finding.
   * @param {boolean} evenOfGame A review goes on while the user steps through the game.
   */
  dismiss(evenOfGame) {
    if (this.#tool?.isOfGame && !evenOfGame) return;
    if (this.isBusy) this.#thinker.stop();
    this.#tool = null;
    this.#show("");
  }

  async review() {
    const { tree } = this.#desk;
    const line = tree.line();
    const { openingStones = 0, start } = tree.header;
    const job = { kind: "review", spot: tree.spot(line.at(-1)), ms: REVIEW_MS, openingStones };
    await this.#run(job, "Reviewing…", (/** @type {Judged[]} */ moves) => {
      for (const review of moves) Object.assign(line[review.number - 1]?.notes ?? {}, { review });
      const done = line.length + 1 - (moves.at(-1)?.number ?? 0);
      const isWhole = moves.length === line.length;
      this.#show(
        isWhole ? summary(moves, start.first) : `Reviewing: ${done} of ${line.length} moves`,
      );
    });
  }

  #solve() {
    const { tree } = this.#desk;
    const [from, spot] = [tree.current, tree.spot()];
    const attacker = title(toMove(spot));
    const job = { kind: "solve", spot, ms: SOLVE_MS };
    this.#run(job, `Looking for a forced win for ${attacker}…`, (/** @type {Solved} */ solved) => {
      if (solved.result === "none") {
        this.#show(`${attacker} has no win by threes and fours. A quiet move may still win.`);
      } else if (!solved.moves) {
        this.#show("No forced win was found in a minute, and none is ruled out.");
      } else {
        const line = graft(from, solved.moves);
        const extent = solved.isWhole ? "The other defences" : "The earliest other defences";
        const text = `${attacker} wins in ${movesIn(line.length)}. Step forward through the proof.`;
        const hasForks = solved.moves.length > line.length;
        this.#show(hasForks ? `${text} ${extent} are its variations.` : text, [], line);
      }
    });
  }

  #choose() {
    const job = { kind: "choose", spot: this.#desk.tree.spot(), ms: preferences.toolMs };
    this.#run(job, "Weighing the choice…", (/** @type {Advice} */ { text, stones }) => {
      const row = { score: "Play", colour: "white", moves: stones, lead: stones.length };
      if (stones.length > 0) this.#show(text, [row], stones);
      else this.#show(text);
    });
  }

  /** @param {number} stones */
  #level(stones) {
    const job = { kind: "balance", spot: this.#desk.tree.spot(), ms: preferences.toolMs, stones };
    this.#run(job, "Looking for level stones…", (/** @type {Found} */ { lines }) => {
      const rows = lines.map((line) => ({
        score: brief(line, "black"),
        colour: "black",
        moves: line.moves,
        lead: stones,
      }));
      this.#show("Nearest to level, with Black's win rate:", rows, lines[0]?.moves);
    });
  }

  /**
   * @template News
   * @param {{kind: string}} job
   * @param {string} text What is shown until there is news.
   * @param {(news: News) => void} hear
   */
  async #run(job, text, hear) {
    const tool = { isBusy: true, isOfGame: job.kind === "review" };
    this.#tool = tool;
    this.#show(text);
    this.#desk.analyse();
    await this.#thinker.run(job, hear).catch((error) => this.#show(sentence(error)));
    if (this.#tool !== tool) return;
    tool.isBusy = false;
    write({ "finding-close": "Close" });
    this.#desk.analyse();
  }

  /**
   * @param {string} text
   * @param {Row[]} rows
   * @param {string[]} [line]
   */
  #show(text, rows = [], line) {
    this.#line = line;
    byId("finding").hidden = !text;
    write({ "finding-text": text, "finding-close": "Stop" });
    this.#lines.draw(rows);
    this.#desk.drawSoon();
  }
}

/**
 * Adds a proof to the tree so that stepping forward follows it, and gives its main line.
 * @param {Branch} from
 * @param {[number, string][]} moves Each with the place of the move before it.
 */
function graft(from, moves) {
  const branches = [from];
  const [line, followed] = [/** @type {string[]} */ ([]), new Set()];
  for (const [parent, move] of moves) {
    const branch = grow(branches[parent] ?? from, move);
    if (!followed.has(parent)) choose(branch);
    followed.add(parent);
    if (parent === line.length && branches.length === parent + 1) line.push(move);
    branches.push(branch);
  }
  return line;
}

/**
 * @param {Judged[]} moves
 * @param {Colour} first
 */
function summary(moves, first) {
  const sides = ["black", "white"].map((colour) => {
    const own = moves.filter((move) => colourAfter(first, move.number - 1) === colour);
    const counts = Object.entries(FAULTS).flatMap(([verdict, fault]) => {
      const count = own.filter((move) => move.verdict === verdict).length;
      const name = fault?.name.toLowerCase() ?? "";
      return count === 0 ? [] : [`${count} ${count > 1 ? `${name.replace(/y$/, "ie")}s` : name}`];
    });
    return `${title(colour)}: ${counts.join(", ") || "no mistakes"}`;
  });
  return sides.join("\n");
}
