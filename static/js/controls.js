// @ts-check
// Keys, double taps and focus, at a table and in a drill.
import { on, one } from "./table/page.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 40;
const DOUBLE_CLICK_MS = 600;
const TYPING_PAUSE_MS = 2000;

// A change at the table can take a field away in mid-word. The rest of the word is no move.
let typedAt = -Infinity;
let typedIn;

function isTyping({ target, key, timeStamp }) {
  const field = target.closest("input, textarea, select");
  const goesOn = !typedIn?.isConnected && timeStamp - typedAt < TYPING_PAUSE_MS;
  if (field || goesOn) typedAt = key === "Enter" ? -Infinity : timeStamp;
  typedIn = field ?? typedIn;
  return field || goesOn;
}

on("keydown", (event) => {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (isTyping(event)) return;
  if (event.key === "Enter" && target.closest("a, button, summary")) return;
  // A Korean layout types ㅗ on the H key, so the key's place stands in for a letter that is not Latin.
  const key = /^([a-z]|Enter)$/i.test(event.key) ? event.key : event.code.replace(/^Key/, "");
  const button = one(`[aria-keyshortcuts="${CSS.escape(key)}" i]:enabled`);
  if (!button || button.closest("[inert]")) return;
  event.preventDefault();
  button.click();
});

// The second half of a double tap would press whatever the first one's answer has put under the finger.
// A mouse counts its clicks in `detail`. iOS always says 1, so a touch is judged by its time and place.
let pointerType = "mouse";
let lastPress = { at: -Infinity, x: 0, y: 0 };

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
  if (isSecondHalf(event) || event.target.closest("[data-keeps-focus]")) {
    event.preventDefault();
  }
}

function notePointer(event) {
  pointerType = event.pointerType;
  typedAt = -Infinity;
}

on("pointerdown", notePointer, true);
on("mousedown", guardFocus, true);
on("click", guardClick, true);

// htmx puts the focus back by id. Where that control is gone or disabled, the controls take it.
let hadFocus = false;

on("htmx:beforeSwap", () => {
  hadFocus = Boolean(document.activeElement.closest("[data-dock], #offline"));
});

on("htmx:afterSwap", () => {
  if (hadFocus && !document.activeElement.closest("[data-dock]")) {
    one("[data-dock]").focus({ preventScroll: true });
  }
});
