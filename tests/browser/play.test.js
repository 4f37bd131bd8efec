import assert from "node:assert/strict";
import { scenarios, startServer, User } from "./harness.js";

const scenario = scenarios();
const FRIENDS = { against: "friend", opening: "none" };
const QUICK = { level: "1", thinking: "0.2" };

const ENDINGS = [
  { adds: false, takes: "Black", first: "White" },
  { adds: false, takes: "White", first: "Black" },
  { adds: true, takes: "Black", first: "Black" },
  { adds: true, takes: "White", first: "White" },
];

for (const { adds, takes, first } of ENDINGS) {
  scenario(`Swap2: ${takes} is taken after ${adds ? 5 : 3} stones`, async (user) => {
    await user.newGame({ against: "friend" });
    await user.sees("#prompt-title", "Player 1: Place stone 1 of 3, a black one");
    await user.click("h8 i9 j7");
    await user.sees("#prompt-title", "Player 2: Take a colour, or add two stones");
    if (adds) {
      await user.press("Add two stones");
      await user.sees("#prompt-title", "Player 2: Place stone 4 of 5, a white one");
      await user.click("c3 d4");
      await user.sees("#prompt-title", "Player 1: Take a colour");
      assert.equal(await user.count("#choices button"), 2);
    }
    await user.press(`Take ${takes}`);
    await user.sees("#prompt-title", `Player ${first === "White" ? 1 : 2}: White to move`);
    await user.sees("#seat-bottom", `Player 1${first}`);
    await user.sees(`#seat-${first === "White" ? "bottom" : "top"} .ticking`);
    await user.click("m12");
    await user.seesOnBoard(".white.placed", adds ? "i9 c3 m12" : "i9 m12");
  });
}

scenario("the engine offers, moves, hints, and a move is taken back", async (user) => {
  await user.newGame({ ...QUICK, opener: "engine" });
  await user.press("Take Black");
  await user.sees("#prompt-title", "Your move as Black");
  assert.equal(await user.count("#board .placed"), 4);
  await user.press("Hint");
  await user.sees("#hint-text", /^Try [a-o]\d+\.$/);
  assert.equal(await user.count("#board .faint"), 1);
  await user.press("Take back");
  await user.sees("#prompt-title", "Take a colour, or add two stones");
  assert.equal(await user.count("#board .placed"), 3);
  await user.press("Resign");
  await user.sees("#prompt-title", "Fivefold won");
});

scenario("Pro shades the barred points and refuses them", async (user) => {
  await user.newGame({ against: "friend", opening: "pro" });
  assert.equal(await user.count("#board .barred"), 224);
  await user.click("h8 i9");
  await user.sees("#prompt-advice", "third stone");
  assert.equal(await user.count("#board .barred"), 25);
  await user.click("j10");
  await user.sees("#toast", "outside the central 5x5");
  await user.click("k8");
  await user.seesOnBoard(".placed", "h8 i9 k8");
  await user.seesOnBoard(".barred", "");
});

scenario("renju marks a foul, and a win shows its five", async (user) => {
  await user.newGame({ ...FRIENDS, rule: "renju" });
  await user.click("g8 a1 i8 a3 h7 a5 h9 a7");
  await user.seesOnBoard(".cross", "h8");
  await user.click("h8");
  await user.sees("#toast", "Renju forbids");
  await user.click("o15 a2 o13 a4");
  await user.sees("#prompt-title", "Player 2 won");
  await user.seesOnBoard(".winning", "a1 a2 a3 a4 a5");
  await user.press("Review");
  await user.sees("#players", "Player 10–1Player 2");
  await user.sees("#finding-text", /Black: .*\sWhite: /);
});

scenario("a game is lost on time", async (user) => {
  await user.press("New game");
  await user.page.locator("[name=clock] [value='15']").evaluate((option) => {
    option.setAttribute("value", "0.5");
  });
  await user.fill("#new-game-form", { ...FRIENDS, clock: "0.5" });
  await user.press("Start");
  await user.sees("#terms", "Free start");
  await user.click("h8");
  await user.sees("#prompt-advice", "Player 2 lost on time.");
  await user.sees("#seat-top .clock", "0:00.0");
});

scenario("a draw is declined, then agreed", async (user) => {
  await user.newGame(FRIENDS);
  await user.click("h8");
  await user.press("Draw");
  await user.press("Decline");
  await user.sees("#prompt-news", "Player 1 declined the draw.");
  await user.press("Draw");
  await user.press("Accept");
  await user.sees("#prompt-advice", "The players agreed to a draw.");
});

scenario("the engine takes a draw in a position that it has lost", async (user) => {
  await user.paste("h8a1i8a3j8a5k8a7");
  await user.press("Set up");
  await user.press("Play from here");
  await user.fill("#new-game-form", QUICK);
  await user.press("Start");
  await user.sees("#prompt-title", "Your move as Black");
  await user.press("Draw");
  await user.sees("#prompt-advice", "agreed to a draw");
});

scenario("the engine plays itself on a board that is not square", async (user) => {
  await user.newGame({ against: "watch", ...QUICK, width: "9", height: "7", opening: "swap" });
  await user.sees("#game-moves .number", /^5$/);
  await user.press("Pause");
  await user.sees("#pause", "Go on");
  assert.equal(await user.count("#board .coordinate"), 2 * (9 + 7));
});

scenario("impossible terms are explained in the form", async (user) => {
  await user.press("New game");
  await user.fill("#new-game-form", { opening: "pro", width: "5" });
  await user.press("Start");
  await user.sees("#new-game-error", "larger than 5x5");
});

scenario("a reload loses nothing, and two tabs keep their own games", async (user, address) => {
  await user.newGame(FRIENDS);
  const other = new User(await user.page.context().newPage());
  await other.open(address);
  await user.click("h8 i9");
  await other.click("a1");
  await user.sees("#game-moves", "i9");
  await other.sees("#game-moves", "a1");
  await Promise.all([user.page.reload(), other.page.reload()]);
  await user.seesOnBoard(".placed", "h8 i9");
  await other.seesOnBoard(".placed", "a1");
});

scenario("a game outlives its server", async (user) => {
  let server = await startServer();
  try {
    await user.open(server.address);
    await user.click("h8");
    await user.sees("#game-moves", "h8");
    await server.stop();
    await user.click("i9");
    await user.sees("#toast", "does not answer");
    server = await startServer(new URL(server.address).port);
    await user.click("j7");
    await user.sees("#game-moves", "j7");
    await user.seesOnBoard(".placed", "h8 j7");
  } finally {
    await server.stop();
  }
});

scenario("a stone is drawn before the server has answered", async (user) => {
  await user.withhold("command");
  await user.click("h8");
  await user.seesOnBoard(".black.placed", "h8");
});

scenario("the keyboard plays", async (user) => {
  for (const key of ["b", "Enter", "ArrowRight", "ArrowUp", "Enter", "n"]) {
    await user.page.keyboard.press(key);
  }
  await user.seesOnBoard(".placed", "h8 i9");
  await user.sees("#board .white.placed", "2");
});

scenario(
  "on a phone the page fits, and a second tap plays",
  async (user) => {
    const { x, y } = await user.find("c3");
    await user.page.touchscreen.tap(x, y);
    await user.seesOnBoard(".ghost", "c3");
    assert.equal(await user.count("#board .placed"), 0);
    await user.page.touchscreen.tap(x, y);
    await user.seesOnBoard(".placed", "c3");
    assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 340);
  },
  { viewport: { width: 340, height: 700 }, hasTouch: true },
);
