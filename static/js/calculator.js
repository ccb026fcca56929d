// A picker writes into its field, the answer follows in place, and the address stays the one to share.
import { keepRulesInMenu, showAddress } from "./address.js";

const form = document.getElementById("calculator");
const { hand, up } = form.elements;

form.addEventListener("click", (event) => {
  const button = event.target.closest("[name=pick], [name=clear]");
  if (!button) return;
  event.preventDefault();
  const [field, card] = button.value.split(":");
  if (field === "hand") hand.value = `${hand.value} ${card}`.trim();
  if (field === "up") up.value = card;
  if (button.name === "clear") hand.value = up.value = "";
  form.dispatchEvent(new Event("picked"));
});

// htmx would send the last button along, and the server would pick its card a second time.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  for (const name of ["pick", "clear", "preset"]) detail.formData.delete(name);
});

form.addEventListener("htmx:afterSwap", () => {
  const { address, rules, preset } = form.querySelector("[data-address]").dataset;
  for (const button of form.querySelectorAll("[name=preset]")) {
    button.ariaCurrent = button.value === preset ? "true" : null;
  }
  if (!address) return;
  showAddress(address);
  keepRulesInMenu(rules);
});
