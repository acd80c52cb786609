// A score that has risen counts up. Its text is right at once: only what is painted over it runs.
import { play } from "./sounds.js";

const DURATION = 380;
const known = new WeakMap();

function countUp(score, from, to) {
  const began = performance.now();
  const step = () => {
    const done = (performance.now() - began) / DURATION;
    if (done >= 1) return delete score.dataset.shown;
    score.dataset.shown = Math.round(from + (to - from) * done);
    requestAnimationFrame(step);
  };
  step();
}

function look() {
  for (const score of document.querySelectorAll("[data-counts]")) {
    const [before, now] = [known.get(score), Number(score.textContent)];
    known.set(score, now);
    if (!(now > before)) continue;
    play("points");
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) countUp(score, before, now);
  }
}

look();
document.addEventListener("painted", look);
