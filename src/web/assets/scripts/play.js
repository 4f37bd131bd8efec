// Playing a game. The server judges every command; a stone is drawn before it has answered.

import { byId, complain, onClicks, toast, write } from "./dom.js";
import { drawMoves } from "./move-list.js";
import { drawSeats, drawTable } from "./play-panel.js";
import { isOccupied, numbered, toMove } from "./points.js";
import { ask, Unreachable } from "./server.js";
import { keep } from "./storage.js";
import { following, Tree } from "./tree.js";

/** @import {Board} from "./board.js" */
/** @import {Thinker} from "./server.js" */
/** @import {Branch} from "./tree.js" */
/** @import {Advice, Game, Study, Table} from "./types.js" */

/** An answer that comes at once is easy to miss. The engine's clock stands meanwhile. */
const BREATH_MS = 350;
const RETRY_MS = 3000;

export class Play {
  #board;
  #thinker;
  #study;
  /** @type {{table: Table, tree: Tree} | null} */
  #state = null;
  /** When the clocks were read; null while the engine's is held. @type {number | null} */
  #readAt = null;
  /** Stones that the server has yet to confirm. @type {string[]} */
  #unconfirmed = [];
  /** @type {Advice | null} */
  #hint = null;
  #commands = Promise.resolve();
  #waiting = 0;
  #turnTimer = 0;
  #isActive = false;
  #isPaused = false;

