// Says when the player's tournament table is in play. A page that holds nothing to lose goes there by itself.
const POLL_MS = 2500;

const banner = document.getElementById("summons");
const tableUrl = () => banner.querySelector("a")?.href;
let shown = "";

function show(html) {
  if (html === shown) return;
  const before = tableUrl();
  banner.innerHTML = shown = html;
  if ("follows" in banner.dataset && tableUrl() && tableUrl() !== before) location.assign(tableUrl());
}

async function ask() {
  if (document.hidden) return;
  const answer = await fetch(banner.dataset.url, { signal: AbortSignal.timeout(POLL_MS) });
  if (answer.status === 204) clearInterval(timer);
  if (answer.ok) show(await answer.text());
}

const tryToAsk = () => ask().catch(() => {}); // The next try comes soon.
const timer = setInterval(tryToAsk, POLL_MS);
document.addEventListener("visibilitychange", tryToAsk);
