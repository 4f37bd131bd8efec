// Drawing the board.

import { byId, find, redraw, svg } from "./dom.js";
import { coordinates, dimensions, letter, pointAt, stonesOf } from "./points.js";
import { MISTAKES } from "./scores.js";
import { preferences } from "./storage.js";

/** @import {Size} from "./points.js" */
/** @import {Colour, Position, Stone, Status} from "./types.js" */

/**
 * @typedef {object} Mark
 * @property {string} point
 * @property {keyof typeof MARKS} kind
 * @property {string} [tone] A further class.
 * @property {string} [text]
 */

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Status | undefined} status
 * @property {Colour | null} next The stone that a click would place.
 * @property {Mark[]} marks
 * @property {string[]} [barred] Points to shade.
 * @property {Stone[]} preview A line of play, drawn faintly.
 */

const STEP = 40;
const MARGIN = 44;
const RADIUS = 18.8;
const CELL = { x: -STEP / 2, y: -STEP / 2, width: STEP, height: STEP };

/** @param {number} reach */
const cross = (reach) =>
  `M${-reach} ${-reach}L${reach} ${reach}M${-reach} ${reach}L${reach} ${-reach}`;

const MARKS = {
  foul: () => svg("path", { class: "cross", d: cross(7.5) }),
  lost: () => svg("path", { class: "cross lost", d: cross(4.5) }),
  defence: () => svg("circle", { class: "defence", r: 18.5 }),
  winning: () => svg("circle", { class: "winning", r: 18.5 }),
  /** @param {Mark} mark */
  branch: ({ tone }) => svg("circle", { class: `branch ${tone}`, r: 18.8 }),
  /** @param {Mark} mark */
  label: ({ text = "" }) => svg("text", { class: "label" }, text),
  /** @param {Mark} mark */
  candidate: ({ tone, text = "" }) =>
    svg(
      "g",
      { class: `candidate ${tone}` },
      svg("circle", { r: 15.5 }),
      svg("text", { class: text.length > 2 ? "long" : "" }, text),
    ),
  /** @param {Mark} mark */
  badge: ({ tone = "" }) =>
    svg(
      "g",
      { class: `badge ${tone}`, transform: "translate(14 -14)" },
      svg("circle", { r: 9.5 }),
      svg("text", {}, MISTAKES[tone]?.sign ?? ""),
    ),
};

/**
 * @param {Mark["kind"]} kind
 * @param {string[]} points
 * @returns {Mark[]}
 */
export function marksOn(kind, points = []) {
  return points.map((point) => ({ point, kind }));
}

