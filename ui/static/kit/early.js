// A page can be read before its scripts have come. This keeps what is tapped and typed meanwhile.
const root = document.documentElement;
const taps = [];
const typedIn = new Set();

root.classList.add("waking"); // until it has connected: see taps.js
root.classList.toggle("can-share", "share" in navigator);
if (HTMLScriptElement.supports?.("importmap")) document.querySelector(".unfit")?.remove();

function holdTap(event) {
  const { target, clientX: x, clientY: y } = event;
  const button = target.closest("button");
  // The second half of a double tap that led here was aimed at the page before: see aim.js.
  const astray = JSON.parse(sessionStorage.tapped ?? "[]").some(({ until }) => until > Date.now());
  if (astray || button) event.preventDefault();
  if (astray || button?.matches(".held-tap") || !(button || target.closest(".viewport"))) return;
  taps.push({ target, button, x, y });
  button?.classList.add("held-tap");
  root.classList.add("waiting");
}

const holdTyping = ({ target }) => typedIn.add(target);

document.addEventListener("click", holdTap, true);
document.addEventListener("input", holdTyping, true);

window.handOver = () => {
  document.removeEventListener("click", holdTap, true);
  document.removeEventListener("input", holdTyping, true);
  root.classList.remove("waiting");
  for (const field of typedIn) field.dispatchEvent(new Event("input", { bubbles: true }));
  for (const { button } of taps) button?.classList.remove("held-tap");
  document.dispatchEvent(new CustomEvent("early-taps", { detail: taps }));
};
