// @ts-check
// Keeps places and stacks as they were while a hand is played out, then slides each row to its new place.
import { all, on } from "./page.js";

const SLIDE_MS = 700;

const held = () => all("[data-held]");
// A node can outlast another's bet or move while it still wears its old look.
const trueLooks = new WeakMap();
const lookOf = (node) => ({ copy: trueLooks.get(node) ?? node.cloneNode(true), top: node.offsetTop });
const looksNow = () => new Map(held().map((node) => [node.dataset.held, lookOf(node)]));

function dress(node, { copy }) {
  node.className = copy.className;
  node.replaceChildren(...copy.cloneNode(true).childNodes);
}

function hold(node, old, fresh, ms) {
  if (!old.copy.isEqualNode(fresh.copy)) {
    trueLooks.set(node, fresh.copy);
    node.dataset.trueText = fresh.copy.textContent;
    dress(node, old);
    setTimeout(() => {
      dress(node, fresh);
      trueLooks.delete(node);
      delete node.dataset.trueText;
    }, ms);
  }
  if (!node.matches("tr") || old.top === fresh.top) return;
  const keyframes = [{ transform: `translateY(${old.top - fresh.top}px)` }, { transform: "none" }];
  node.animate(keyframes, { delay: ms, duration: SLIDE_MS, easing: "ease-in-out", fill: "backwards" });
}

let before = looksNow();

on("table:dealt", ({ detail: { ms } }) => {
  const now = looksNow();
  for (const node of ms ? held() : []) {
    const key = node.dataset.held;
    if (before.has(key)) hold(node, before.get(key), now.get(key), ms);
  }
  before = now;
});
