// Calling a player to their turn: the tab's title and icon, a sound, and a notice.
import { notifyFromTab } from "../notices/notices.js";

const root = document.documentElement;
const icon = document.getElementById("icon");
const icons = { calm: icon.href, calling: icon.href.replace("logo.svg", "logo-calling.svg") };
let audio;
let calledFor; // the turn on which this tab last called its player

root.classList.toggle("muted", localStorage.muted === "true");

document.addEventListener("click", ({ target }) => {
  // Safari starts sound only from inside a tap. Not one on the board, which must answer at once.
  if (target.closest("button:not([data-tile])")) audio ??= new AudioContext();
  wakeSound();
  const tool = target.closest("[data-local]")?.dataset.local;
  if (tool === "mute") localStorage.muted = root.classList.toggle("muted");
});

// Locking an iPhone leaves its sound "interrupted" until it is resumed.
function wakeSound() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}
document.addEventListener("visibilitychange", () => document.hidden || wakeSound());

export function chime(pitch) {
  if (navigator.userActivation?.hasBeenActive) audio ??= new AudioContext();
  if (!audio || root.classList.contains("muted")) return;
  wakeSound();
  const tone = new OscillatorNode(audio, { frequency: pitch });
  const volume = new GainNode(audio, { gain: 0.15 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.4);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.4);
}

document.addEventListener("painted", () => {
  const signals = document.querySelector("[data-turn]")?.dataset;
  if (!signals) return;
  const calling = "calling" in signals ? signals.turn : null;
  if (document.title !== signals.title) document.title = signals.title;
  if (calling === calledFor) return;
  icon.href = calling ? icons.calling : icons.calm;
  if (calling && calledFor !== undefined) {
    chime(660);
    notifyFromTab(signals.title);
  }
  calledFor = calling;
});
