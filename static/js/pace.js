// After a swap: deals the new cards one by one, holds the results back until the last, and tells screen readers.
const PLAYER_MS = 110, DEALER_MS = 300, DEALER_MOST_MS = 900, LANDING_MS = 250;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const ownerOf = (node) => node.closest("[data-owner]")?.dataset.owner;
const byId = (id) => document.getElementById(id);
const isStill = matchMedia("(prefers-reduced-motion: reduce)");

const keyOf = (node) => `${ownerOf(node)} ${node.dataset.card ?? node.textContent}`;
const snapshot = () => ({
  round: byId("felt").dataset.round,
  cards: all("#felt .card").map(keyOf),
  faceDown: all("#felt .back").length,
  results: all(".late").map(keyOf),
  balance: document.querySelector("[data-balance]")?.textContent,
  prompt: all(".advice, #prompt, .clock p").map((node) => node.textContent).join(" "),
});
let before = snapshot();

function notAmong(keys, nodes) {
  const left = [...keys];
  return nodes.filter((node) => !left.includes(keyOf(node)) || !left.splice(left.indexOf(keyOf(node)), 1));
}

function wait(node, effect, ms) {
  node.style.setProperty("--wait", `${ms}ms`);
  node.classList.add(effect);
}

// Returns when the last card has landed.
function deal(cards, isNewRound) {
  const place = (card) => [...card.parentNode.children].indexOf(card);
  const isDealers = (card) => ownerOf(card) === "dealer";
  const turn = (card) => (isNewRound && place(card) < 2 ? place(card) * 2 : 4) + isDealers(card);
  const dealerMs = Math.min(DEALER_MS, DEALER_MOST_MS / cards.filter((card) => turn(card) === 5).length);
  const playerMs = Math.min(PLAYER_MS, 700 / cards.length);
  let ms = 0;
  cards.sort((a, b) => turn(a) - turn(b)).forEach((card, index) => {
    if (index) ms += turn(card) === 5 ? dealerMs : playerMs;
    const wasFaceDown = !isNewRound && isDealers(card) && before.faceDown && place(card) < 2;
    wait(card, wasFaceDown ? "turned" : "dealt", ms);
    document.dispatchEvent(new CustomEvent("table:card", { detail: ms }));
  });
  return cards.length ? ms + LANDING_MS : 0;
}

function holdBalance(shown, ms) {
  const balance = document.querySelector("[data-balance]");
  if (!balance || !shown || isStill.matches) return;
  const text = balance.textContent;
  balance.textContent = shown;
  setTimeout(() => (balance.textContent = text), ms);
}

function announce(cards, results, prompt) {
  const owners = new Set([...cards, ...results].map((node) => node.closest("[data-owner]")).filter(Boolean));
  const lines = [...owners].map((owner) => {
    const dealt = cards.filter((card) => owner.contains(card)).map((card) => card.ariaLabel);
    const marks = all(".marks > :not(.name, .stake)", owner).map((mark) => mark.textContent);
    return `${owner.querySelector(".name").textContent}: ${[...dealt, ...marks].join(", ")}.`;
  });
  if (lines.length || prompt !== before.prompt) byId("announcer").textContent = [...lines, prompt].join(" ").replace(/\s+/g, " ");
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "board") return;
  const now = snapshot();
  const isNewRound = now.round !== before.round;
  const cards = notAmong(isNewRound ? [] : before.cards, all("#felt .card"));
  const results = notAmong(isNewRound ? [] : before.results, all(".late"));
  const ms = deal(cards, isNewRound);
  results.forEach((result) => wait(result, "awaited", ms));
  if (cards.length && byId("felt").matches(".between")) {
    holdBalance(before.balance, ms);
    document.dispatchEvent(new CustomEvent("table:result", { detail: ms }));
  }
  announce(cards, results, now.prompt);
  before = now;
});
