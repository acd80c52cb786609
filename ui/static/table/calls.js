// Calling a player to their turn: the tab's title and icon, a sound, and a notice.
import { notifyFromTab } from "../notices/notices.js";
import { play } from "./sounds.js";

const icon = document.getElementById("icon");
const icons = { calm: icon.href, calling: icon.href.replace("logo.svg", "logo-calling.svg") };
let calledFor; // the turn on which this tab last called its player

document.addEventListener("painted", () => {
  const signals = document.querySelector("[data-turn]")?.dataset;
  if (!signals) return;
  const calling = "calling" in signals ? signals.turn : null;
  if (document.title !== signals.title) document.title = signals.title;
  if (calling === calledFor) return;
  icon.href = calling ? icons.calling : icons.calm;
  if (calling && calledFor !== undefined) {
    play("turn");
    notifyFromTab(signals.title);
  }
  calledFor = calling;
});
