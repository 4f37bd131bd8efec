// Win rates and verdicts in words and signs.

/** @import {Colour, Line} from "./types.js" */

/** @type {Record<string, {sign: string, name: string} | undefined>} */
export const MISTAKES = {
  inaccuracy: { sign: "?!", name: "Inaccuracy" },
  mistake: { sign: "?", name: "Mistake" },
  blunder: { sign: "??", name: "Blunder" },
  "missed-win": { sign: "×", name: "Missed win" },
};

/**
 * @param {number} rate Black's.
 * @param {Colour} colour
 */
export function rateFor(rate, colour) {
  return colour === "black" ? rate : 1 - rate;
}

/** @param {number} rate */
export function percent(rate) {
  return `${Math.round(100 * rate)}%`;
}

/**
 * The winner's own moves in a line of `plies`.
 * @param {number} plies
 */
export function movesIn(plies) {
  return Math.ceil(Math.abs(plies) / 2);
}

/**
 * The chances of `colour`: `54%`, or `W3` and `L3` for a forced win or loss in three moves.
 * @param {Line} line
 * @param {Colour} colour
 */
export function brief({ rate, mate }, colour) {
  const own = rateFor(rate, colour);
  return mate === null ? percent(own) : `${own > 0.5 ? "W" : "L"}${movesIn(mate)}`;
}

/** @param {Line} line */
export function headline({ rate, mate }) {
  const leader = rate >= 0.5 ? "Black" : "White";
  if (mate !== null) return `${leader} wins in ${movesIn(mate)}`;
  return percent(rate) === "50%" ? "Level" : `${leader} ${percent(Math.max(rate, 1 - rate))}`;
}
