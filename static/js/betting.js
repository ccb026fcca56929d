// Chips, half and double; and this browser's part in the shuffle.
const REMEMBERED_ROUNDS = 500;
const UNITS = { 억: 1e8, m: 1e6, 만: 1e4, 천: 1e3, k: 1e3, 백: 100, 십: 10 };

// Only a starting point for the chips: the server's reading is the one that counts.
function roughAmount(text) {
  for (const [sign, size] of Object.entries(UNITS)) {
    const [count, rest] = text.split(sign);
    if (rest !== undefined) return Math.floor((roughAmount(count) || 1) * size + roughAmount(rest));
  }
  return Number(text.replace(/[^\d.]/g, "")) || 0;
}

// With several bets, the chips go to the field that was last touched, or at first to all.
document.addEventListener("focusin", ({ target }) => {
  if (target.name !== "bet") return;
  for (const field of target.form.querySelectorAll("[name=bet]")) field.classList.toggle("chosen", field === target);
});

document.addEventListener("click", ({ target }) => {
  const bets = target.closest(".bets");
  const { add, times } = target.dataset;
  if (!bets || !(add || times)) return;
  for (const field of bets.querySelectorAll(bets.querySelector(".chosen") ? ".chosen" : "[name=bet]")) {
    const text = field.value.normalize("NFKC").toLowerCase();
    const now = roughAmount(text);
    if (times !== "0" && /\.\d{3}|[^\d\s,.₩원억만천백십km]/.test(text)) continue; // The server will say what is wrong with it.
    const wanted = Math.floor(add ? now + Number(add) : now * times);
    field.value = times === "0" ? "" : Math.min(Math.max(wanted, bets.dataset.least), bets.dataset.most).toLocaleString("en");
  }
  document.dispatchEvent(new Event("table:chip"));
});

function remember(commitment, seed) {
  try {
    const rounds = JSON.parse(localStorage.sealed ?? "[]");
    const round = `${location.pathname.split("/")[2]}/${document.querySelector("[name=number]").value}`;
    localStorage.sealed = JSON.stringify([...rounds, { round, commitment, seed }].slice(-REMEMBERED_ROUNDS));
  } catch {
    // Storage is off or full. The seed still goes into the shuffle.
  }
}

document.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
  if (parameters.move !== "deal" || parameters.seed === undefined) return;
  const fresh = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  // Apart from the typed seed, which a refused bet gets back: this one is never used twice.
  parameters.browser_seed = fresh.join("");
  remember(document.querySelector("[data-commitment]").dataset.commitment, parameters.seed.trim() || parameters.browser_seed);
});
