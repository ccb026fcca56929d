// For the pages of a tournament that keep themselves up to date.
const away = document.getElementById("away");
const name = document.querySelector("input[name=name]");

// One failure may be a page that is being left.
const FAILURES_UNTIL_AWAY = 2;
let failures = 0;

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  failures = detail.successful ? 0 : failures + 1;
  away.hidden = failures < FAILURES_UNTIL_AWAY;
});

// The server then leaves the page in place when the tournament starts.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (name && (name === document.activeElement || name.value !== name.defaultValue))
    detail.parameters.typing = "1";
});
