// A picker writes into its field, the answer follows in place, and the URL stays the one to share.
import { showUrl } from "./url.js";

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
  for (const name of ["pick", "clear"]) detail.formData.delete(name);
});

form.addEventListener("htmx:afterSwap", () => {
  const { url } = form.querySelector("[data-url]").dataset;
  if (url) showUrl(url);
});
