// The shapes that the page works with and stores. This file is for the type checker only.

/** @import * as Api from "./api.js" */

/** @typedef {Api.Colour} Colour */
/** @typedef {Api.Facts} Facts */
/** @typedef {Api.GameView} GameView */
/** @typedef {Api.Hint} Hint */
/** @typedef {Api.Position} Position */
/** @typedef {Api.SavedGame} SavedGame */
/** @typedef {Api.SeatView} SeatView */
/** @typedef {Api.Start} Start */
/** @typedef {Api.Status} Status */

/** @typedef {{point: string, colour: Colour, number?: number}} Stone */

/**
 * Every win rate and mate that the page keeps is Black's.
 * @typedef {{moves: string[], rate: number, mate: number | null}} Line
 */

/** @typedef {{depth: number, nodes: number, ms: number, lines: Line[]}} Found */

/** @typedef {{number: number, rate: number, verdict: string, remark: string | null, best: string}} Judged */

/**
 * What is known of a move besides the move.
 * @typedef {object} Notes
 * @property {string} [comment]
 * @property {[string, string][]} [properties] SGF's names and values.
 * @property {number} [rate] From the analysis.
 * @property {Judged} [review]
 * @property {boolean} [isChosen] Whether stepping forward takes it rather than the main line.
 */

/**
 * A study with what only the page knows: `at` is the node on the board, and `openingStones` are the
 * first moves, which a review does not judge.
 * @typedef {Omit<Api.Study, "nodes"> & {nodes: (Api.StudyNode & Notes)[], at?: number, openingStones?: number}} Study
 */

export {};