  /**
   * @param {Board} board
   * @param {Thinker} thinker
   * @param {(study: Study, reviews: boolean) => void} study
   */
  constructor(board, thinker, study) {
    this.#board = board;
    this.#thinker = thinker;
    this.#study = study;
    onClicks({
      undo: () => this.#send("undo"),
      hint: () => this.#askForHint(),
      draw: () => this.#send("draw"),
      resign: () => this.#send("resign"),
      pause: () => this.#pause(!this.#isPaused),
      "study-game": () => this.#handOver(false),
    });
    window.setInterval(() => this.#tick(), 100);
  }

  /** @type {Record<string, () => unknown>} */
  keys = {
    ArrowLeft: () => this.#look((tree) => tree.current.parent),
    ArrowRight: () => this.#look((tree) => following(tree.current)),
    Home: () => this.#look((tree) => tree.root),
    End: () => this.#look((tree) => tree.line().at(-1)),
    u: () => byId("undo").click(),
    h: () => byId("hint").click(),
  };

  /**
   * Starts `game`, or takes it up again.
   * @param {Game} game
   */
  begin(game) {
    return this.#queue(async () => {
      const before = this.#state;
      this.#adopt(await ask("/game", { game, command: "time" }));
      this.#pause(false);
      if (before && before.table.awaits !== "nothing" && before.tree.root.children.length > 0) {
        const undo = () => this.begin(before.table.game).catch(complain);
        toast("The unfinished game was put aside.", { undo });
      }
    });
  }

  enter() {
    this.#isActive = true;
    this.#callEngine(BREATH_MS);
    this.draw();
  }

  leave() {
    this.#holdEngine();
    this.#isActive = false;
  }

  get awaitsStone() {
    return this.#state?.table.awaits === "stone";
  }

  /** @param {string} point */
  choose(point) {
    if (!this.#state) return;
    const { table, tree } = this.#state;
    if (following(tree.current)) {
      this.keys.End?.();
    } else if (table.awaits.startsWith("colour") || table.awaits === "answer") {
      this.#send(point);
    } else if (table.awaits === "stone" && !isOccupied(this.#spot(tree), point)) {
      // A barred point is sent all the same, for the server to say why.
      const isBarred = [...table.barred, ...table.verdict.forbidden].includes(point);
      if (!isBarred) this.#unconfirmed.push(point);
      this.#send(point);
    }
  }

  draw() {
    if (!this.#state || !this.#isActive) return;
    const { table, tree } = this.#state;
    const spot = this.#spot(tree);
    const isPresent = !following(tree.current) && this.#unconfirmed.length === 0;
    const next = isPresent && table.awaits === "stone" ? toMove(spot) : null;
    this.#board.draw({
      spot,
      next,
      verdict: isPresent ? table.verdict : undefined,
      marks: [],
      barred: isPresent ? table.barred : [],
      preview: isPresent ? numbered(this.#hint?.stones ?? [], toMove(spot)) : [],
    });
    const due = table.awaits === "stone" ? toMove(tree.spot(tree.line().at(-1))) : null;
    drawTable(table, due, (choice) => this.#decide(choice));
    drawMoves(byId("game-moves"), tree, (index) => this.#look((now) => now.line()[index]));
    write({ "hint-text": this.#hint?.text ?? "" });
    drawSeats(table, this.#elapsed());
  }

  /** @param {Tree} tree */
  #spot(tree) {
    const { start, moves } = tree.spot();
    return { start, moves: [...moves, ...this.#unconfirmed] };
  }

  #elapsed() {
    return this.#readAt === null ? 0 : performance.now() - this.#readAt;
  }

  /** @param {(tree: Tree) => Branch | null | undefined} pick */
  #look(pick) {
    const branch = this.#state && pick(this.#state.tree);
    if (branch) this.#state?.tree.goTo(branch);
    this.draw();
  }

  /** @param {string} choice */
  #decide(choice) {
    const game = this.#state?.table.game;
    if (choice === "review") this.#handOver(true);
    else if (choice !== "rematch") this.#send(choice);
    else if (game)
      this.begin({ ...game, levels: game.levels.toReversed(), log: [] }).catch(complain);
  }

  /** @param {boolean} reviews */
  #handOver(reviews) {
    if (!this.#state) return;
    const { table, tree } = this.#state;
    this.#study({ ...tree.toStudy(), openingStones: table.openingStones }, reviews);
  }

  /**
   * Runs `change` after those before it, with the engine held until the last is done.
   * @param {() => Promise<void>} change
   */
  #queue(change) {
    this.#waiting += 1;
    this.#holdEngine();
    this.draw();
    const done = this.#commands.then(change).finally(() => {
      this.#waiting -= 1;
      this.#callEngine(BREATH_MS);
      this.draw();
    });
    this.#commands = done.catch(() => {});
    return done;
  }

  /** @param {string} command */
  #send(command) {
    const change = async () => {
      try {
        this.#adopt(await ask("/game", { game: this.#state?.table.game, command }));
      } finally {
        this.#unconfirmed = this.#unconfirmed.filter((point) => point !== command);
      }
    };
    this.#queue(change).catch(complain);
  }

  /** @param {Table} table */
  #adopt(table) {
    this.#state = { table, tree: new Tree(table.study) };
    this.#readAt = table.awaits === "engine" ? null : performance.now();
    this.#hint = null;
    keep("game", table.game);
  }

  #holdEngine() {
    window.clearTimeout(this.#turnTimer);
    if (this.#isActive) this.#thinker.stop();
    if (this.#state?.table.awaits === "engine") this.#readAt = null;
  }

  /** @param {number} delay */
  #callEngine(delay) {
    window.clearTimeout(this.#turnTimer);
    const isDue = this.#state?.table.awaits === "engine" && this.#waiting === 0;
    if (isDue && this.#isActive && !this.#isPaused) {
      this.#turnTimer = window.setTimeout(() => this.#letEnginePlay(), delay);
    }
  }

  async #letEnginePlay() {
    this.#readAt = performance.now();
    try {
      const job = { kind: "turn", game: this.#state?.table.game };
      await this.#thinker.run(job, (/** @type {Table} */ table) => {
        this.#adopt(table);
        this.#callEngine(BREATH_MS);
        this.draw();
      });
    } catch (error) {
      this.#readAt = null;
      complain(error);
      if (error instanceof Unreachable) this.#callEngine(RETRY_MS);
    }
  }

  async #askForHint() {
    const waiting = { text: "Looking…", stones: [] };
    /** @param {Advice | null} hint */
    const show = (hint) => {
      this.#hint = hint;
      this.draw();
    };
    show(waiting);
    await this.#thinker.run({ kind: "hint", game: this.#state?.table.game }, show).catch(complain);
    if (this.#hint === waiting) show(null);
  }

  /** @param {boolean} isPaused */
  #pause(isPaused) {
    this.#isPaused = isPaused;
    byId("pause").setAttribute("aria-pressed", `${isPaused}`);
    byId("pause").lastChild?.replaceWith(isPaused ? "Go on" : "Pause");
    this.#holdEngine();
    this.#callEngine(0);
  }

  #tick() {
    const table = this.#state?.table;
    if (!table) return;
    const elapsed = this.#elapsed();
    drawSeats(table, elapsed);
    const isUp = table.seats.some(
      (seat) => seat.isPerson && seat.isTicking && elapsed > Number(seat.ms),
    );
    if (isUp && this.#waiting === 0) this.#send("time");
  }
}
