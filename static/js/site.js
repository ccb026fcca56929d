const DOUBLE_CLICK_MS = 1500;

// Tells the server which time zone to show times in.
document.cookie = `time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

// A page that Back restores from memory would show an old hand and an old balance.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A second submit would drop the first one's answer, and the cookie in it.
let sentAt = -Infinity;
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

// On a phone the field that was refused may be far down the form.
const refused = document.querySelector("[aria-invalid=true]");
refused?.focus();
refused?.scrollIntoView({ block: "center" });