export class Board {
  element = find("board", SVGSVGElement);
  size = dimensions("15");
  /** @type {Scene | null} */
  scene = null;
  #layers = {
    grid: svg("g"),
    barred: svg("g"),
    stones: svg("g"),
    marks: svg("g"),
    preview: svg("g"),
    aim: svg("g"),
  };
  /** @type {{point: string, isFirm: boolean} | null} */
  #aim = null;

  constructor() {
    this.element.append(...Object.values(this.#layers));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { position, status, preview } = scene;
    const { grid, barred, stones, marks: marked, preview: faint } = this.#layers;
    this.scene = scene;
    this.size = dimensions(position.start.size);
    if (redraw(grid, this.size, () => gridOf(this.size))) this.#fit();
    redraw(barred, [this.size, scene.barred], () =>
      (scene.barred ?? []).map((point) =>
        this.#at(point, "", svg("rect", { class: "barred", ...CELL })),
      ),
    );
    redraw(stones, [position, preferences.hasNumbers], () => this.#stones(position));
    const marks = [
      ...marksOn("foul", status?.forbidden),
      ...marksOn("winning", status?.row),
      ...scene.marks,
    ];
    redraw(marked, [this.size, marks], () =>
      marks.map((mark) => this.#at(mark.point, "", MARKS[mark.kind](mark))),
    );
    redraw(faint, [this.size, preview], () =>
      preview.map((stone) => this.#stone(stone, "faint", true)),
    );
    this.#drawAim();
  }

  /**
   * Shows where a stone would go. A firm aim, by key or by touch, gets a frame.
   * @param {string | null} point
   */
  aimAt(point, isFirm = false) {
    this.#aim = point === null ? null : { point, isFirm };
    this.#drawAim();
  }

  /** @param {MouseEvent} event */
  pointUnder({ clientX, clientY }) {
    const screen = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(screen);
    return pointAt(Math.round(x / STEP), this.size.height - 1 - Math.round(y / STEP), this.size);
  }

  /** The distance between two lines on the screen. */
  get pitch() {
    return STEP * (this.element.getScreenCTM()?.a ?? 1);
  }

  /** @param {string} point */
  colourAt(point) {
    return (
      this.scene && stonesOf(this.scene.position).find((stone) => stone.point === point)?.colour
    );
  }

  #fit() {
    const span = (/** @type {number} */ lines) => (lines - 1) * STEP + 2 * MARGIN;
    const [width, height] = [span(this.size.width), span(this.size.height)];
    this.element.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width} ${height}`);
    byId("main").style.setProperty("--ratio", `${width / height}`);
    this.#aim = null;
  }

  #drawAim() {
    const [aim, colour] = [this.#aim, this.scene?.next];
    const isOpen = aim && colour && !this.colourAt(aim.point);
    const isMarked = this.scene?.preview.some((stone) => stone.point === aim?.point);
    const frame = svg("rect", { class: "aim", ...CELL, rx: 6 });
    this.element.classList.toggle("playable", Boolean(isOpen));
    this.#layers.aim.replaceChildren(
      ...(isOpen && !isMarked ? [this.#stone({ point: aim.point, colour }, "ghost", false)] : []),
      ...(aim?.isFirm ? [this.#at(aim.point, "", frame)] : []),
    );
  }

  /** @param {Position} position */
  #stones(position) {
    const [stones, last] = [stonesOf(position), position.moves.at(-1)];
    const { hasNumbers } = preferences;
    const shadow = () => svg("circle", { class: "shadow", cx: 1.2, cy: 2.2, r: 21.5 });
    const drawn = [
      ...stones.map((stone) => this.#at(stone.point, "", shadow())),
      ...stones.map((stone) =>
        this.#stone(stone, stone.point === last ? "placed last" : "placed", hasNumbers),
      ),
    ];
    if (last && !hasNumbers && stones.at(-1)?.point === last) {
      drawn.push(this.#at(last, "", svg("circle", { class: "last-move", r: 4.5 })));
    }
    return drawn;
  }

  /**
   * @param {Stone} stone
   * @param {string} classes
   * @param {boolean} hasNumber
   */
  #stone({ point, colour, number }, classes, hasNumber) {
    const drawn = this.#at(point, `stone ${colour} ${classes}`, svg("circle", { r: RADIUS }));
    if (hasNumber && number) {
      drawn.append(svg("text", { class: number > 99 ? "long" : "" }, `${number}`));
    }
    return drawn;
  }

  /**
   * @param {string} point
   * @param {string} classes
   * @param {SVGElement} child
   */
  #at(point, classes, child) {
    const { x, y } = coordinates(point);
    const transform = `translate(${x * STEP} ${(this.size.height - 1 - y) * STEP})`;
    return svg("g", { class: classes, transform, "data-point": point }, child);
  }
}

/** @param {Size} size */
function gridOf({ width, height }) {
  const [right, bottom] = [(width - 1) * STEP, (height - 1) * STEP];
  const columns = Array.from({ length: width }, (_, x) => x);
  const rows = Array.from({ length: height }, (_, y) => y);
  const lines = [
    ...columns.map((x) => `M${x * STEP} 0V${bottom}`),
    ...rows.map((y) => `M0 ${y * STEP}H${right}`),
  ];
  /** @type {(x: number, y: number, text: string) => SVGElement} */
  const label = (x, y, text) => svg("text", { class: "coordinate", x, y }, text);
  return [
    svg("path", { class: "grid-lines", d: lines.join("") }),
    svg("rect", { class: "grid-edge", width: right, height: bottom }),
    ...starsOf({ width, height }).map(([x, y]) =>
      svg("circle", { class: "star", cx: x * STEP, cy: bottom - y * STEP, r: 3.2 }),
    ),
    ...columns.flatMap((x) => [-31, bottom + 30].map((y) => label(x * STEP, y, letter(x)))),
    ...rows.flatMap((y) => [-31, right + 31].map((x) => label(x, bottom - y * STEP, `${y + 1}`))),
  ];
}

/**
 * @param {Size} size
 * @returns {[number, number][]}
 */
function starsOf({ width, height }) {
  /** @type {[number, number][]} */
  const stars = [[width >> 1, height >> 1]];
  if (Math.min(width, height) < 11) return stars;
  for (const x of [3, width - 4]) stars.push([x, 3], [x, height - 4]);
  return stars;
}
