// The searches that are asked for by a button: review, the forced win, and the two for Swap2.

import { byId, find, onClicks, sentence, title, write } from "./dom.js";
import { LineList } from "./line-list.js";
import { colourAfter, toMove } from "./points.js";
import { brief, MISTAKES, movesIn } from "./scores.js";
import { prefer, preferences } from "./storage.js";
import { choose, grow } from "./tree.js";

/** @import {Balanced, MoveReview, Ops, SolverWork} from "./api.js" */
/** @import {Row} from "./line-list.js" */
/** @import {Engine} from "./server.js" */
/** @import {StudyMode} from "./study.js" */
/** @import {Branch} from "./tree.js" */
/** @import {Colour, Judged} from "./types.js" */

const REVIEW_TIME = "300ms";
const SOLVE_TIME = "5m";
/** The moves of a proof that are added to the study. */
const PROOF_MOVES = 4000;

export class Tools {
  #studyMode;
  #engine;
  #lines;
  /** The tool whose finding is shown. @type {{isBusy: boolean, isOfGame: boolean} | null} */
  #tool = null;
  /** @type {string[] | undefined} */
  #line;

  /**
   * @param {StudyMode} studyMode
   * @param {Engine} engine
   */
  constructor(studyMode, engine) {
    this.#studyMode = studyMode;
    this.#engine = engine;
    this.#lines = new LineList(byId("finding-lines"), {
      hover: () => studyMode.draw(),
      play: (moves) => studyMode.play(moves),
    });
    onClicks({
      review: () => this.review(),
      solve: () => this.#solve(),
      choose: () => this.#choose(),
      "level-1": () => this.#level(1),
      "level-2": () => this.#level(2),
      "finding-close": () => {
        this.dismiss(true);
        studyMode.analyse();
      },
    });
    const skipped = find("opening-stones", HTMLSelectElement);
    skipped.addEventListener("change", () => {
      studyMode.tree.header.openingStones = Number(skipped.value);
      studyMode.draw();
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
    if (this.isBusy) this.#engine.stop();
    this.#tool = null;
    this.#show("");
  }

  async review() {
    const { tree } = this.#studyMode;
    const line = tree.line();
    const { openingStones = 0, start } = tree.header;
    const position = tree.position(line.at(-1));
    const note = (/** @type {MoveReview} */ { number, win_rate, verdict, remark, best }) => {
      const review = { number, rate: win_rate, verdict, remark, best };
      Object.assign(line[number - 1]?.notes ?? {}, { review });
      return review;
    };
    await this.#run(
      "review",
      { position, time: REVIEW_TIME, opening_stones: openingStones },
      {
        text: "Reviewing…",
        progress: (move) => {
          this.#show(`Reviewing: ${line.length + 1 - note(move).number} of ${line.length} moves`);
        },
        result: ({ moves }) => this.#show(summary(moves.map(note), start.first)),
      },
    );
  }

  #solve() {
    const { tree } = this.#studyMode;
    const [from, position] = [tree.current, tree.position()];
    const mover = toMove(position);
    const describe = (/** @type {SolverWork} */ work) => standing(work, mover);
    this.#run(
      "solve",
      { position, full: true, time: SOLVE_TIME, variations: PROOF_MOVES },
      {
        text: "Looking for a forced win…",
        progress: (work) => this.#show(describe(work)),
        result: (solved) => {
          const { result, reason, line, variations } = solved;
          if (variations) {
            graft(from, variations.moves);
            const winner = title(colourAfter(mover, result === "loss" ? 1 : 0));
            const advice = "Step forward through the proof, or play any defence to see its answer.";
            this.#show(`${winner} wins in ${movesIn(line.length)}. ${advice}`, [], line);
            this.#studyMode.askFacts();
          } else if (reason === "draw") {
            this.#show("Neither side can force a win.");
          } else {
            const limit = reason === "memory" ? "before the memory was full" : "in five minutes";
            const progress = solved.claim ? ` ${describe(solved)}` : "";
            this.#show(`No forced win was proved ${limit}, and none is ruled out.${progress}`);
          }
        },
      },
    );
  }

  #choose() {
    this.#run("opening", this.#here(), {
      text: "Weighing the choice…",
      result: ({ advice, stones }) => {
        const row = { score: "Play", colour: "white", moves: stones, lead: stones.length };
        if (stones.length > 0) this.#show(advice ?? "", [row], stones);
        else this.#show(advice ?? "");
      },
    });
  }

  /** @param {number} stones */
  #level(stones) {
    const show = (/** @type {Balanced} */ { lines }) => {
      const rows = lines.map(({ stones: moves, win_rate: rate, mate }) => ({
        score: brief({ moves, rate, mate }, "black"),
        colour: "black",
        moves,
        lead: stones,
      }));
      this.#show("Nearest to level, with Black's win rate:", rows, lines[0]?.stones);
    };
    const listener = { text: "Looking for level stones…", progress: show, result: show };
    this.#run("balance", { ...this.#here(), stones }, listener);
  }

  /** The position on the board, and the time that the user allows a tool. */
  #here() {
    return { position: this.#studyMode.tree.position(), time: `${preferences.toolMs}ms` };
  }

  /**
   * @template {keyof Ops} Op
   * @param {Op} op
   * @param {Ops[Op]["request"]} request
   * @param {object} listener
   * @param {string} listener.text What is shown at first.
   * @param {(progress: Ops[Op]["progress"]) => void} [listener.progress]
   * @param {(result: Ops[Op]["result"]) => void} listener.result
   */
  async #run(op, request, { text, progress, result }) {
    const tool = { isBusy: true, isOfGame: op === "review" };
    this.#tool = tool;
    this.#show(text);
    this.#studyMode.analyse();
    try {
      const found = await this.#engine.run(op, request, progress);
      if (found) result(found);
    } catch (error) {
      this.#show(sentence(error));
    }
    if (this.#tool !== tool) return;
    tool.isBusy = false;
    write({ "finding-close": "Close" });
    this.#studyMode.analyse();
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
    this.#studyMode.drawSoon();
  }
}

