// Typing a word. It goes through a real input, since nothing else gets dead keys, an Android
// keyboard's compositions, or a phone's keyboard at all.
import { send } from "../kit/taps.js";

// Something to delete, or a phone's Backspace in an empty box would make no event.
const FILLER = " ";
const KEYS = { Backspace: "erase", " ": "turn", Escape: "recall", Enter: "enter" };
let told = []; // the letters in the box that the server has been sent

const box = () => document.querySelector("#typing:not([readonly])");

function empty() {
  box().value = FILLER;
  told = [];
}

document.addEventListener("focusin", ({ target }) => target === box() && empty());

document.addEventListener("click", ({ target }) => {
  if (target.closest('[data-local="keyboard"]')) box()?.focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!box() || event.metaKey || (event.ctrlKey && !event.altKey) || event.isComposing) return;
  if (target !== box()) {
    // A letter is for the board wherever the focus is, unless it is somewhere to write.
    const isLetter = /^\p{L}$/u.test(key) || key === "Dead" || key === "Backspace";
    const meant = isLetter || (key === "Enter" && target === document.body);
    if (!meant || target.closest("input, dialog")) return;
    box().focus({ preventScroll: true });
  }
  if (key.startsWith("Arrow")) send("arrow", key.slice("Arrow".length));
  else if (key in KEYS) send(KEYS[key]);
  else return;
  event.preventDefault();
  empty();
});

// A keyboard may rewrite what it has written, so only the difference is sent.
document.addEventListener("input", ({ target, isComposing }) => {
  if (target !== box()) return;
  const letters = target.value.match(/[\p{Lu}\p{Ll}\p{Lo}\p{M}·.•]/gu) ?? [];
  let shared = 0;
  while (shared < told.length && told[shared].toUpperCase() === letters[shared]?.toUpperCase()) {
    shared += 1;
  }
  const erased = told.length - shared || (target.value === "" ? 1 : 0);
  for (let count = 0; count < erased; count += 1) send("erase", "character");
  if (letters.length > shared) send("type", letters.slice(shared, shared + 30).join(""));
  told = letters;
  if (target.value === "" && !isComposing) empty();
});
