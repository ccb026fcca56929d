// The drills: a number pad for counts, and a URL that does not pose an answered question again.

import { showUrl } from "./url.js";

// A phone's number pad has no minus key, so it is offered only here, where a button can stand in for one.
function offerNumberPad() {
  const field = document.querySelector(".count");
  if (field) field.inputMode = "halves" in field.dataset ? "decimal" : "numeric";
}

document.addEventListener("click", ({ target }) => {
  if (target.id !== "negate") return;
  const field = target.form.elements.count;
  const digits = field.value.replace(/^\s*[-−+]/, "");
  field.value = /^\s*[-−]/.test(field.value) ? digits : `−${digits}`;
  field.focus();
});

document.addEventListener("htmx:afterSwap", () => {
  offerNumberPad();
  const form = document.querySelector("#dock form");
  if (form) showUrl(form.getAttribute("action"));
});

offerNumberPad();
