// Follows a live table. Its stream brings each version, and what another's bet or move has changed on the felt.
// For all else, each viewer fetches their own fragments.
const RETRY_MS = 1500,
  HIDDEN_POLL_MS = 2500,
  REACTION_MS = 5000;
// An admin can change a watcher's bankroll or standing, which gives the table no new version.
const VIEWER_POLL_MS = 15_000;
// The server repeats the version every 5 s. A stream that misses that is dead, or a proxy holds it back.
const SILENCE_MS = 7000,
  RECONNECT_MS = 30_000;
// A browser allows six connections to a site, for all its tabs. The oldest visible ones stream, and others poll.
const MAX_STREAMS = 3,
  TAB_GONE_MS = 3000;
const live = document.getElementById("live");
const reconnecting = document.getElementById("reconnecting");
const plainTitle = document.title.replace(live.dataset.yourTurn, "");
const shownVersion = () => Number(document.getElementById("felt").dataset.version);

const tabs = new BroadcastChannel("live-tabs");
const ownBirth = performance.timeOrigin + Math.random();
const olderTabsSeenAt = new Map();

let heardVersion = 0,
  requests = 0,
  deadline = Infinity;
let lastAsked = performance.now(),
  lastHeard = -Infinity,
  lastConnected = 0,
  lastChange,
  source;

function refresh() {
  lastAsked = performance.now();
  htmx
    .ajax(
      "get",
      `${live.dataset.table}?version=${shownVersion()}&viewer=${document.getElementById("felt").dataset.viewer}`,
      { source: live, target: "#board" },
    )
    .catch(() => {}); // The next tick asks again.
}

// A watcher sees the seats drawn otherwise, and a count follows every card.
const takesChanges = () => document.querySelector(".seat.mine") && !document.querySelector(".tally");
const streamAddress = () => live.dataset.events + (takesChanges() ? "?changes" : "");
const likeOf = ({ id, dataset: { owner } }) =>
  document.querySelector(id ? `#${id}` : owner ? `.seat[data-owner="${owner}"]` : "#felt .clock");

// A change is drawn for nobody, so it will not do where it concerns the viewer.
function showChange() {
  if (lastChange?.version !== shownVersion() + 1 || lastChange.version < heardVersion) return false;
  const parts = [...new DOMParser().parseFromString(lastChange.html, "text/html").body.children];
  const isOwn = document.querySelector("[data-turn]") || parts.some((part) => likeOf(part).matches(".mine"));
  if (isOwn || !takesChanges()) return false;
  for (const part of parts) likeOf(part).replaceWith(part);
  document.getElementById("felt").dataset.version = lastChange.version;
  document.dispatchEvent(new CustomEvent("table:changed"));
  return true;
}

// The answer to a request that is under way may already hold the news.
const catchUp = () => !requests && heardVersion > shownVersion() && (showChange() || refresh());

function connect() {
  source?.close();
  lastConnected = performance.now();
  source = new EventSource(streamAddress());
  source.addEventListener("change", ({ data }) => {
    lastChange = JSON.parse(data);
  });
  source.onmessage = ({ data }) => {
    lastHeard = performance.now();
    reconnecting.hidden = true;
    heardVersion = Math.max(heardVersion, Number(data));
    catchUp();
  };
}

function disconnect() {
  source?.close();
  source = null;
  lastHeard = -Infinity;
}

function mayStream(now) {
  for (const [birth, seenAt] of olderTabsSeenAt) {
    if (now - seenAt > TAB_GONE_MS) olderTabsSeenAt.delete(birth);
  }
  return !document.hidden && olderTabsSeenAt.size < MAX_STREAMS;
}

function tendStream(now) {
  if (!mayStream(now)) return disconnect();
  // EventSource gives up after an error page, and never notices a connection that died while a phone slept.
  const patience = source?.readyState === EventSource.CLOSED ? RETRY_MS : RECONNECT_MS;
  if (!source?.url.endsWith(streamAddress()) || now - Math.max(lastHeard, lastConnected) > patience)
    connect();
}

function pollingPause(now) {
  if (now > deadline || heardVersion > shownVersion()) return RETRY_MS;
  if (document.hidden) return HIDDEN_POLL_MS;
  // A server that cannot hold a stream ends it after each version, and the browser opens it again.
  const silenceAllowed = source?.readyState === EventSource.OPEN ? SILENCE_MS : 2 * RETRY_MS;
  return now - lastHeard > silenceAllowed ? RETRY_MS : VIEWER_POLL_MS;
}

function tick() {
  const now = performance.now();
  if (!document.hidden) tabs.postMessage(ownBirth);
  tendStream(now);
  if (!requests && now - lastAsked > pollingPause(now)) refresh();
}

function readTable() {
  const clock = document.querySelector(".clock progress");
  deadline = clock ? performance.now() + clock.value * 1000 : Infinity;
  document.title = (document.querySelector("[data-turn]") ? live.dataset.yourTurn : "") + plainTitle;
  for (const reaction of document.querySelectorAll(".reaction"))
    setTimeout(() => reaction.remove(), REACTION_MS);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // Tells the server which controls this page has, so that it leaves them alone if they still hold.
  if (detail.verb === "get" || detail.elt.id === "reactions")
    detail.headers["X-Dock"] = document.getElementById("dock").dataset.key;
});
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  requests += 1;
  xhr.addEventListener("loadend", () => {
    requests -= 1;
    if (elt === live) reconnecting.hidden = xhr.status >= 200 && xhr.status < 400;
    if (xhr.status === 200) catchUp();
  });
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // Answers can overtake each other.
  const version = detail.xhr.getResponseHeader("X-Table-Version");
  if (version && Number(version) < shownVersion()) detail.shouldSwap = false;
});
document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "board" && readTable());
document.addEventListener("table:changed", readTable);
document
  .getElementById("reactions")
  .addEventListener("htmx:beforeSend", ({ target }) => target.closest("details").removeAttribute("open"));
document.addEventListener("visibilitychange", () => {
  tendStream(performance.now());
  if (!document.hidden) refresh();
});
tabs.addEventListener("message", ({ data: birth }) => {
  if (birth < ownBirth) olderTabsSeenAt.set(birth, performance.now());
});

readTable();
tick();
setInterval(tick, 250);
