// Sends taps to the server, and follows which of them it has answered.
import { catchUp, showAhead } from "./paint.js";

const root = document.documentElement;
let sent = 0;
let confirmed = 0;
let lastTap = 0; // the latest that a person made
let watchdog = null;
let unsent = []; // until the page has first connected

const turn = () => Number(document.querySelector("[data-turn]")?.dataset.turn ?? 0);

export function send(action, value = "", form = {}, patience = 10_000) {
  sent += 1;
  const tap = { serial: sent, do: action, value: String(value), form, turn: turn() };
  if (unsent) unsent.push(tap);
  else emitEvent("tap", tap);
  if (action !== "sync") lastTap = sent;
  root.classList.add("waiting");
  // A dead connection can look alive for half a minute. Closing it makes it reconnect.
  watchdog ??= setTimeout(() => window.socket?.io.engine.close(), patience);
}

// Asks for the present, and finds out whether a tap was lost.
export const sync = () => send("sync", lastTap);

// Still past every limit, so that a huge paste is refused in words and not by a closed socket.
export const shorten = (text) => [...text].slice(0, 1000).join("");

document.addEventListener("region", ({ detail: { serial } }) => {
  if (serial > confirmed) queueMicrotask(() => confirm(serial));
});

function confirm(serial) {
  confirmed = serial;
  clearTimeout(watchdog);
  watchdog = null;
  if (confirmed < sent) return;
  root.classList.remove("waiting");
  delete sessionStorage.lostAt;
  catchUp();
  document.dispatchEvent(new Event("answered"));
}

// Selecting text in a dialog may end on its backdrop, which the browser calls a click.
let pressedOn = null;
document.addEventListener("pointerdown", ({ target }) => {
  pressedOn = target;
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("dialog") && target === pressedOn) send("close");
  const button = target.closest("button[data-do]");
  if (!button || button.matches(".pressed:not([data-repeat])")) return;
  showAhead(button);
  button.classList.add("pressed");
  send(button.dataset.do, button.dataset.value);
});

// Those on the rack and the board are for tiles.js.
document.addEventListener("early-taps", ({ detail: taps }) => {
  for (const { button } of taps) if (button && !("tile" in button.dataset)) button.click();
});

function wake() {
  for (const tap of unsent) emitEvent("tap", tap);
  unsent = null;
  root.classList.remove("waking");
}

document.addEventListener(
  "cancel",
  (event) => {
    event.preventDefault();
    send("close");
  },
  true,
);

document.addEventListener("visibilitychange", () => {
  // Sleep often kills a connection without a word, so it gets less time to show that it lives.
  if (!document.hidden) send("sync", lastTap, {}, window.socket?.connected ? 1500 : undefined);
});
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
document.addEventListener("DOMContentLoaded", () => {
  const { socket } = window;
  if (!socket) return;
  socket.io.reconnectionDelay(100);
  if (socket.connected) wake();
  else socket.once("connect", wake);
  socket.io.on("reconnect", () => socket.once("connect", sync));
  // A long stall ends in a reload. If the turn is still the same, the tap never arrived.
  const here = () => location.pathname + turn();
  const noteLoss = () => {
    if (lastTap > confirmed && !socket.connected) sessionStorage.lostAt = here();
  };
  socket.on("disconnect", noteLoss);
  window.addEventListener("pagehide", noteLoss);
  if (sessionStorage.lostAt === here()) send("sync", sent + 1);
});
