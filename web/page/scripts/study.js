// Studying a game: stepping through it and trying moves, with the analysis following.

import { Analysis } from "./analysis.js";
import { byId, complain, find, onClicks, toast } from "./dom.js";
import { Editor } from "./editor.js";
import { Graph } from "./graph.js";
import { LineList } from "./line-list.js";
import { drawMoves } from "./move-list.js";
import { emptyBoard, isOccupied, numbered, toMove } from "./points.js";
import { brief } from "./scores.js";
import { ask, Unreachable } from "./server.js";
import { keep, kept, lazily, prefer, preferences } from "./storage.js";
import { studyMarks } from "./study-marks.js";
import { drawNotes, drawScore, drawSituation } from "./study-panel.js";
import { Tools } from "./tools.js";
import { choose, following, grow, studyOf, Tree } from "./tree.js";

/** @import {Board} from "./board.js" */
/** @import {Engine} from "./server.js" */
/** @import {Branch} from "./tree.js" */
/** @import {Facts, Line, Study} from "./types.js" */

export class StudyMode {
  tree = new Tree(kept("study") ?? studyOf({ start: emptyBoard(), moves: [] }));
  tools;
  #board;
  #analysis;
  #editor = new Editor(this);
  #graph = new Graph(
    (branch) => this.goTo(branch),
    () => this.drawSoon(),
  );
  #lines = new LineList(byId("lines"), {
    hover: () => this.draw(),
    play: (moves) => this.play(moves),
  });
  /** Of the position on the board, once they have come. @type {Facts | undefined} */
  #facts;
  /** @type {string | null} */
  #hovered = null;
  #tab = "moves";
  #isActive = false;
  #frame = 0;
  #saveSoon = lazily(() => keep("study", this.tree.toStudy()));

  /**
   * @param {Board} board
   * @param {Engine} engine
   */
  constructor(board, engine) {
    this.#board = board;
    this.#analysis = new Analysis(engine, () => this.drawSoon());
    this.tools = new Tools(this, engine);
    this.#listen();
    this.showTab("moves");
  }

  /** @type {Record<string, () => unknown>} */
  keys = {
    ArrowLeft: () => this.goTo(this.tree.current.parent),
    ArrowRight: () => this.goTo(following(this.tree.current)),
    ArrowUp: () => this.#stepAside(-1),
    ArrowDown: () => this.#stepAside(1),
    Home: () => this.goTo(this.tree.root),
    End: () => this.goTo(this.tree.line().at(-1)),
    Delete: () => byId("delete").click(),
    " ": () => this.play(this.#bestLines()[0]?.moves.slice(0, 1) ?? []),
    a: () => byId("analysing").click(),
  };

  enter() {
    this.#isActive = true;
    this.#arrive();
  }

  leave() {
    this.#isActive = false;
    this.tools.dismiss(true);
    this.#analysis.stop();
  }

  /**
   * Puts `study` on the board. With `news`, a study that is lost by this can be had back.
   * @param {Study} study
   */
  load(study, news = "") {
    const before = this.tree;
    this.tools.dismiss(true);
    this.tree = new Tree(study);
    this.#arrive();
    const { black, white } = before.header.start;
    const isEmpty = before.root.children.length + black.length + white.length === 0;
    if (news) toast(news, isEmpty ? {} : { undo: () => this.load(before.toStudy()) });
  }

  /** @param {Branch | null | undefined} branch */
  goTo(branch) {
    if (!branch || branch === this.tree.current) return;
    this.tree.goTo(branch);
    this.#arrive();
  }

  /** @param {string[]} moves */
  async play(moves) {
    const { tree } = this;
    const isNew = !tree.current.children.some((child) => child.move === moves[0]);
    if (moves.length === 0) return;
    tree.goTo(moves.reduce(grow, tree.current));
    await this.#arrive(isNew ? tree.path().at(-moves.length) : undefined);
  }

  /** @param {string} point */
  choose(point) {
    if (this.#tab === "setup") this.#editor.paint(point);
    else if (!isOccupied(this.tree.position(), point) && !this.#facts?.status.outcome)
      this.#playOn(point);
  }

  /** @param {string | null} point */
  hover(point) {
    this.#hovered = point;
    this.drawSoon();
  }

  /** @param {string} name */
  showTab(name) {
    this.#tab = name;
    for (const tab of byId("tabs").querySelectorAll("button")) {
      tab.setAttribute("aria-selected", `${tab.value === name}`);
      byId(`tab-${tab.value}`).hidden = tab.value !== name;
    }
    this.draw();
  }

  /** Lets the analysis run, unless a tool has the engine. */
  analyse() {
    if (this.#isActive && !this.tools.isBusy) this.#analysis.follow(this.tree.position());
    else this.#analysis.stop();
    this.draw();
  }

  drawSoon() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.draw();
    });
  }

  draw() {
    if (!this.#isActive) return;
    const { tree } = this;
    const [position, facts] = [tree.position(), this.#facts];
    const [found, colour] = [this.#analysis.of(position), toMove(position)];
    const lines = this.#bestLines();
    if (lines[0]) tree.current.notes.rate = lines[0].rate;
    this.#lines.draw(
      lines.map((line) => ({ score: brief(line, colour), colour, moves: line.moves, lead: 1 })),
    );
    this.#drawBoard(lines);
    drawScore(found, lines[0], facts, this.#analysis.isRunning || this.tools.isBusy);
    drawSituation(position, facts);
    drawNotes(tree);
    this.#graph.draw(tree);
    drawMoves(byId("study-moves"), tree, (index, move) => {
      const parent = this.tree.line()[index]?.parent;
      this.goTo(parent?.children.find((child) => child.move === move));
    });
    this.#editor.draw();
    this.#saveSoon();
  }

  /**
   * A proof takes the place of the analysis, whose mate would give the same win a second length.
   * @returns {Line[]}
   */
  #bestLines() {
    const proved = this.#facts?.proved;
    if (!proved) return this.#analysis.of(this.tree.position())?.lines ?? [];
    const { winner, line } = proved;
    return [{ moves: line, rate: winner === "black" ? 1 : 0, mate: line.length }];
  }

  /** @param {Line[]} lines */
  #drawBoard(lines) {
    const [position, facts] = [this.tree.position(), this.#facts];
    const isEditing = this.#tab === "setup";
    const pointed = isEditing ? undefined : lines.find((line) => line.moves[0] === this.#hovered);
    const shown = this.#lines.hovered ?? this.tools.shownLine ?? pointed?.moves;
    const defences = (preferences.isAnalysing && facts?.threat?.defences) || [];
    const next = facts?.status.outcome ? null : toMove(position);
    this.#board.draw({
      position,
      status: facts?.status,
      next: isEditing ? this.#editor.brush : next,
      marks: shown || isEditing ? [] : studyMarks(this.tree, lines, defences),
      preview: numbered(shown ?? [], toMove(position)),
    });
  }

  /**
   * Plays `point`. Within a proof, a defence gets its answer, and stepping forward shows the rest.
   * @param {string} point
   */
  async #playOn(point) {
    const played = this.play([point]);
    const { current } = this.tree;
    await played;
    const proved = this.tree.current === current && this.#facts?.proved;
    if (!proved) return;
    let end = current;
    for (const move of proved.line) {
      end = grow(end, move);
      choose(end);
    }
    if (toMove(this.tree.position()) === proved.winner) this.goTo(following(current));
    else this.draw();
  }

  /**
   * Draws the position at once, then asks about it.
   * @param {Branch} [added] A new move, which goes again if the rules refuse it.
   */
  async #arrive(added) {
    this.#facts = undefined;
    this.#hovered = null;
    this.tools.dismiss(false);
    this.analyse();
    await this.askFacts(added);
  }

  /** @param {Branch} [added] As for arriving. */
  async askFacts(added) {
    const { tree } = this;
    const { current } = tree;
    const isStillHere = () => this.tree === tree && tree.current === current;
    try {
      const facts = await ask("facts", { position: tree.position() });
      if (isStillHere()) this.#facts = facts;
      this.draw();
    } catch (error) {
      complain(error);
      if (added && !(error instanceof Unreachable)) {
        tree.remove(added);
        this.#arrive();
      }
    }
  }

  /**
   * Goes to the next variation at the last fork.
   * @param {number} step
   */
  #stepAside(step) {
    const fork = this.tree.path().findLast((branch) => Number(branch.parent?.children.length) > 1);
    const siblings = fork?.parent?.children ?? [];
    if (fork) this.goTo(siblings.at((siblings.indexOf(fork) + step) % siblings.length));
  }

  #delete() {
    const before = this.tree.toStudy();
    this.tools.dismiss(true);
    this.tree.remove(this.tree.current);
    this.#arrive();
    toast("The moves from there on are deleted.", { undo: () => this.load(before) });
  }

  #listen() {
    const press = (/** @type {string} */ key) => () => this.keys[key]?.();
    onClicks({
      "to-first": press("Home"),
      "to-back": press("ArrowLeft"),
      "to-next": press("ArrowRight"),
      "to-last": press("End"),
      delete: () => this.#delete(),
      promote: () => {
        this.tree.promote();
        this.draw();
      },
      deeper: () => {
        this.#analysis.goDeeper(this.tree.position());
        this.draw();
      },
    });
    for (const tab of byId("tabs").querySelectorAll("button")) {
      tab.addEventListener("click", () => this.showTab(tab.value));
    }
    const [isOn, lines] = [
      find("analysing", HTMLInputElement),
      find("line-count", HTMLSelectElement),
    ];
    isOn.checked = preferences.isAnalysing;
    lines.value = `${preferences.lines}`;
    for (const control of [isOn, lines]) {
      control.addEventListener("change", () => {
        prefer({ isAnalysing: isOn.checked, lines: Number(lines.value) });
        this.analyse();
      });
    }
    document.addEventListener("visibilitychange", () => this.analyse());
  }
}
