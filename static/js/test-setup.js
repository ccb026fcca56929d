// Once a refused spread is changed, the preview says what is wrong with it now.
const spread = document.getElementById("id_spread");

spread?.addEventListener("input", () => {
  spread.removeAttribute("aria-invalid");
  document.getElementById("id_spread_error")?.remove();
});
