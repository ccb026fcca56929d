// A line of shorthand fills in the options as it is typed, and says how it was read.
const PAUSE_MS = 500;

const block = document.querySelector("[data-shorthand]");
const line = block.querySelector("input");
const reading = block.querySelector(".shorthand-reading");
const { form } = line;
const fields = [...form.querySelectorAll("[data-edges] [name]")];
const chosen = () => fields.map((field) => [field.name, field.value]);
// The options before the line was typed, so that a word that is deleted takes its change along.
let start = null;
let timer;

function say(text, isProblem = false) {
  reading.textContent = text;
  reading.classList.toggle("error", isProblem);
  line.ariaInvalid = isProblem ? "true" : null;
}

async function read() {
  const text = line.value;
  const query = new URLSearchParams([...start, [line.name, text]]);
  const response = await fetch(`${block.dataset.shorthand}?${query}`).catch(() => null);
  const answer = response?.ok ? await response.json() : null;
  if (text !== line.value || !start) return;
  // The line still goes out with the form, and is read then.
  if (!answer) return say("");
  say(answer.problem || answer.reading, Boolean(answer.problem));
  for (const field of fields) field.value = answer.options[field.name];
  block.dispatchEvent(new Event("input", { bubbles: true }));
  form.dispatchEvent(new Event("change"));
}

// The options already hold what the line said. Sent along, it would undo a later choice.
function giveWay() {
  clearTimeout(timer);
  start = null;
  if (line.ariaInvalid) return;
  line.value = "";
  say("");
}

line.addEventListener("input", () => {
  start ??= chosen();
  clearTimeout(timer);
  timer = setTimeout(read, PAUSE_MS);
});
for (const field of fields) field.addEventListener("input", giveWay);