/**
 * How far the prover is.
 * @param {SolverWork} work
 * @param {Colour} mover
 */
function standing({ claim, checked }, mover) {
  if (checked !== undefined) return "A proof is found, and is being checked…";
  if (!claim) return "Looking for a forced win…";
  const { move, refuted, holding } = claim;
  const aim = move ? `${title(mover)} with ${move}` : title(colourAfter(mover, 1));
  const count = `${refuted} of ${refuted + holding.length} defences are refuted`;
  const hardest = holding.slice(0, 5).join(", ");
  return `Trying a win for ${aim}: ${count}. The hardest that hold are ${hardest}.`;
}

/**
 * Adds a proof to the tree so that stepping forward follows it.
 * @param {Branch} from
 * @param {[number, string][]} moves Each with the place of the move before it.
 */
function graft(from, moves) {
  const branches = [from];
  const followed = new Set();
  for (const [parent, move] of moves) {
    const branch = grow(branches[parent] ?? from, move);
    if (!followed.has(parent)) choose(branch);
    followed.add(parent);
    branches.push(branch);
  }
}

/**
 * @param {Judged[]} moves
 * @param {Colour} first
 */
function summary(moves, first) {
  const sides = ["black", "white"].map((colour) => {
    const own = moves.filter((move) => colourAfter(first, move.number - 1) === colour);
    const counts = Object.entries(MISTAKES).flatMap(([verdict, mistake]) => {
      const count = own.filter((move) => move.verdict === verdict).length;
      const name = mistake?.name.toLowerCase() ?? "";
      return count === 0 ? [] : [`${count} ${count > 1 ? `${name.replace(/y$/, "ie")}s` : name}`];
    });
    return `${title(colour)}: ${counts.join(", ") || "no mistakes"}`;
  });
  return sides.join("\n");
}
