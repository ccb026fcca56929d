// @ts-check
// Tells screen readers what was dealt, who won, and what is asked of the player.
import { all, on, one } from "./page.js";

// The felt has words for the seat's owner and for the others, of which CSS shows one.
function textOf(node) {
  const unshown = all(":scope > *", node).filter((child) => getComputedStyle(child).display === "none");
  const text = node.dataset.trueText ?? node.textContent;
  return unshown.reduce((rest, child) => rest.replace(child.textContent, ""), text).trim();
}

const prompt = () => all("[data-spoken]").map(textOf).join(" ");
let lastPrompt = prompt();

function lineFor(owner, cards) {
  const dealt = cards.filter((card) => owner.contains(card)).map((card) => card.getAttribute("aria-label"));
  const marks = all("[data-marks] > :not([data-name], [aria-hidden])", owner).map((mark) =>
    mark.textContent.trim(),
  );
  return `${one("[data-name]", owner).textContent}: ${[...dealt, ...marks].join(", ")}.`;
}

on("table:dealt", ({ detail: { cards, results } }) => {
  const owners = new Set([...cards, ...results].map((node) => node.closest("#felt [data-owner]")));
  const lines = [...owners].filter(Boolean).map((owner) => lineFor(owner, cards));
  if (lines.length || prompt() !== lastPrompt) {
    one("#announcer").textContent = [...lines, prompt()].join(" ").replace(/\s+/g, " ");
  }
  lastPrompt = prompt();
});
