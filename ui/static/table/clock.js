// The server keeps the time. This counts down from what it last said, and checks that it is there.

import { sync } from "../kit/taps.js";
import { play } from "./sounds.js";

const URGENT = 10; // seconds
const QUIET = 4000; // how long a running clock goes without a word from the server

const countdowns = new WeakMap(); // dial -> what the server said, and when that runs out
let heardAt = performance.now();
let warnedOn = null; // the turn

const turn = () => document.querySelector("[data-turn]")?.dataset.turn;

function show(dial) {
  const said = `${turn()} ${dial.dataset.seconds}`;
  if (countdowns.get(dial)?.said !== said) {
    countdowns.set(dial, { said, ends: performance.now() + dial.dataset.seconds * 1000 });
  }
  const seconds = Math.max(0, Math.ceil((countdowns.get(dial).ends - performance.now()) / 1000));
  dial.textContent = seconds;
  dial.classList.toggle("urgent", seconds <= URGENT);
}

function warn() {
  if (warnedOn === turn() || !document.querySelector("[data-calling]")) return;
  warnedOn = turn();
  play("hurry");
}

// A lost network looks alive for longer than a turn lasts. A question that goes unanswered shows it.
function checkTheLine() {
  const playing = document.querySelector("[data-awake]");
  const asking = document.documentElement.classList.contains("waiting");
  if (playing && !asking && performance.now() - heardAt > QUIET) sync();
}

function tick() {
  const dials = document.querySelectorAll("[data-seconds]");
  dials.forEach(show);
  if (document.querySelector(".dial.urgent")) warn();
  if (dials.length) checkTheLine();
}

document.addEventListener("region", () => {
  heardAt = performance.now();
});
setInterval(tick, 250);
