// Keys, double taps and focus.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 40;
const DOUBLE_CLICK_MS = 600;

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (target.closest("input, textarea, select")) return;
  if (event.key === "Enter" && target.closest("a, button, summary")) return;
  // A Korean layout types ㅗ on the H key, so the key's place stands in for a letter that is not Latin.
  const key = /^([a-z]|Enter)$/i.test(event.key) ? event.key : event.code.replace(/^Key/, "");
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]:enabled`);
  if (!button || button.closest("[inert]")) return;
  event.preventDefault();
  button.click();
});

// The second half of a double tap would press whatever the first one's answer has put under the finger.
// A mouse counts its clicks in `detail`. iOS always says 1, so a touch is judged by its time and place.
let pointerType = "mouse";
let lastPress = { at: -Infinity };

function isSecondHalf(event) {
  const elapsed = event.timeStamp - lastPress.at;
  if (pointerType === "mouse") return event.detail > 1 && elapsed < DOUBLE_CLICK_MS;
  const distance = Math.hypot(event.clientX - lastPress.x, event.clientY - lastPress.y);
  return elapsed < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}

function guardClick(event) {
  if (event.detail === 0) return; // A key pressed it.
  if (isSecondHalf(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest("button:not([type=button]), #offline button")) {
    lastPress = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  }
}

// The second half must not open the keyboard either. And these buttons take no focus, so Enter still deals.
function guardFocus(event) {
  if (isSecondHalf(event) || event.target.closest(".chips, #sound, .switch button, #negate")) {
    event.preventDefault();
  }
}

function notePointer(event) {
  pointerType = event.pointerType;
}

document.addEventListener("pointerdown", notePointer, true);
document.addEventListener("mousedown", guardFocus, true);
document.addEventListener("click", guardClick, true);

// htmx puts the focus back by id. Where that control is gone or disabled, the dock takes it.
let hadFocus = false;

document.addEventListener("htmx:beforeSwap", () => {
  hadFocus = Boolean(document.activeElement.closest(".rail"));
});

document.addEventListener("htmx:afterSwap", () => {
  if (hadFocus && !document.activeElement.closest("#dock")) {
    document.getElementById("dock").focus({ preventScroll: true });
  }
});
