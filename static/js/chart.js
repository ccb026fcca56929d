// Opens and closes a cell in place, and moves between cells with the arrow keys.
import { showUrl } from "./url.js";
import "./own-url.js";
import "./print.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const holder = document.getElementById("cell");
const opened = () => document.querySelector(".chart [aria-current]");

// Each table is one stop for the Tab key, not up to 170.
function makeTabStop(link) {
  for (const other of link.closest("table").querySelectorAll("a")) other.tabIndex = other === link ? 0 : -1;
}
for (const table of document.querySelectorAll(".chart:not(.chart-long)")) makeTabStop(table.querySelector("a"));
document.addEventListener("focusin", ({ target }) => target.matches(".chart a") && makeTabStop(target));

function close() {
  const { pathname, search } = holder.querySelector(".close");
  showUrl(pathname + search);
  holder.replaceChildren();
  opened()?.focus();
  opened()?.removeAttribute("aria-current");
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && holder?.firstElementChild) close();
  const cell = event.target.closest(".chart td");
  if (!cell || !STEPS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [down, right] = STEPS[event.key];
  cell.closest("table").rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + right]?.querySelector("a")?.focus();
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("#cell .close")) return;
  event.preventDefault();
  close();
});

document.addEventListener("htmx:afterRequest", ({ detail: { elt: link, successful, xhr } }) => {
  if (xhr.status && !successful) location.assign(link.href);
  if (!successful) return;
  opened()?.removeAttribute("aria-current");
  link.ariaCurrent = "true";
  showUrl(link.pathname + link.search);
  link.scrollIntoView({ block: "nearest" });
  holder.firstElementChild.focus({ preventScroll: true });
});
