// Deals a test-out's new cards one by one, clears a finished round away, and only then hands over the controls.

// A finished round lies for as long as this many cards take to deal.
const CARDS_BEFORE_CLEARING = 3;
const FADE_MS = 150;

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

function appear(element, delay) {
  return element.animate({ opacity: [0, 1] }, { delay, duration: FADE_MS, fill: "backwards" });
}

function dealCards(shoe, pace) {
  let lastTurn = 0;
  for (const hand of shoe.querySelectorAll("[data-turns]")) {
    for (const [place, turn] of hand.dataset.turns.split(" ").map(Number).entries()) {
      if (turn) appear(hand.children[place], (turn - 1) * pace);
      lastTurn = Math.max(lastTurn, turn);
    }
  }
  return lastTurn;
}

async function deal() {
  const shoe = document.querySelector(".test-shoe");
  // There is none while the index plays are being solved.
  if (!shoe) return;
  const cards = shoe.querySelector(".in-play");
  const controls = shoe.querySelector(".controls");
  const pace = Number(shoe.dataset.cardMilliseconds);
  const isFinished = "finished" in shoe.dataset;
  if (cards && !prefersStillness.matches) {
    const turns =
      "seen" in shoe.dataset ? 0 : dealCards(shoe, pace) + (isFinished ? CARDS_BEFORE_CLEARING : 0);
    const delay = turns * pace;
    if (isFinished)
      cards.animate({ opacity: 0, visibility: "hidden" }, { delay, duration: FADE_MS, fill: "forwards" });
    controls.inert = true;
    await appear(controls, delay).finished;
    controls.inert = false;
  }
  shoe.querySelector(".count")?.focus({ preventScroll: true });
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "drill") deal();
});
deal();
