// @ts-check
// Runs the felt's clock down from the seconds that it came with.
import { on, one } from "./page.js";

const deadlines = new WeakMap();

function tick() {
  const clock = one("#clock progress");
  if (!clock) return;
  if (!deadlines.has(clock)) deadlines.set(clock, performance.now() + Number(clock.value) * 1000);
  const seconds = Math.max(deadlines.get(clock) - performance.now(), 0) / 1000;
  clock.value = `${seconds}`;
  one("[role=timer] b").textContent = `${Math.ceil(seconds)}`;
}

on("table:changed", tick);
tick();
setInterval(tick, 250);
