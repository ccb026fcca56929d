// Plays out what a swap has brought: new cards from the shoe, the bots' turns, the results and the chips.
// It only ever delays how things look. The page is complete from the start, so no input has to wait.

const SPEEDS = { slow: 1.7, normal: 1, fast: 0.5, instant: 0 };
const FLIGHT_MS = 280;
const FIRST_CARDS_MS = 130;
const FIRST_CARDS_MOST_MS = 1300;
const OWN_CARD_MS = 180;
const BOT_MS = 380;
const DEALER_MS = 420;
const CHIPS_MS = 900;
// A tournament may deal again six seconds after a hand, and its result must be seen before that.
const ON_A_CLOCK_MOST_MS = 3200;
const SPARKS = 18;

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const ownerOf = (node) => node.closest("[data-owner]");
const keyOf = (node) => `${ownerOf(node)?.dataset.owner} ${node.dataset.card ?? node.textContent}`;
const placeOf = (card) => [...card.parentNode.children].indexOf(card);
const purse = () => document.querySelector("#balance b");
const amountIn = (node) => Number(node?.dataset.balance ?? node?.dataset.stack);
const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");

let speed = document.cookie.match(/casino_speed=(slow|fast|instant)/)?.[1] ?? "normal";
let slowest = Infinity;
const factor = () => (wantsStillness.matches ? 0 : Math.min(SPEEDS[speed], slowest));

function snapshot() {
  return {
    round: document.getElementById("felt").dataset.round,
    isOver: Boolean(document.querySelector("#felt.between")),
    cards: all("#felt .card").map(keyOf),
    faceDown: all("#felt .back:not(.cover)").length,
    played: all("[data-played]").map((seat) => seat.dataset.owner),
    results: all(".late").map(keyOf),
    balance: amountIn(purse()),
  };
}

// Each key stands for one node, since a hand can hold the same card twice.
function notAmong(keys, nodes) {
  const left = [...keys];
  return nodes.filter((node) => {
    const index = left.indexOf(keyOf(node));
    if (index >= 0) left.splice(index, 1);
    return index < 0;
  });
}

function play(node, keyframes, at, duration) {
  if (!factor()) return;
  node.animate(keyframes, {
    delay: at * factor(),
    duration: duration * factor(),
    easing: "ease-out",
    fill: "backwards",
  });
}

function emit(name, at, detail = {}) {
  document.dispatchEvent(new CustomEvent(name, { detail: { ms: at * factor(), ...detail } }));
}

function reveal(node, at) {
  play(node, [{ opacity: 0 }, { opacity: 1 }], at, 160);
}

