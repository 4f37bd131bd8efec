// A game with its variations, and the place in it that is on the board.

import { coordinates, dimensions, fromSgf, PASS, pointAt, toSgf } from "./points.js";

/** @import {Size} from "./points.js" */
/** @import {Notes, Position, Start, Study} from "./types.js" */

/** @typedef {{move: string, parent: Branch | null, children: Branch[], notes: Notes}} Branch */

/** The SGF properties whose values begin with a point. */
const POINT_MARKS = ["LB", "TR", "CR", "SQ", "MA", "SL"];

/**
 * A study with one line of moves, at its end.
 * @param {Position} position
 * @returns {Study}
 */
export function studyOf({ start, moves }) {
  const nodes = ["", ...moves].map((move, index) => ({ parent: Math.max(0, index - 1), move }));
  return { start, names: ["", ""], result: "", reason: "", nodes, at: moves.length };
}

export class Tree {
  /** @param {Study} study Without `at`, the end of its main line is on the board. */
  constructor({ nodes, at, ...header }) {
    this.header = header;
    /** @type {Branch[]} */
    const branches = [];
    for (const { parent, move, ...notes } of nodes) {
      const branch = { move, parent: branches[parent] ?? null, children: [], notes };
      branch.parent?.children.push(branch);
      branches.push(branch);
    }
    /** @type {Branch} */
    this.root = branches[0] ?? { move: "", parent: null, children: [], notes: {} };
    /** @type {Branch} */
    this.current = branches[at ?? -1] ?? this.line(this.root).at(-1) ?? this.root;
  }

  /** @returns {Study} */
  toStudy() {
    /** @type {Study["nodes"]} */
    const nodes = [];
    const waiting = [{ branch: this.root, parent: 0 }];
    let at = 0;
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { branch, parent } = next;
      if (branch === this.current) at = nodes.length;
      for (const child of branch.children.toReversed()) {
        waiting.push({ branch: child, parent: nodes.length });
      }
      nodes.push({ parent, move: branch.move, ...branch.notes });
    }
    return { ...this.header, nodes, at };
  }

  /** The moves that lead to `branch`. */
  path(branch = this.current) {
    const path = [];
    for (let at = branch; at.parent; at = at.parent) path.push(at);
    return path.reverse();
  }

  /** The moves that lead to `branch`, and those that stepping forward would show. */
  line(branch = this.current) {
    const line = this.path(branch);
    for (let at = following(branch); at; at = following(at)) line.push(at);
    return line;
  }

  /** @returns {Position} */
  position(branch = this.current) {
    return { start: this.header.start, moves: this.path(branch).map((step) => step.move) };
  }

  /** @param {Branch} branch */
  goTo(branch) {
    this.current = branch;
    for (const step of this.path()) choose(step);
  }

  /** Makes the current move part of the main line. */
  promote() {
    for (const step of this.path()) {
      const siblings = step.parent?.children ?? [];
      // The result was that of the line that is put aside.
      if (siblings[0] !== step) this.header = { ...this.header, result: "", reason: "" };
      siblings.unshift(...siblings.splice(siblings.indexOf(step), 1));
    }
  }

  isOnMainLine(branch = this.current) {
    return this.path(branch).every((step) => step.parent?.children[0] === step);
  }

  /** @param {Branch} branch */
  remove(branch) {
    const { parent } = branch;
    if (!parent) return;
    if (this.isOnMainLine(branch)) this.header = { ...this.header, result: "", reason: "" };
    if (this.path().includes(branch)) this.current = parent;
    parent.children = parent.children.filter((child) => child !== branch);
  }
}

/**
 * The move that stepping forward shows.
 * @param {Branch} branch
 */
export function following({ children }) {
  return children.find((child) => child.notes.isChosen) ?? children[0];
}

/** @param {Branch} branch */
export function choose(branch) {
  const siblings = branch.parent?.children ?? [];
  for (const sibling of siblings) delete sibling.notes.isChosen;
  if (siblings[0] !== branch) branch.notes.isChosen = true;
}

/**
 * The branch of `move` after `parent`, which is added if it is new.
 * @param {Branch} parent
 * @param {string} move
 */
export function grow(parent, move) {
  const known = parent.children.find((child) => child.move === move);
  /** @type {Branch} */
  const branch = known ?? { move, parent, children: [], notes: {} };
  if (!known) parent.children.push(branch);
  return branch;
}

/**
 * The labels and signs that a file puts on the board at `branch`.
 * @param {Branch} branch
 * @param {Start} start
 */
export function labelsAt({ notes }, start) {
  /** @type {Record<string, string | undefined>} */
  const signs = { TR: "△", CR: "○", SQ: "□", MA: "×" };
  return (notes.properties ?? []).flatMap(([name, value]) => {
    const point = fromSgf(value, dimensions(start.size));
    const text = name === "LB" ? value.slice(3, 7) : signs[name];
    return point && text ? [{ point, text }] : [];
  });
}

/**
 * `study` with every point moved, on a board of `size`. Scores are dropped: they may not hold there.
 * @param {Study} study
 * @param {Size} size
 * @param {(x: number, y: number) => [number, number]} map
 * @returns {Study}
 */
export function moved(study, size, map) {
  const before = dimensions(study.start.size);
  /** @param {string} point */
  const image = (point) => {
    const { x, y } = coordinates(point);
    const found = pointAt(...map(x, y), size);
    if (!found) throw new Error(`${point} would leave the board`);
    return found;
  };
  /** @type {(property: [string, string]) => [string, string]} */
  const movedProperty = ([name, value]) => {
    const point = POINT_MARKS.includes(name) && fromSgf(value, before);
    return [name, point ? toSgf(image(point), size) + value.slice(2) : value];
  };
  const { black, white } = study.start;
  const stones = { black: black.map(image), white: white.map(image) };
  return {
    ...study,
    start: { ...study.start, ...stones, size: `${size.width}x${size.height}` },
    nodes: study.nodes.map(({ rate, review, properties, move, ...node }) => ({
      ...node,
      move: move && move !== PASS ? image(move) : move,
      ...(properties && { properties: properties.map(movedProperty) }),
    })),
  };
}
