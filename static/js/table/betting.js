// @ts-check
// Builds a bet from chips, and stacks whatever is tapped or typed in the betting circle.
import { all, emit, on, one, ownSeats, viewer } from "./page.js";

const UNITS = { 억: 1e8, m: 1e6, 만: 1e4, 천: 1e3, k: 1e3, 백: 100, 십: 10 };
const UNREADABLE = /\.\d{3}|[^\d\s,.₩원억만천백십km]/;

const stacking = one("[data-stacking]").dataset;
const fields = () => all("[name=bet]");
const limits = () => one("[data-bets]").dataset;
const textOf = (field) => field.value.normalize("NFKC").toLowerCase();
const spotOf = (field) => one(`[data-owner="${field.dataset.seat}"] [data-spot]`);

// Only for the chips: the server's reading is the one that counts.
function roughAmount(text) {
  for (const [sign, size] of Object.entries(UNITS)) {
    const [count, rest] = text.split(sign);
    if (rest !== undefined) return Math.floor((roughAmount(count) || 1) * size + roughAmount(rest));
  }
  return Number(text.replace(/[^\d.]/g, "")) || 0;
}

function chipsFor(amount) {
  const stack = [];
  let rest = amount;
  for (const value of stacking.denominations.split(" ").map(Number)) {
    for (; rest >= value && stack.length < Number(stacking.tallest); rest -= value) stack.push(value);
  }
  return stack;
}

function chipOf(value) {
  const chip = document.createElement("i");
  chip.dataset.chip = value;
  return chip;
}

// A tapped chip goes on top as it is. Any other change is stacked afresh.
function stackUp(spot, amount, tapped) {
  const stack = spot && one("[data-riding] > *", spot);
  if (!stack) return;
  if (tapped && stack.childElementCount < Number(stacking.tallest)) stack.append(chipOf(tapped));
  else stack.replaceChildren(...chipsFor(amount).map(chipOf));
  one("[data-stake]", spot).textContent = amount
    ? stacking.amount.replace("0", amount.toLocaleString("en"))
    : "";
}

function stackField(field, tapped) {
  const amount = UNREADABLE.test(textOf(field)) ? 0 : roughAmount(textOf(field));
  stackUp(spotOf(field), Math.min(amount, Number(limits().most)), tapped);
}

function showChange(field, tapped) {
  stackField(field, tapped);
  if (spotOf(field)) emit("table:bet", { spot: spotOf(field) });
}

function change(field, { add, times }) {
  if (times !== "0" && UNREADABLE.test(textOf(field))) return; // The server will say what is wrong with it.
  const now = roughAmount(textOf(field));
  const wanted = Math.floor(add ? now + Number(add) : now * times);
  const allowed = Math.min(Math.max(wanted, Number(limits().least)), Number(limits().most));
  field.value = times === "0" ? "" : allowed.toLocaleString("en");
  showChange(field, allowed === wanted && add);
}

// With several bets, the chips go to the one whose field or circle was last touched, or at first to all.
function choose(chosen) {
  for (const field of fields()) field.toggleAttribute("data-chosen", field === chosen);
}

on("focusin", ({ target }) => target.name === "bet" && choose(target));

on("click", ({ target }) => {
  const touched = fields().find((field) => spotOf(field)?.contains(target));
  if (touched) choose(touched);
  if (!target.matches("[data-add], [data-times]")) return;
  for (const field of one("[data-chosen]") ? all("[data-chosen]") : fields()) change(field, target.dataset);
  emit("table:chip");
});

on("input", ({ target }) => target.name === "bet" && showChange(target));

// The felt is the same for everyone, so it has neither a bet that is being typed nor one that is hidden.
function stackAll() {
  for (const field of fields()) stackField(field);
  if (!viewer().placedBet) return;
  for (const seat of ownSeats()) stackUp(one("[data-spot]", seat), Number(viewer().placedBet));
}

on("table:changed", stackAll);
stackAll();

// Enter goes on to the next bet, and deals only from the last.
on("keydown", (event) => {
  const { target } = event;
  if (event.key !== "Enter" || event.isComposing || !target.matches("[name=bet], [name=seed]")) return;
  event.preventDefault();
  if (event.repeat) return;
  const next = target.name === "bet" && fields()[fields().indexOf(target) + 1];
  if (next) {
    next.focus();
    next.select();
  } else {
    one("#move-deal").click();
  }
});
