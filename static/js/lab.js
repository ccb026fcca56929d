// The answer follows the fields in place, and the address stays the one to share.
import { showAddress } from "./address.js";

const form = document.getElementById("lab");
const folds = () => [...form.querySelectorAll("#plots details")];
const typedIn = () => form.querySelector(":is(.choosing, .proposing) :is(input, select):focus");

// The rules have a button of their own, since a half-typed penetration would start a simulation.
form.addEventListener("input", ({ target }) => {
  if (!target.closest(".rule-picker")) form.dispatchEvent(new Event("edited"));
});

// Enter would press the rule picker's button, and load the page anew.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(":is(.choosing, .proposing) input")) return;
  event.preventDefault();
  event.target.blur();
});

form.addEventListener("focusin", ({ target }) => {
  if (target.matches(".boxes input")) target.select();
});

form.addEventListener("htmx:beforeSwap", () => {
  const wereOpen = folds().map((fold) => fold.open);
  const typedAt = typedIn()?.getBoundingClientRect().top;
  // Not htmx's own later events: a poll replaces the element that they would rise from.
  queueMicrotask(() => {
    for (const [place, fold] of folds().entries()) fold.open = Boolean(wereOpen[place]);
    for (const error of form.querySelectorAll(":is(.choosing, .proposing) .error")) markField(error);
    followAddress();
    // The answer above may grow or shrink, and not every browser then keeps the field under the finger.
    const moved = typedIn()?.getBoundingClientRect().top - typedAt;
    if (moved) scrollBy(0, moved);
  });
});

function followAddress() {
  const { address, rules } = form.querySelector("[data-address]")?.dataset ?? {};
  if (!address) return;
  showAddress(address);
  for (const link of document.querySelectorAll("#menu [data-keeps-rules]")) link.search = rules;
}

function markField(error) {
  error.parentNode.querySelector("input, select").ariaInvalid = error.textContent.trim() ? "true" : null;
}

// An old answer must not stand beside new bets, so without one the plain form takes over.
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  form.addEventListener(failure, ({ target }) => target === form && form.submit());
}
