import { chime } from "./calls.js";

let clock;

// The server keeps the time. This only counts down from what it last said.
function tick() {
  const dial = document.querySelector("[data-seconds]");
  if (!dial) {
    clock = null;
    return;
  }
  const said = `${document.querySelector("[data-turn]")?.dataset.turn} ${dial.dataset.seconds}`;
  if (clock?.said !== said) clock = { said, ends: performance.now() + dial.dataset.seconds * 1000 };
  const seconds = Math.max(0, Math.ceil((clock.ends - performance.now()) / 1000));
  if (seconds === 10 && clock.shown !== 10 && document.querySelector("[data-calling]")) chime(440);
  clock.shown = seconds;
  dial.textContent = seconds;
  dial.classList.toggle("urgent", seconds <= 10);
}
setInterval(tick, 250);
