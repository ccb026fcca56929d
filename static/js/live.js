// Follows a live table. The server sends only version numbers, and each viewer fetches their own fragments.
const RETRY_MS = 1500, SILENCE_MS = 50_000, HIDDEN_POLL_MS = 2500, REACTION_MS = 5000;
const live = document.getElementById("live");
const reconnecting = document.getElementById("reconnecting");
const plainTitle = document.title.replace(live.dataset.yourTurn, "");
const shownVersion = () => Number(document.getElementById("felt").dataset.version);

let heardVersion = 0, requests = 0, deadline = Infinity, lastAsked = 0, lastHeard = 0, source;

function refresh() {
  lastAsked = performance.now();
  htmx.ajax("get", `${live.dataset.table}?version=${shownVersion()}`, { source: live, target: "#board" })
    .catch(() => {}); // The next tick asks again.
}

// The answer to a request that is under way may already hold the news.
const catchUp = () => !requests && heardVersion > shownVersion() && refresh();

function connect() {
  source?.close();
  source = null;
  // A browser allows six connections to a site, so a hidden tab polls instead of holding one.
  if (document.hidden) return;
  lastHeard = performance.now();
  source = new EventSource(live.dataset.events);
  source.onmessage = ({ data }) => {
    lastHeard = performance.now();
    reconnecting.hidden = true;
    heardVersion = Math.max(heardVersion, Number(data));
    catchUp();
  };
}

function tick() {
  const now = performance.now();
  const clock = document.querySelector(".clock progress");
  if (clock) {
    clock.value = Math.max(deadline - now, 0) / 1000;
    document.querySelector("[role=timer] b").textContent = Math.ceil(clock.value);
  }
  if (source && source.readyState !== EventSource.OPEN && now - lastHeard > 3 * RETRY_MS) reconnecting.hidden = false;
  // EventSource gives up after an error page, and never notices a connection that died while a phone slept.
  const hasGivenUp = source?.readyState === EventSource.CLOSED && now - lastAsked > RETRY_MS;
  if (hasGivenUp || (source && now - lastHeard > SILENCE_MS)) {
    reconnecting.hidden = false;
    lastAsked = now;
    connect();
  }
  const isBehind = now > deadline || heardVersion > shownVersion();
  const pause = isBehind ? RETRY_MS : document.hidden ? HIDDEN_POLL_MS : Infinity;
  if (!requests && now - lastAsked > pause) refresh();
}

function readTable() {
  const clock = document.querySelector(".clock progress");
  deadline = clock ? performance.now() + clock.value * 1000 : Infinity;
  document.title = (document.querySelector("[data-turn]") ? live.dataset.yourTurn : "") + plainTitle;
  for (const reaction of document.querySelectorAll(".reaction")) setTimeout(() => reaction.remove(), REACTION_MS);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // Tells the server which controls this page has, so that it leaves them alone if they still hold.
  if (detail.verb === "get" || detail.elt.id === "reactions") detail.headers["X-Dock"] = document.getElementById("dock").dataset.key;
});
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  requests += 1;
  xhr.addEventListener("loadend", () => {
    requests -= 1;
    if (xhr.status === 200) catchUp();
  });
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // Answers can overtake each other.
  const version = detail.xhr.getResponseHeader("X-Table-Version");
  if (version && Number(version) < shownVersion()) detail.shouldSwap = false;
});
document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "board" && readTable());
document.getElementById("reactions").addEventListener("htmx:beforeSend", ({ target }) => target.hidePopover());
document.addEventListener("visibilitychange", () => {
  connect();
  if (!document.hidden) refresh();
});

readTable();
connect();
setInterval(tick, 250);
