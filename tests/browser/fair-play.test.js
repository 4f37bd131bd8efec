// No game is lost to a clock that could not be seen or to a stray click, and the prompt is true.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { scenarios, startServer } from "./harness.js";

/** @import {User} from "./harness.js" */

const scenario = scenarios();
const FRIENDS = { against: "friend", opening: "none" };
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };
const AWAY_MS = 3000;

/**
 * What the upper clock has lost of its ten minutes, rounded down to a second.
 * @param {User} user
 */
async function usedMs(user) {
  const text = await user.page.locator("#seat-top .clock").innerText();
  const [minutes = 0, seconds = 0] = text.split(":").map(Number);
  return 1000 * (600 - 60 * minutes - seconds);
}

/**
 * White is kept from the game between `leave` and `comeBack`, and must not be charged for that.
 * @param {User} user
 * @param {() => Promise<unknown>} leave
 * @param {() => Promise<unknown>} comeBack
 */
async function isNotCharged(user, leave, comeBack) {
  await user.newGame(FRIENDS);
  const began = Date.now();
  await user.click("h8");
  await user.sees("#seat-top .ticking");
  await leave();
  await user.page.locator("#seat-top .ticking:visible").waitFor({ state: "detached" });
  await sleep(AWAY_MS);
  await comeBack();
  await user.click("i9");
  await user.sees("#seat-bottom .ticking");
  const [used, present] = [await usedMs(user), Date.now() - began - AWAY_MS];
  assert.ok(used <= present, `${used} ms were charged for ${present} ms at the board`);
  return used;
}

/**
 * @param {User} user
 * @param {boolean} isHidden
 */
function hideTab(user, isHidden) {
  return user.page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}

/** @type {Record<string, ((user: User) => Promise<unknown>)[]>} */
const ABSENCES = {
  "in the study": [
    (user) => user.page.locator("#mode-study").click(),
    (user) => user.page.locator("#mode-play").click(),
  ],
  "behind a dialog": [(user) => user.press("New game"), (user) => user.press("Cancel")],
  "in a hidden tab": [(user) => hideTab(user, true), (user) => hideTab(user, false)],
  "while a draw offer is open, which a move withdraws": [
    (user) => user.press("Draw"),
    (user) => user.sees("#prompt-title", "offers a draw"),
  ],
};

for (const [name, [leave, comeBack]] of Object.entries(ABSENCES)) {
  scenario(`the clock stands ${name}`, async (user) => {
    await isNotCharged(
      user,
      async () => leave?.(user),
      async () => comeBack?.(user),
    );
  });
}

scenario(
  "a closed game comes back with its clock as it was, and stopped",
  async (user, address) => {
    const leave = async () => {
      await user.sees("#seat-top .clock", /9:([0-4]\d|5[0-6])/);
      await user.page.goto("about:blank");
    };
    const used = await isNotCharged(user, leave, async () => {
      await user.open(address);
      await user.sees("#prompt-news", "The clock is stopped");
      await user.press("Go on");
      await user.sees("#seat-top .ticking");
    });
    assert.ok(used >= 2000, `only ${used} ms were kept`);
  },
);

scenario("the clock stands while the server does not answer", async (user) => {
  let server = await startServer();
  try {
    await user.open(server.address);
    const leave = async () => {
      await server.stop();
      await user.click("i9");
      await user.sees("#prompt-news", "The clock is stopped");
    };
    await isNotCharged(user, leave, async () => {
      server = await startServer(new URL(server.address).port);
    });
  } finally {
    await server.stop();
  }
});

scenario("the engine gets no time back from a reload", async (user) => {
  await user.newGame({ level: "10", opening: "none", thinking: "10" });
  await user.click("c3");
  await user.sees("#seat-top .clock", /9:([0-4]\d|5[0-6])/);
  await user.page.reload();
  await user.sees("#seat-top .clock");
  const kept = await usedMs(user);
  assert.ok(kept >= 2000, `only ${kept} ms were kept`);
  await user.sees("#prompt-title", "Your move");
  assert.ok((await usedMs(user)) >= kept + 9000);
});

/**
 * A slow double click, whose second half comes when the page shows `text` in `selector`.
 * @param {User} user
 * @param {string} name
 * @param {string} selector
 * @param {string} text
 */
