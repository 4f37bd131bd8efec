// The shapes that the page exchanges with the server. This file is for the type checker only.

/** @typedef {"black" | "white"} Colour */

/**
 * The board before the first move.
 * @typedef {{rule: string, size: string, black: string[], white: string[], first: Colour}} Start
 */

/** @typedef {{start: Start, moves: string[]}} Spot */

/** @typedef {{point: string, colour: Colour, number?: number}} Stone */

/** @typedef {{outcome: Colour | "draw" | null, row: string[], forbidden: string[]}} Verdict */

/** @typedef {{verdict: Verdict, threat: {plies: number, defences: string[]} | null}} Facts */

/**
 * Every win rate and mate that the server sends is Black's.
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
 * A game with its variations. The first node is the start, and a parent comes before its children.
 * @typedef {object} Study
 * @property {Start} start
 * @property {[string, string]} names
 * @property {string} result
 * @property {string} reason
 * @property {(Notes & {parent: number, move: string})[]} nodes
 * @property {number} [at] The node on the board.
 * @property {number} [openingStones] The first moves, which a review does not judge.
 */

/**
 * A game as it is stored. Only the server reads its log.
 * @typedef {object} Game
 * @property {1} version
 * @property {Start} start
 * @property {string} opening
 * @property {(number | null)[]} levels
 * @property {number | null} clock_ms
 * @property {number} increment_ms
 * @property {number} thinking_ms
 * @property {unknown[]} log
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {Colour | null} colour
 * @property {number | null} ms
 * @property {boolean} isPerson
 * @property {boolean} isTicking
 * @property {boolean} isAwaited
 * @property {boolean} hasWon
 */

/**
 * A game as it is shown.
 * @typedef {object} Table
 * @property {Game} game
 * @property {Study} study
 * @property {[Seat, Seat]} seats
 * @property {{news: string, title: string, advice: string}} prompt
 * @property {"stone" | "colour" | "colour-or-pair" | "answer" | "engine" | "nothing"} awaits
 * @property {boolean} canUndo
 * @property {number} openingStones
 * @property {string[]} barred
 * @property {Verdict} verdict
 */

/** @typedef {{text: string, stones: string[]}} Advice */

export {};
