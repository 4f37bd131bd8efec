// What the page keeps. The version is in each key, so a new format never spoils an old one.

import { complain } from "./dom.js";

/** @import {Found, SavedGame, Study} from "./types.js" */

const PREFERENCES = "fivefold.v1.preferences";

const DEFAULTS = {
  theme: "",
  hasNumbers: false,
  isAnalysing: true,
  lines: 3,
  toolMs: 3000,
  /** The fields of the form for a new game. */
  terms: {
    against: "engine",
    level: "5",
    opener: "person",
    opening: "swap2",
    rule: "standard",
    width: "15",
    height: "15",
    clock: "600",
    increment: "0",
    thinking: "3",
  },
};

/**
 * What belongs to one tab.
 * @typedef {object} Kept
 * @property {string} mode
 * @property {SavedGame} game
 * @property {Study} study
 * @property {[string, Found & {asked: number, isDone: boolean}][]} analyses
 */

/**
 * @param {"localStorage" | "sessionStorage"} place
 * @param {string} key
 */
function read(place, key) {
  try {
    return JSON.parse(window[place].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {Set<string>} */
const failing = new Set();

/**
 * @param {"localStorage" | "sessionStorage"} place
 * @param {string} key
 * @param {unknown} value
 */
function write(place, key, value) {
  try {
    window[place].setItem(key, JSON.stringify(value));
    failing.delete(key);
  } catch {
    if (!failing.has(key)) complain("the browser cannot store this, so a reload would lose it");
    failing.add(key);
  }
}

/** @returns {typeof DEFAULTS} */
function storedPreferences() {
  const stored = read("localStorage", PREFERENCES);
  return { ...DEFAULTS, ...stored, terms: { ...DEFAULTS.terms, ...stored?.terms } };
}

/** As this tab has them. Another tab's changes reach it at its next load. */
export const preferences = storedPreferences();

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  write("localStorage", PREFERENCES, { ...storedPreferences(), ...changes });
}

/**
 * @template {keyof Kept} K
 * @param {K} name
 * @returns {Kept[K] | null}
 */
export function kept(name) {
  return read("sessionStorage", `fivefold.v1.${name}`);
}

/**
 * @template {keyof Kept} K
 * @param {K} name
 * @param {Kept[K]} value
 */
export function keep(name, value) {
  write("sessionStorage", `fivefold.v1.${name}`, value);
}

/**
 * For what changes often: the result asks for `save` soon, and at the latest when the page goes.
 * @param {() => void} save
 */
export function lazily(save) {
  let timer = 0;
  const flush = () => {
    if (timer) save();
    window.clearTimeout(timer);
    timer = 0;
  };
  window.addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);
  return () => {
    timer ||= window.setTimeout(flush, 5000);
  };
}