async function doubleClick(user, name, selector, text) {
  const { mouse } = user.page;
  await user.press(name);
  await user.sees(selector, text);
  await user.page.locator("dialog[open]").waitFor({ state: "detached" });
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

scenario("the second click of a double click does nothing new", async (user) => {
  await user.press("New game");
  await user.fill("#new-game-form", FRIENDS);
  await doubleClick(user, "Start", "#terms", "Free start");
  await user.press("New game");
  await doubleClick(user, "Cancel", "#terms", "Free start");
  await user.click("a1");
  await user.sees("#game-moves", "a1");
  await user.seesOnBoard(".placed", "a1");
  await doubleClick(user, "Draw", "#prompt-title", "offers a draw");
  await doubleClick(user, "Accept", "#prompt-advice", "agreed");
  await user.press("Take back");
  await user.sees("#prompt-title", "White to move");
  await user.click("a2 a3");
  await user.sees("#game-moves", "a3");
  await user.page.locator("#undo").dblclick();
  await user.seesOnBoard(".placed", "a1");
});

scenario(
  "a first tap does not outlast its position, and is not asked of a foul",
  async (user) => {
    /** @param {string} point */
    const tap = async (point) => {
      const { x, y } = await user.find(point);
      await user.page.touchscreen.tap(x, y);
    };
    await tap("c3");
    await user.seesOnBoard(".aim", "c3");
    await user.press("Resign");
    await user.newGame({ ...FRIENDS, rule: "renju" });
    await user.sees("#prompt-title", "Black to move");
    await user.seesOnBoard(".aim", "");
    // Any sooner, and the browser joins this tap to the first as a double tap.
    await user.page.waitForTimeout(500);
    await tap("c3");
    await user.seesOnBoard(".ghost", "c3");
    assert.equal(await user.count("#board .placed"), 0);
    await user.click("e8 a1 f8 a3 g8 a5 h5 a7 h6 a9 h7 a11");
    await user.seesOnBoard(".cross", "h8");
    await tap("h8");
    await user.sees("#toast", "two fours");
  },
  PHONE,
);

scenario("six, and a blocked five, are told why they do not win", async (user) => {
  await user.newGame(FRIENDS);
  await user.click("e8 a1 f8 a3 g8 a5 i8 a7 j8 a9 h8");
  await user.sees("#prompt-news", "Black's row of six does not win: it takes exactly five.");
  await user.newGame({ rule: "caro" });
  await user.click("e8 d8 f8 j8 g8 a5 i8 a7 h8");
  await user.sees("#prompt-news", "both of its ends are blocked");
});

scenario("no ghost stone stands on a point that would be refused", async (user) => {
  await user.newGame({ against: "friend", opening: "pro" });
  for (const [point, ghost] of Object.entries({ h8: "h8", c3: "" })) {
    const { x, y } = await user.find(point);
    await user.page.mouse.move(x, y);
    await user.seesOnBoard(".ghost", ghost);
  }
});

scenario("looking back says so, and puts the hint away", async (user) => {
  await user.newGame(FRIENDS);
  await user.click("h8 i9");
  await user.sees("#game-moves", "i9");
  await user.press("Hint");
  await user.sees("#hint-text", "Try");
  await user.page.keyboard.press("ArrowLeft");
  await user.sees("#prompt-title", "Looking back at move 1 of 2");
  assert.equal(await user.count("#hint-text:visible, #hint:enabled, #board .faint"), 0);
  await user.press("Back to the game");
  await user.sees("#prompt-title", "Black to move");
  await user.sees("#hint-text", "Try");
});

scenario("a watched game goes on without pulling a reader to its end", async (user) => {
  await user.newGame({ against: "watch", opening: "none", level: "3", thinking: "0.2" });
  await user.sees("#game-moves .number", /^2$/);
  await user.page.locator("#game-moves .move").first().click();
  const moves = await user.count("#game-moves .move");
  await user.sees("#game-moves .number", new RegExp(`^${moves + 1}$`));
  await user.sees("#prompt-title", "Looking back at move 1 of");
  assert.equal(await user.count("#board .placed"), 1);
});

scenario("a whole game of Swap2 is played by keyboard alone", async (user) => {
  const { keyboard } = user.page;
  /** @param {string} keys */
  const type = async (keys) => {
    for (const key of keys.split(" ")) await keyboard.press(key.replace(/^(?=[LRUD])/, "Arrow"));
  };
  /** @param {string} selector */
  const tabTo = async (selector) => {
    const focused = user.page.locator(selector).and(user.page.locator(":focus"));
    for (let presses = 0; (await focused.count()) === 0; presses += 1) {
      assert.ok(presses < 40, `Tab does not reach ${selector}`);
      await type("Tab");
    }
  };
  await tabTo("#new-game");
  await type("Enter Right");
  await tabTo("#new-game-form [type=submit]");
  await type("Enter");
  await user.page.locator("#new-game-dialog").waitFor({ state: "hidden" });
  await type("b Enter Up Enter Down Right Enter");
  await user.sees("#prompt-title", "Player 2: Take a colour");
  await tabTo("#choices :text('Take White')");
  await type("Enter");
  await user.sees("#prompt-title", "White to move");
  assert.equal(await user.count("#board:focus"), 1);
  for (let pair = 0; pair < 3; pair += 1) await type("Up Enter Down Right Enter");
  await user.sees("#prompt-title", "Player 1 won");
  await user.sees("#spoken", "l8");
  await tabTo("#choices :text('Rematch')");
  await type("Enter");
  await user.seesOnBoard(".placed", "");
  assert.equal(await user.count("#board:focus"), 1);
});
