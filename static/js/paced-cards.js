// Shows a drill's cards in turn: flashing at a set pace, or one tap at a time against the clock.

const LEAD_IN_MS = 800;
// The gap between two flashes, without which two like cards in a row would look like one.
const BLANK_SHARE = 0.15;
// Cards that lie together are taken in at a glance.
const FURTHER_CARD_SHARE = 0.6;

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function flash(paced, flashes) {
  await wait(LEAD_IN_MS);
  for (const shown of flashes) {
    if (!paced.isConnected) return;
    const further = shown.querySelectorAll(".card").length - 1;
    const milliseconds = paced.dataset.cardMilliseconds * (1 + further * FURTHER_CARD_SHARE);
    const blank = paced.dataset.cardMilliseconds * BLANK_SHARE;
    shown.hidden = false;
    await wait(milliseconds - blank);
    shown.hidden = true;
    await wait(blank);
  }
}

async function turnByHand(paced, flashes) {
  const button = paced.querySelector("#next-card");
  const startedAt = performance.now();
  button.focus();
  for (const shown of flashes) {
    shown.hidden = false;
    await new Promise((resolve) => button.addEventListener("click", resolve, { once: true }));
    shown.hidden = true;
  }
  document.querySelector("[name=milliseconds]").value = Math.round(performance.now() - startedAt);
}

async function run(paced) {
  const flashes = paced.querySelectorAll(".flash");
  showOnly(paced, ".flashes");
  await (paced.dataset.paced === "deck" ? turnByHand : flash)(paced, flashes);
  if (!paced.isConnected) return;
  showOnly(paced, "#ask");
  document.querySelector(".count").focus({ preventScroll: true });
}

function showOnly(paced, selector) {
  for (const part of paced.children) part.hidden = !part.matches(selector);
  for (const control of document.querySelectorAll(".counting > *")) control.disabled = selector !== "#ask";
}

function setUp({ startsAtOnce }) {
  const paced = document.querySelector(".paced");
  const isFlashing = paced?.dataset.paced === "flash";
  if (!paced || (isFlashing && prefersStillness.matches)) return;
  if ("seen" in paced.dataset) return showOnly(paced, "#ask");
  if (isFlashing && startsAtOnce) return run(paced);
  showOnly(paced, ".ready");
  const start = paced.querySelector("#start-cards");
  start.addEventListener("click", () => run(paced), { once: true });
  start.focus({ preventScroll: true });
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "drill") setUp({ startsAtOnce: true });
});
setUp({ startsAtOnce: false });
