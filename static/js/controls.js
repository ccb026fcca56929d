// Keys, focus and double taps.
const DOUBLE_TAP_MS = 350;

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.closest("input, textarea, select")) return;
  if (event.key === "Enter" && event.target.closest("a, button, summary")) return;
  // A Korean layout types ㅗ on the H key, so the key's place stands in for a letter that is not Latin.
  const key = /^([a-z]|Enter)$/i.test(event.key) ? event.key : event.code.replace(/^Key/, "");
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]:enabled`);
  if (!button) return;
  event.preventDefault();
  button.click();
});

// These take no focus from a pointer, so that Enter still deals.
document.addEventListener("mousedown", (event) => event.target.closest(".bets button, #sound, .switch button") && event.preventDefault());

// The second tap of a double tap would play the next hand, or the next player's.
let lastTap = { at: -Infinity };
document.addEventListener("click", (event) => {
  const button = event.target.closest(".moves button");
  if (!button) return;
  if (event.detail > 1 && button.id === lastTap.id && event.timeStamp - lastTap.at < DOUBLE_TAP_MS) event.preventDefault();
  lastTap = { id: button.id, at: event.timeStamp };
}, true);

// htmx puts the focus back by id. Where that control is gone or disabled, the dock takes it.
let hadFocus = false;
document.addEventListener("htmx:beforeSwap", () => (hadFocus = Boolean(document.activeElement.closest(".rail"))));
document.addEventListener("htmx:afterSwap", () => {
  if (hadFocus && !document.activeElement.closest("#dock")) document.getElementById("dock").focus({ preventScroll: true });
});