function fly(card, at) {
  const from = document.querySelector(".dealing-shoe").getBoundingClientRect();
  const to = card.getBoundingClientRect();
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(25deg) scale(0.4)`;
  play(
    card,
    [{ transform: start, opacity: 0 }, { opacity: 1, offset: 0.2 }, { transform: "none" }],
    at,
    FLIGHT_MS,
  );
  emit("table:card", at);
}

// A back lies over the face until the card's turn has come.
function turnOver(card, at) {
  emit("table:card", at);
  if (!factor()) return;
  const back = Object.assign(document.createElement("span"), { className: "back cover" });
  card.prepend(back);
  play(back, [{ transform: "none" }, { transform: "scaleX(0)" }], at, FLIGHT_MS / 2);
  play(
    card.lastElementChild,
    [{ transform: "scaleX(0)" }, { transform: "none" }],
    at + FLIGHT_MS / 2,
    FLIGHT_MS / 2,
  );
}

function dealFirstCards(cards) {
  const turn = (card) => placeOf(card) * 2 + Number(ownerOf(card).matches(".dealer"));
  const step = Math.min(FIRST_CARDS_MS, FIRST_CARDS_MOST_MS / cards.length);
  cards.sort((a, b) => turn(a) - turn(b));
  for (const [index, card] of cards.entries()) fly(card, index * step);
  return cards.length * step;
}

// One seat's or the dealer's part. Returns when it is over.
function playTurn(owner, cards, start, hasJustPlayed) {
  const isBot = owner.matches(".bot");
  const isDealer = owner.matches(".dealer");
  let at = start;
  if (isBot && hasJustPlayed) {
    play(owner.querySelector(".plate"), [{ opacity: 1 }, { opacity: 0.3 }, { opacity: 1 }], at, BOT_MS);
    at += BOT_MS;
  }
  for (const card of cards) {
    (isDealer && placeOf(card) < before.faceDown + Number(before.faceDown === 1) ? turnOver : fly)(card, at);
    at += isDealer ? DEALER_MS : isBot ? BOT_MS : OWN_CARD_MS;
  }
  if (cards.length && !isDealer) {
    for (const total of all(".total", owner)) reveal(total, at);
  }
  return at;
}

// The largest factor at which these cards are all down in time. It errs on the quick side.
function slowestFor(cards, isNewRound) {
  if (!document.querySelector("#felt[data-on-a-clock]")) return Infinity;
  const later = cards.filter((card) => !isNewRound || placeOf(card) > 1).length;
  const turns = all("#felt .bot[data-played]").filter((bot) => !before.played.includes(bot.dataset.owner));
  return ON_A_CLOCK_MOST_MS / ((isNewRound ? FIRST_CARDS_MOST_MS : 0) + (later + turns.length) * DEALER_MS);
}

// Returns when the last card has landed.
function deal(cards, isNewRound) {
  const first = isNewRound ? cards.filter((card) => placeOf(card) < 2) : [];
  let at = dealFirstCards(first);
  if (isNewRound) {
    for (const mark of all("#felt .total:not(.late), .dealer .aside:not(.late)")) reveal(mark, at);
  }
  for (const owner of [...all("#felt .seat"), ...all("#felt .dealer")]) {
    const later = cards.filter((card) => owner.contains(card) && !first.includes(card));
    const hasJustPlayed = owner.matches("[data-played]") && !before.played.includes(owner.dataset.owner);
    at = playTurn(owner, later, at, hasJustPlayed);
  }
  return cards.length ? at + FLIGHT_MS / 2 : at;
}

function showResult(result, at) {
  const isLarge = result.matches(".featured .result, .summary");
  play(
    result,
    [
      { opacity: 0, transform: isLarge ? "scale(0.6)" : "none" },
      { opacity: 1, transform: "none" },
    ],
    at,
    220,
  );
}

// Won chips come from the dealer and go to the player with the stake. Lost ones go to the dealer.
// A stack is drawn upside down, so for it and its chips "down" is up.
function slideChips(stacks, at) {
  const away = stacks.matches(".down") ? "translateY(-12rem) scale(0.6)" : "translateY(3rem)";
  const lying = { opacity: 1, transform: "none" };
  play(stacks, [lying, { ...lying, offset: 0.5 }, { opacity: 0, transform: away }], at, CHIPS_MS);
  for (const winnings of all(".winnings", stacks)) {
    play(winnings, [{ opacity: 0, transform: "translateY(10rem)" }, lying], at, CHIPS_MS * 0.4);
  }
  for (const next of all(".riding, .stake", stacks.closest(".spot"))) reveal(next, at + CHIPS_MS);
}

function celebrate(result, at) {
  for (let index = 0; index < SPARKS && factor(); index += 1) {
    const spark = Object.assign(document.createElement("i"), { className: "spark" });
    const angle = (2 * Math.PI * index) / SPARKS;
    const reach = index % 2 ? 1 : 0.7;
    const end = `translate(${Math.cos(angle) * reach * 9}rem, ${Math.sin(angle) * reach * 2.5}rem) rotate(1turn)`;
    result.append(spark);
    play(spark, [{ opacity: 0 }, { opacity: 1, offset: 0.1 }, { opacity: 0, transform: end }], at, 900);
  }
}

function countBalance(from, at) {
  const node = purse();
  const to = amountIn(node);
  if (!factor() || Number.isNaN(from - to) || from === to) return;
  const start = performance.now() + at * factor();
  const step = () => {
    const share = Math.min(Math.max((performance.now() - start) / (CHIPS_MS * 0.6 * factor()), 0), 1);
    const amount = Math.round(from + (to - from) * share);
    node.textContent = node.textContent.replace(/[\d,]+/, amount.toLocaleString("en"));
    if (share < 1 && node.isConnected) requestAnimationFrame(step);
  };
  step();
}

function settle(at) {
  for (const stacks of all(".settled")) slideChips(stacks, at);
  const profit = document.querySelector(".summary b") ?? document.querySelector(".featured .verdict");
  emit("table:result", at, { hasWon: Boolean(profit?.matches(".up, .win, .blackjack")) });
}

let before = snapshot();

function playOut() {
  const now = snapshot();
  const isNewRound = now.round !== before.round;
  if (isNewRound) before = { ...before, cards: [], faceDown: 0, played: [], results: [], isOver: false };
  const cards = notAmong(before.cards, all("#felt .card"));
  const results = notAmong(before.results, all(".late"));
  const hasEnded = now.isOver && !before.isOver;
  slowest = slowestFor(cards, isNewRound);
  const at = deal(cards, isNewRound);
  for (const result of results) {
    showResult(result, at);
    if (result.matches(".featured [data-outcome=blackjack] .result")) celebrate(result, at);
  }
  if (hasEnded) settle(at);
  countBalance(before.balance, hasEnded ? at : 0);
  emit("table:dealt", at, { cards, results });
  before = now;
}

document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "board" && playOut());
document.addEventListener("table:changed", playOut);

// A bet that is changed shows at once, even while the last round's chips are still on their way.
document.addEventListener("table:bet", ({ detail: field }) => {
  const spot = document.querySelector(`[data-field="${field}"]`);
  for (const animation of spot?.getAnimations({ subtree: true }) ?? []) animation.finish();
  const top = spot?.querySelector(".riding i:last-child");
  if (top)
    play(
      top,
      [
        { opacity: 0, transform: "translateY(1rem)" },
        { opacity: 1, transform: "none" },
      ],
      0,
      140,
    );
});

function showSpeed() {
  for (const button of all("#speed button")) button.setAttribute("aria-pressed", button.value === speed);
}

document.getElementById("speed")?.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  speed = target.value;
  document.cookie = `casino_speed=${speed}; path=/; max-age=31536000; samesite=lax`;
  showSpeed();
});

showSpeed();
