// A lesson, a check or the daily hands: the URL follows the step, and a screen reader hears it.

import { showUrl } from "./url.js";

function spokenText(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent;
  if (node.matches?.("[role=img]")) return `${node.getAttribute("aria-label")},`;
  return [...node.childNodes].map(spokenText).join(" ");
}

document.addEventListener("htmx:afterSwap", () => {
  const { url } = document.getElementById("drill").dataset;
  if (url) showUrl(url);
  const parts = [...document.querySelectorAll("[data-spoken]")];
  document.getElementById("announcer").textContent = parts.map(spokenText).join(" ");
});
