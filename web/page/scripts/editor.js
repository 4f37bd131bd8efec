// Setting up a position, and turning or shifting a whole study.

import { complain, find, onClicks } from "./dom.js";
import { field, setFields, sizeAfter } from "./forms.js";
import { asStart, dimensions, emptyBoard, toMove } from "./points.js";
import { ask } from "./server.js";
import { moved, studyOf } from "./tree.js";

/** @import {Size} from "./points.js" */
/** @import {StudyMode} from "./study.js" */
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
  #studyMode;
  #form = find("tab-setup", HTMLFormElement);
  #shown = "";

  /** @param {StudyMode} studyMode */
  constructor(studyMode) {
    this.#studyMode = studyMode;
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
    const [start, { brush }] = [asStart(this.#studyMode.tree.position()), this];
    const adds = brush && !start[brush].includes(point);
    start.black = start.black.filter((stone) => stone !== point);
    start.white = start.white.filter((stone) => stone !== point);
    if (adds) start[brush].push(point);
    this.#restart(start);
  }

  /** Leaves the form alone while the position is the same, since a list in it may be open. */
  draw() {
    const position = this.#studyMode.tree.position();
    const values = {
      rule: position.start.rule,
      ...dimensions(position.start.size),
      first: toMove(position),
    };
    if (JSON.stringify(values) !== this.#shown) setFields(this.#form, values);
    this.#shown = JSON.stringify(values);
  }

  /** @param {Start} start */
  #restart(start) {
    const hasMoves = this.#studyMode.tree.root.children.length > 0;
    this.#studyMode.load(
      studyOf({ start, moves: [] }),
      hasMoves ? "The stones are now a set-up position." : "",
    );
  }

  #clear() {
    const { rule, size } = this.#studyMode.tree.header.start;
    this.#studyMode.load(
      studyOf({ start: emptyBoard(rule, size), moves: [] }),
      "The board is cleared.",
    );
  }

  /** @param {Event} event */
  #change(event) {
    const position = this.#studyMode.tree.position();
    const first = /** @type {Colour} */ (field(this.#form, "first").value);
    const size = dimensions(sizeAfter(this.#form, event, dimensions(position.start.size)));
    if (first !== toMove(position)) this.#restart({ ...asStart(position), first });
    else if (event.target instanceof HTMLSelectElement) this.#remake(size, (x, y) => [x, y]);
  }

  /** @param {string} name */
  #move(name) {
    const [motion, size] = [MOTIONS[name], dimensions(this.#studyMode.tree.header.start.size)];
    const after = name === "rotate" ? { width: size.height, height: size.width } : size;
    if (motion) this.#remake(after, (x, y) => motion(x, y, size));
  }

  /**
   * Changes the whole study, if the line on the board is still legal afterwards.
   * @param {Size} size
   * @param {(x: number, y: number) => [number, number]} map
   */
  async #remake(size, map) {
    const { tree } = this.#studyMode;
    const rule = field(this.#form, "rule").value;
    try {
      if (rule !== tree.header.start.rule) {
        const { start, moves } = tree.position(tree.line().at(-1));
        await ask("facts", { position: { start: { ...start, rule }, moves } });
      }
      const study = moved(this.#studyMode.tree.toStudy(), size, map);
      this.#studyMode.load({ ...study, start: { ...study.start, rule } });
    } catch (error) {
      complain(error);
      this.#shown = "";
      this.draw();
    }
  }
}
