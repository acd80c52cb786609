// Tells the server when unread chat is in front of someone: a panel shows only on a wide screen.
import { send } from "../kit/taps.js";

let told;

function look() {
  if (document.hidden) return;
  const inFront = document.querySelector("dialog") ?? document;
  const log = inFront.querySelector("[data-unread]");
  if (!log?.offsetParent || log.dataset.unread === told) return;
  told = log.dataset.unread;
  send(log.dataset.live, told);
}

document.addEventListener("painted", look);
document.addEventListener("visibilitychange", look);
window.addEventListener("resize", look);
