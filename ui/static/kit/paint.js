// Paints the regions that the server sends.
import { lookAround, noteRefocus } from "./aim.js";
import { morph } from "./morph.js";

const root = document.documentElement;
const latest = new Map(); // region -> its HTML according to the server
const ahead = new Set(); // regions that show a tap which the server has yet to confirm
const due = new Set();

// The region around this element is changed by hand, until the server confirms or undoes it.
export function showAhead(element) {
  ahead.add(element.closest("[data-region]"));
}

export function catchUp() {
  for (const region of ahead) due.add(region);
  ahead.clear();
  paintAllDue();
}

document.addEventListener("region", ({ target: region, detail }) => {
  if (!ahead.has(region)) due.add(region);
  latest.set(region, detail.html);
  queueMicrotask(() => due.size && paintAllDue());
});

// The regions of one message change together, so the screen is measured only once.
function paintAllDue() {
  const regions = [...due];
  due.clear();
  if (regions.length) lookAround();
  regions.forEach(paint);
  document.dispatchEvent(new Event("painted"));
  refocus();
}

function paint(region) {
  const fresh = document.createElement("template");
  fresh.innerHTML = latest.get(region);
  const flying = [...fresh.content.querySelectorAll("[data-from]")];
  const toast = fresh.content.querySelector("[data-field]");
  const wanted = fresh.content.querySelector("[data-autofocus] input:not([hidden])");
  const keepPlace = placeInLog(region.querySelector("[role=log]"));
  morph(region, fresh.content);
  keepPlace?.();
  region.querySelector("dialog:not([open])")?.showModal();
  if (wanted?.isConnected) wanted.focus(); // only when it is new, and not at each redrawing
  if (toast?.isConnected) pointAt(toast.dataset.field);
  queueMicrotask(() => flying.filter((each) => each.isConnected).forEach(fly));
}

// A log grows from its foot, where scrollTop is 0. Whoever has scrolled up keeps their line.
function placeInLog(log) {
  if (!log || log.scrollTop > -8) return null;
  const line = log.firstElementChild;
  const { top } = line.getBoundingClientRect();
  return () => line.isConnected && log.scrollBy(0, line.getBoundingClientRect().top - top);
}

function pointAt(name) {
  const field = document.querySelector(`form [name="${name}"]`);
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
}

function fly(element) {
  const source = document.getElementById(element.dataset.from);
  if (!source || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = [source, element].map((box) => box.getBoundingClientRect());
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const start = { translate: `${x}px ${from.y - to.y}px`, scale: 0.5, offset: 0 };
  element.animate([start], { duration: 350, easing: "ease-out" });
}

// Someone on a keyboard must not be sent back to the top when their button goes away.
function refocus() {
  const isLost = document.activeElement.matches("body, .stack[aria-disabled]");
  if (!root.classList.contains("keyboard") || !isLost) return;
  const wanted = ["[data-focus]", ".page .main"]
    .map((css) => document.querySelector(css))
    .find(Boolean);
  wanted?.focus({ preventScroll: true });
  if (wanted) noteRefocus();
}
function byKeyboard(isUsed) {
  sessionStorage.keyboard = root.classList.toggle("keyboard", isUsed);
}

root.classList.toggle("keyboard", sessionStorage.keyboard === "true");
document.addEventListener("keydown", () => byKeyboard(true));
document.addEventListener("pointerdown", () => byKeyboard(false));
