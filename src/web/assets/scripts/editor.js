// Setting up a position, and turning or shifting a whole study.

import { complain, find, onClicks } from "./dom.js";
import { field, setFields, sizeAfter } from "./forms.js";
import { asStart, dimensions, emptyBoard, toMove } from "./points.js";
import { ask } from "./server.js";
import { moved, studyOf } from "./tree.js";

/** @import {Size} from "./points.js" */
/** @import {Desk} from "./study.js" */
/** @import {Colour, Start} from "./types.js" */

/** @type {Record<string, ((x: number, y: number, size: Size) => [number, number]) | undefined>} */
const MOTIONS = {
  rotate: (x, y, { width }) => [y, width - 1 - x],
  mirror: (x, y, { width }) => [width - 1 - x, y],
  flip: (x, y, { height }) => [x, height - 1 - y],
  left: (x, y) => [x - 1, y],
  right: (x, y) => [x + 1, y],
  up: (x, y) => [x, y + 1],
  down: (x, y) => [x, y - 1],
};

export class Editor {
  #desk;
  #form = find("tab-setup", HTMLFormElement);
  #shown = "";

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    onClicks({ clear: () => this.#clear() });
    this.#form.addEventListener("change", (event) => this.#change(event));
    for (const button of this.#form.querySelectorAll("button[value]")) {
      button.addEventListener("click", () => this.#move(button.getAttribute("value") ?? ""));
    }
  }

  /** The colour that a click adds; null when it erases. */
  get brush() {
    return /** @type {Colour | ""} */ (field(this.#form, "brush").value) || null;
  }

  /**
   * A click on a stone of the brush's own colour takes it away.
   * @param {string} point
   */
  paint(point) {
    const [start, { brush }] = [asStart(this.#desk.tree.spot()), this];
    const adds = brush && !start[brush].includes(point);
    start.black = start.black.filter((stone) => stone !== point);
    start.white = start.white.filter((stone) => stone !== point);
    if (adds) start[brush].push(point);
    this.#restart(start);
  }

  /** Leaves the form alone while the position is the same, since a list in it may be open. */
  draw() {
    const spot = this.#desk.tree.spot();
    const values = { rule: spot.start.rule, ...dimensions(spot.start.size), first: toMove(spot) };
    if (JSON.stringify(values) !== this.#shown) setFields(this.#form, values);
    this.#shown = JSON.stringify(values);
  }

  /** @param {Start} start */
  #restart(start) {
    const hasMoves = this.#desk.tree.root.children.length > 0;
    this.#desk.load(
      studyOf({ start, moves: [] }),
      hasMoves ? "The stones are now a set-up position." : "",
    );
  }

  #clear() {
    const { rule, size } = this.#desk.tree.header.start;
    this.#desk.load(studyOf({ start: emptyBoard(rule, size), moves: [] }), "The board is cleared.");
  }

  /** @param {Event} event */
  #change(event) {
    const spot = this.#desk.tree.spot();
    const first = /** @type {Colour} */ (field(this.#form, "first").value);
    const size = dimensions(sizeAfter(this.#form, event, dimensions(spot.start.size)));
    if (first !== toMove(spot)) this.#restart({ ...asStart(spot), first });
    else if (event.target instanceof HTMLSelectElement) this.#remake(size, (x, y) => [x, y]);
  }

  /** @param {string} name */
  #move(name) {
    const [motion, size] = [MOTIONS[name], dimensions(this.#desk.tree.header.start.size)];
    const after = name === "rotate" ? { width: size.height, height: size.width } : size;
    if (motion) this.#remake(after, (x, y) => motion(x, y, size));
  }

  /**
   * Changes the whole study, if the line on the board is still legal afterwards.
   * @param {Size} size
   * @param {(x: number, y: number) => [number, number]} map
   */
  async #remake(size, map) {
    const { tree } = this.#desk;
    const rule = field(this.#form, "rule").value;
    try {
      if (rule !== tree.header.start.rule) {
        const { start, moves } = tree.spot(tree.line().at(-1));
        await ask("/position", { start: { ...start, rule }, moves });
      }
      const study = moved(this.#desk.tree.toStudy(), size, map);
      this.#desk.load({ ...study, start: { ...study.start, rule } });
    } catch (error) {
      complain(error);
      this.#shown = "";
      this.draw();
    }
  }
}
