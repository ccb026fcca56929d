// @ts-check
// Says when a click or an edit got no answer, and sends it again on request.
// A move names its step, so it cannot act twice.
import { on, one } from "./table/page.js";

const notice = one("#offline");
const reason = notice.querySelector("span");
const noAnswer = reason.textContent;
const dockKey = () => one("#dock")?.dataset.key;
const TOO_LARGE = [400, 413, 414, 431];
let failed;
let failedKey;

// A proxy's own 503 has none.
const adviceIn = (page) =>
  new DOMParser().parseFromString(page, "text/html").getElementById("advice")?.textContent;
// Any other is a background refresh, which retries by itself.
const isByPlayer = (request) => request.verb === "post" || request.elt.matches("form, a");

// News of others, a reaction or a poll leaves what failed still to be done.
function isAside(request) {
  if (request.elt === failed?.elt) return false;
  if (failed?.verb === "get" && !isByPlayer(request)) return true;
  return ["live", "reactions"].includes(request.elt.id) && dockKey() === failedKey;
}

function offerRetry({ requestConfig: request, xhr }) {
  // A redirect or a reload is already on its way.
  if (/^hx-(redirect|refresh)/im.test(xhr.getAllResponseHeaders())) return;
  // What is too large for the server stays too large: the plain form gets the page that says so.
  if (TOO_LARGE.includes(xhr.status)) return request.elt.submit?.();
  failed = request;
  failedKey = dockKey();
  reason.textContent = (xhr.status === 503 && adviceIn(xhr.responseText)) || noAnswer;
  notice.hidden = false;
  const isTyping = request.verb === "get" && document.activeElement.matches("input");
  if (!isTyping) notice.querySelector("button").focus();
}

on("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && !isAside(detail.requestConfig)) notice.hidden = true;
  if (!detail.successful && detail.requestConfig.verb === "post") offerRetry(detail);
});

// Not after every read without an answer: a newer edit aborts the one before it.
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  on(failure, ({ detail }) => {
    if (detail.requestConfig.verb === "get" && isByPlayer(detail.requestConfig)) offerRetry(detail);
  });
}

// The same button is pressed again, so that what goes out is what its form holds now.
notice.querySelector("button").addEventListener("click", () => {
  const button = failed.triggeringEvent?.submitter ?? failed.elt;
  if (button.isConnected && button.matches("button, a")) button.click();
  else if (failed.verb === "get") globalThis.htmx.trigger(failed.elt, failed.triggeringEvent.type);
  else
    globalThis.htmx.ajax("post", failed.path, {
      values: failed.formData,
      source: failed.target,
      target: failed.target,
    });
});
