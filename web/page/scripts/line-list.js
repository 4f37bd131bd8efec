// A list of lines of play: hovering shows one on the board, and a click plays it.

import { html } from "./dom.js";

/** @typedef {{score: string, colour: string, moves: string[], lead: number}} Row */

export class LineList {
  #element;
  #listener;
  /** @type {Row[]} */
  #rows = [];
  #hovered = -1;

  /**
   * @param {HTMLElement} element
   * @param {{hover: () => void, play: (moves: string[]) => void}} listener
   */
  constructor(element, listener) {
    this.#element = element;
    this.#listener = listener;
  }

  /** The moves of the line under the pointer or the focus. */
  get hovered() {
    return this.#rows[this.#hovered]?.moves;
  }

  /**
   * Rows are reused, because they change many times a second under the pointer.
   * @param {Row[]} rows A click plays the first `lead` moves.
   */
  draw(rows) {
    const { children } = this.#element;
    this.#rows = rows;
    while (children.length < rows.length) this.#element.append(this.#newRow(children.length));
    for (const [index, element] of [...children].entries()) {
      const row = rows[index];
      element.toggleAttribute("hidden", !row);
      if (!row) continue;
      const texts = [
        row.score,
        row.moves.slice(0, row.lead).join(" "),
        row.moves.slice(row.lead).join(" "),
      ];
      for (const [place, part] of [...element.children].entries())
        part.textContent = texts[place] ?? "";
      element.firstElementChild?.setAttribute("class", `pill ${row.colour}`);
    }
    if (this.#hovered >= rows.length) this.#hovered = -1;
  }

  /** @param {number} index */
  #newRow(index) {
    const row = html(
      "button",
      { type: "button", class: "line" },
      html("span"),
      html("b"),
      html("span"),
    );
    /** @param {number} hovered */
    const hover = (hovered) => {
      if (hovered === this.#hovered) return;
      this.#hovered = hovered;
      this.#listener.hover();
    };
    row.addEventListener("pointermove", (event) => event.pointerType !== "touch" && hover(index));
    row.addEventListener("focus", () => row.matches(":focus-visible") && hover(index));
    row.addEventListener("pointerleave", () => hover(-1));
    row.addEventListener("blur", () => hover(-1));
    row.addEventListener("click", () => {
      const chosen = this.#rows[index];
      this.#hovered = -1;
      if (chosen) this.#listener.play(chosen.moves.slice(0, chosen.lead));
    });
    return row;
  }
}
