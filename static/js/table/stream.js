// @ts-check
// Follows a live table. Its stream brings each version with what it changes. A page fetches only if it missed one.
import { all, felt, on, one, viewer } from "./page.js";
import { showParts } from "./parts.js";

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
const live = one("#live");
const reconnecting = one("#reconnecting");
const plainTitle = document.title.replace(live.dataset.yourTurn, "");
const shownVersion = () => Number(felt().version);

const tabs = new BroadcastChannel("live-tabs");
const ownBirth = performance.timeOrigin + Math.random();
const olderTabsSeenAt = new Map();

let heardVersion = 0,
  requests = 0,
  deadline = Infinity;
let lastAsked = performance.now(),
  lastHeard = -Infinity,
  lastConnected = 0,
  source;

let changes = [];

function refresh() {
  lastAsked = performance.now();
  const url = `${live.dataset.table}?version=${shownVersion()}&viewer=${viewer().viewer}`;
  // After a failure, the next tick asks again.
  globalThis.htmx.ajax("get", url, { source: live, target: "#board" }).catch(() => {});
}

function show({ version, since, html }) {
  if (version <= shownVersion() || (since ?? shownVersion()) !== shownVersion()) return;
  felt().version = version;
  showParts(html);
}

// The answer to a request that is under way may already hold the news.
function catchUp(mayFetch = true) {
  if (requests) return;
  for (const change of changes) show(change);
  changes = [];
  if (mayFetch && heardVersion > shownVersion()) refresh();
}

function connect() {
  source?.close();
  lastConnected = performance.now();
  source = new EventSource(`${live.dataset.events}?changes`);
  source.addEventListener("change", ({ data }) => changes.push(JSON.parse(data)));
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
  const timeout = source?.readyState === EventSource.CLOSED ? RETRY_MS : RECONNECT_MS;
  if (!source || now - Math.max(lastHeard, lastConnected) > timeout) connect();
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

// A stream is for the player who opened it. A watcher who sits down has become one.
let streamsFor = viewer().player;

function readTable() {
  const clock = one("#clock progress");
  deadline = clock ? performance.now() + Number(clock.value) * 1000 : Infinity;
  document.title = (one("[data-turn]") ? live.dataset.yourTurn : "") + plainTitle;
  for (const reaction of all("[data-reaction]")) setTimeout(() => reaction.remove(), REACTION_MS);
  if (viewer().player === streamsFor) return;
  streamsFor = viewer().player;
  changes = [];
  if (source) connect();
}

on("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  requests += 1;
  xhr.addEventListener("loadend", () => {
    requests -= 1;
    if (elt === live) reconnecting.hidden = xhr.status >= 200 && xhr.status < 400;
    catchUp(xhr.status === 200);
  });
});
on("htmx:beforeSwap", ({ detail }) => {
  // Answers can overtake each other.
  const version = detail.xhr.getResponseHeader("X-Table-Version");
  if (version && Number(version) < shownVersion()) detail.shouldSwap = false;
});
on("table:changed", readTable);
on(
  "htmx:beforeSend",
  ({ target }) => target.id === "reactions" && target.closest("details").removeAttribute("open"),
);
on("visibilitychange", () => {
  tendStream(performance.now());
  if (!document.hidden) refresh();
});
tabs.addEventListener("message", ({ data: birth }) => {
  if (birth < ownBirth) olderTabsSeenAt.set(birth, performance.now());
});

readTable();
tick();
setInterval(tick, 250);
