// The moves of the line on the board, with the other moves at each fork.

import { button, dot, html, redraw } from "./dom.js";
import { colourAfter } from "./points.js";
import { MISTAKES, percent } from "./scores.js";

/** @import {Branch, Tree} from "./tree.js" */

/**
 * @param {HTMLElement} list
 * @param {Tree} tree
 * @param {(index: number, move: string) => void} go To `move` after `index` moves of the line.
 */
export function drawMoves(list, tree, go) {
  const [line, { first }] = [tree.line(), tree.header.start];
  const forks = line.map((branch) => (branch.parent?.children ?? []).map((one) => one.move));
  const state = [first, forks, line.map(({ move, notes }) => [move, notes.review])];
  const isNew = redraw(list, state, () =>
    line.flatMap((branch, index) => {
      const cell = moveCell(branch, index + 1, colourAfter(first, index), go);
      const moves = forks[index] ?? [];
      return moves.length > 1 ? [cell, forkRow(moves, branch.move, index, go)] : [cell];
    }),
  );
  const cell = list.querySelectorAll(".move")[line.indexOf(tree.current)];
  const before = list.querySelector("[aria-current]");
  if (cell === before && !isNew) return;
  before?.removeAttribute("aria-current");
  cell?.setAttribute("aria-current", "true");
  // Scrolling it into view would move a narrow page too.
  if (cell instanceof HTMLElement) list.scrollTop = cell.offsetTop - list.clientHeight / 2 + 16;
}

/**
 * @param {Branch} branch
 * @param {number} number
 * @param {string} colour
 * @param {(index: number, move: string) => void} go
 */
function moveCell({ move, notes: { review } }, number, colour, go) {
  const mistake = MISTAKES[review?.verdict ?? ""];
  return button(
    `move ${colour} ${mistake ? review?.verdict : ""}`,
    () => go(number - 1, move),
    html("span", { class: "number" }, `${number}`),
    dot(colour),
    html("span", { class: "text" }, mistake ? `${move} ${mistake.sign}` : move),
    html("span", { class: "rate", title: "Black's win rate" }, review ? percent(review.rate) : ""),
  );
}

/**
 * @param {string[]} moves The main line's first.
 * @param {string} shown
 * @param {number} index
 * @param {(index: number, move: string) => void} go
 */
function forkRow(moves, shown, index, go) {
  const others = moves.filter((move) => move !== shown);
  const text = (/** @type {string} */ move) => (move === moves[0] ? `${move} (main)` : move);
  const chips = others.map((move) => button("small", () => go(index, move), text(move)));
  return html("div", { class: "forks" }, `Or ${index + 1}.`, ...chips);
}
