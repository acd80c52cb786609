// The clipboard, the share sheet, sound, notifications, the tab, and the face of the clock.
const root = document.documentElement;
const icon = document.getElementById("icon");
const icons = { calm: icon.href, calling: icon.href.replace("logo.svg", "logo-calling.svg") };
let audio;
let clock;
let calledFor; // the turn on which this tab last called its player

root.classList.toggle("muted", localStorage.muted === "true");
root.classList.toggle("can-share", "share" in navigator);
root.classList.toggle(
  "can-notify",
  isSecureContext && window.Notification?.permission === "default",
);

function copy(button) {
  // navigator.clipboard does not exist on plain HTTP, which is what a home network has.
  const box = document.createElement("textarea");
  box.className = "spoken";
  box.readOnly = true;
  box.value = button.dataset.text;
  button.after(box);
  box.select();
  if (document.execCommand("copy")) button.classList.add("done");
  box.remove();
  button.focus();
  setTimeout(() => button.classList.remove("done"), 2000);
}

function share(button) {
  // Closing the share sheet rejects the promise, and is no fault.
  navigator.share({ text: button.dataset.text }).catch(() => {});
}

function nudge(button) {
  if (navigator.share) share(button);
  else copy(button);
}

function mute() {
  localStorage.muted = root.classList.toggle("muted");
}

async function askToNotify() {
  await Notification.requestPermission();
  root.classList.remove("can-notify");
}

const actions = { copy, share, nudge, mute, notify: askToNotify };

document.addEventListener("click", ({ target }) => {
  // Safari allows sound only from inside a tap. Not one on the board, which must answer at once.
  if (target.closest("button")) {
    audio ??= new AudioContext();
    audio.resume();
  }
  const button = target.closest("[data-local]");
  actions[button?.dataset.local]?.(button);
});

function chime(pitch) {
  if (navigator.userActivation?.hasBeenActive) audio ??= new AudioContext();
  if (!audio || root.classList.contains("muted")) return;
  const tone = new OscillatorNode(audio, { frequency: pitch });
  const volume = new GainNode(audio, { gain: 0.15 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.4);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.4);
}

async function notify(title) {
  if (document.hasFocus() || window.Notification?.permission !== "granted") return;
  const options = { tag: location.pathname, icon: icons.calm, data: location.href };
  try {
    new Notification(title, options).onclick = () => window.focus();
  } catch {
    // Android shows a notification only through a service worker.
    await navigator.serviceWorker.register(`${window.path_prefix}/notifier.js`);
    (await navigator.serviceWorker.ready).showNotification(title, options);
  }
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
    notify(signals.title);
  }
  calledFor = calling;
});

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
  if (seconds === 10 && clock.shown !== 10 && calledFor) chime(440);
  clock.shown = seconds;
  dial.textContent = seconds;
  dial.classList.toggle("urgent", seconds <= 10);
}
setInterval(tick, 250);
