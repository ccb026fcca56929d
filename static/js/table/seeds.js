// @ts-check
// This browser's part in the shuffle: a fresh seed for each bet, remembered with the commitment that it saw.
import { felt, on, one } from "./page.js";

const REMEMBERED_BETS = 500;

let sent;

function changeMemory(change) {
  try {
    const bets = JSON.parse(localStorage.sealed ?? "[]");
    localStorage.sealed = JSON.stringify(change(bets).slice(-REMEMBERED_BETS));
  } catch {
    // Storage is off or full. The seed still goes into the shuffle.
  }
}

function roundOnPage() {
  const code = one("#controls").getAttribute("action").split("/").at(-2);
  return `${code}/${felt().openRound}`;
}

// A bet is "unplaced" until the player has seen it taken, and again once it has come back.
function mark(isMeant, isUnplaced) {
  changeMemory((bets) => bets.map((bet) => (isMeant(bet) ? { ...bet, isUnplaced } : bet)));
}

function noteWithdrawal() {
  const round = roundOnPage();
  if ("betting" in felt()) mark((bet) => bet.round === round, true);
}

function freshSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

on("htmx:configRequest", ({ detail: { parameters } }) => {
  if (parameters.move === "leave") noteWithdrawal();
  if (parameters.move !== "deal" || parameters.seed === undefined) return;
  // Apart from the typed seed, which a refused bet gets back: this one is never used twice.
  parameters.browser_seed = freshSeed();
  const { commitment } = one("[data-commitment]").dataset;
  sent = { round: roundOnPage(), commitment, seed: parameters.seed.trim() || parameters.browser_seed };
  changeMemory((bets) => [...bets, { ...sent, isUnplaced: true }]);
});

on("table:changed", ({ detail: { request } }) => {
  const wasRefused = one("#dock [role=alert]");
  if (request?.parameters.move === "deal" && !wasRefused) {
    mark((bet) => bet.round === sent.round && bet.seed === sent.seed, false);
  }
  if (one("#move-sit")) noteWithdrawal();
});
