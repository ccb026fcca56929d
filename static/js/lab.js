// The answer follows the fields in place, and the URL stays the one to share.
import { showUrl } from "./url.js";

const form = document.getElementById("lab");
const folds = () => [...form.querySelectorAll("#plots details")];
const typedIn = () => form.querySelector(":is(.choosing, .proposing) :is(input, select):focus");

const boxes = () => form.querySelectorAll(".boxes input");
let isEditedSinceAsked = false;
let isSwapping = false;

form.addEventListener("input", ({ target }) => {
  if (target.name === "spread") for (const box of boxes()) box.value = box.defaultValue;
  if (target.name === "unit") writeSpreadInUnits();
  isEditedSinceAsked = true;
  form.dispatchEvent(new Event("edited"));
});

// A spread in money would set the unit back.
function writeSpreadInUnits() {
  const { typed, inUnits } = form.querySelector("[data-in-units]")?.dataset ?? {};
  if (typed === form.elements.spread.value) form.elements.spread.value = inUnits;
}

form.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target === form) isEditedSinceAsked = false;
});

// Enter would send the form, and load the page anew.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(":is(.choosing, .proposing) input")) return;
  event.preventDefault();
  event.target.blur();
});

form.addEventListener("focusin", ({ target }) => {
  if (target.matches(".boxes input") && !isSwapping) target.select();
});

form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A slow answer would write over what was typed meanwhile, and the next is about to be asked for.
  if (isEditedSinceAsked) detail.shouldSwap = false;
  if (!detail.shouldSwap) return;
  const shown = form.elements.shown.value;
  isSwapping = true;
  const wereOpen = folds().map((fold) => fold.open);
  const typedAt = typedIn()?.getBoundingClientRect().top;
  // Not htmx's own later events: a poll replaces the element that they would rise from.
  queueMicrotask(() => {
    isSwapping = false;
    // The boxes now hold what the server knows of them. A newly typed spread takes back only later changes.
    if (form.elements.shown.value !== shown) for (const box of boxes()) box.defaultValue = box.value;
    for (const [place, fold] of folds().entries()) fold.open = Boolean(wereOpen[place]);
    for (const error of form.querySelectorAll(":is(.choosing, .proposing) .error")) markField(error);
    followUrl();
    // The answer above may grow or shrink, and not every browser then keeps the field under the finger.
    const moved = typedIn()?.getBoundingClientRect().top - typedAt;
    if (moved) scrollBy(0, moved);
  });
});

function followUrl() {
  const { url } = form.querySelector("[data-url]")?.dataset ?? {};
  if (url) showUrl(url);
}

function markField(error) {
  error.parentNode.querySelector("input, select").ariaInvalid = error.textContent.trim() ? "true" : null;
}

// What this visitor's rules and system filled in has to reach whoever is sent the URL.
const { url } = form.querySelector("[data-url]")?.dataset ?? {};
if (url && !new URLSearchParams(location.search).has("game")) showUrl(url + location.hash);
