// Measures how soon a click in a study is painted, and how soon its analysis is. Run with node.

import { start, User } from "./harness.js";

const GAME = "c3 e4 g3 f5 d3 e3 e5 d4 f4 g6 h7 c5 b6 f2 g1 d6 h2 g5 h5 g7".split(" ");

/** Runs in the page. The times are from the next click to the frame after each change. */
function timeNextClick() {
  const count = (/** @type {string} */ selector) => document.querySelectorAll(selector).length;
  const stones = count("#board .placed");
  /** @type {(since: number, isShown: () => boolean) => Promise<number>} */
  const painted = async (since, isShown) => {
    do await new Promise(requestAnimationFrame);
    while (!isShown());
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - since;
  };
  /** @type {Promise<number[]>} */
  const times = new Promise((resolve) => {
    const measure = (/** @type {Event} */ { timeStamp }) => {
      const stone = painted(timeStamp, () => count("#board .placed") > stones);
      resolve(Promise.all([stone, painted(timeStamp, () => count("#board .candidate") > 0)]));
    };
    window.addEventListener("click", measure, { once: true });
  });
  return { times };
}

const site = await start();
try {
  const user = new User(await (await site.newContext()).newPage());
  await user.open(site.address);
  await user.page.locator("#mode-study").click();
  /** @type {number[][]} */
  const samples = [];
  for (const point of GAME) {
    await user.page.waitForTimeout(500);
    const timer = await user.page.evaluateHandle(timeNextClick);
    await user.click(point);
    samples.push(await timer.evaluate(({ times }) => times));
  }
  for (const [index, name] of ["stone", "analysis"].entries()) {
    const times = samples.map((sample) => Math.round(sample[index] ?? 0)).sort((a, b) => a - b);
    console.log(`${name}: median ${times[times.length >> 1]} ms, longest ${times.at(-1)} ms`);
  }
} finally {
  await site.stop();
}
