// Short sounds, made here so that they need no files. An element with `data-sound` plays as it comes.

const root = document.documentElement;
// For each note: its pitch, when it starts and how long it lasts, in seconds.
const SOUNDS = {
  ball: [
    [1400, 0, 0.05],
    [900, 0.06, 0.04],
  ],
  tile: [[420, 0, 0.05]],
  coin: [
    [1975, 0, 0.1],
    [2637, 0.07, 0.2],
  ],
  coins: [
    [1975, 0.2, 0.1],
    [2637, 0.28, 0.1],
    [2349, 0.36, 0.1],
    [3136, 0.44, 0.25],
  ],
  points: [
    [659, 0, 0.1],
    [880, 0.1, 0.2],
  ],
  pop: [[780, 0, 0.08]],
  win: [
    [523, 0, 0.15],
    [659, 0.12, 0.15],
    [784, 0.24, 0.15],
    [1047, 0.36, 0.45],
  ],
  turn: [[660, 0.15, 0.4]],
  hurry: [[440, 0, 0.4]],
};
const heard = new WeakSet(document.querySelectorAll("[data-sound]"));
let audio;

root.classList.toggle("muted", localStorage.muted === "true");

function wakeSound() {
  if (!audio) return;
  // Locking an iPhone leaves its sound "interrupted" until it is resumed.
  const running = audio.state === "running" ? Promise.resolve() : audio.resume();
  running.then(() => root.classList.add("audible")).catch(() => {});
}

document.addEventListener("click", ({ target }) => {
  // Safari starts sound only from inside a tap. Not one on the board, which must answer at once.
  if (target.closest("button:not([data-tile])")) audio ??= new AudioContext();
  wakeSound();
  const tool = target.closest("[data-local]")?.dataset.local;
  if (tool === "mute") localStorage.muted = root.classList.toggle("muted");
  if (tool === "wake_sound") localStorage.muted = root.classList.toggle("muted", false);
});
document.addEventListener("visibilitychange", () => document.hidden || wakeSound());

// A big screen may have been allowed sound on its page before this one.
if (document.querySelector(".tv")) {
  audio = new AudioContext();
  wakeSound();
}

export function play(name) {
  if (root.classList.contains("muted")) return;
  const hasBeenTouched = navigator.userActivation?.hasBeenActive;
  if (hasBeenTouched && name === "turn") navigator.vibrate?.(80);
  if (hasBeenTouched) audio ??= new AudioContext();
  wakeSound();
  if (audio?.state !== "running") return;
  for (const [frequency, after, seconds] of SOUNDS[name]) {
    const start = audio.currentTime + after;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

document.addEventListener("painted", () => {
  const fresh = [...document.querySelectorAll("[data-sound]")].filter((each) => !heard.has(each));
  for (const element of fresh) heard.add(element);
  const inSight = fresh.filter((element) => !element.closest("dialog"));
  for (const name of new Set(inSight.map(({ dataset }) => dataset.sound))) play(name);
});
