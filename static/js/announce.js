// Tells screen readers what was dealt, who won, and what is asked of the player.

const textsOf = (nodes) => [...nodes].map((node) => (node.dataset.trueText ?? node.textContent).trim());
const prompt = () =>
  textsOf(document.querySelectorAll(".summary, #contest, .advice summary, .news, #prompt, .clock p")).join(
    " ",
  );

let lastPrompt = prompt();

function lineFor(owner, cards) {
  const dealt = cards.filter((card) => owner.contains(card)).map((card) => card.getAttribute("aria-label"));
  const marks = textsOf(owner.querySelectorAll(".marks > :not(.name)"));
  return `${owner.querySelector(".name").textContent}: ${[...dealt, ...marks].join(", ")}.`;
}

document.addEventListener("table:dealt", ({ detail: { cards, results } }) => {
  const owners = new Set([...cards, ...results].map((node) => node.closest("#felt [data-owner]")));
  const lines = [...owners].filter(Boolean).map((owner) => lineFor(owner, cards));
  if (lines.length || prompt() !== lastPrompt) {
    document.getElementById("announcer").textContent = [...lines, prompt()].join(" ").replace(/\s+/g, " ");
  }
  lastPrompt = prompt();
});
