// Tiles follow the finger at once. The server then confirms where they lie, or puts them back.
import { showAhead } from "./paint.js";
import { send } from "./taps.js";

const root = document.documentElement;
const one = (css) => document.querySelector(css);
const all = (css) => [...document.querySelectorAll(css)];
const canPlace = () => one("#typing:not([readonly])");
const SIDE = 15;
const SLOP = 6; // pixels that a finger may wander during a tap
let drag;
let pickedId;

function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function nearest(things, centreOf, x, y) {
  const distances = things.map(centreOf).map(([a, b]) => Math.hypot(a - x, b - y));
  return things[distances.indexOf(Math.min(...distances))];
}

function pick(tile) {
  pickedId = tile?.id;
  for (const other of all("[data-tile]")) other.classList.toggle("picked", other === tile);
}
const picked = () => one(`.rack #${pickedId}`);

function put(tile, x, y) {
  const indexOf = ({ style }) => (style.gridRowStart - 1) * SIDE + (style.gridColumnStart - 1);
  const covered = new Set(
    all(".board b, .trial .tile")
      .filter((other) => other !== tile)
      .map(indexOf),
  );
  const free = [...Array(SIDE * SIDE).keys()].filter((index) => !covered.has(index));
  const box = one(".squares").getBoundingClientRect();
  const middle = (index) => [(index % SIDE) + 0.5, Math.floor(index / SIDE) + 0.5];
  const index = nearest(
    free,
    middle,
    ((x - box.x) / box.width) * SIDE,
    ((y - box.y) / box.height) * SIDE,
  );
  zoomTo(one(".squares").children[index]);
  move(tile, one(".trial"), `${Math.floor(index / SIDE) + 1} / ${(index % SIDE) + 1}`);
  send("put", `${tile.dataset.tile} ${index}`);
}

function toRack(tile, place) {
  const slots = all(".rack .slot");
  const own = one(`#slot-${tile.dataset.tile}`);
  const position = slots.indexOf(place ?? own);
  if (position > slots.indexOf(own)) place.after(own);
  else if (position < slots.indexOf(own)) place.before(own);
  move(tile, own, "");
  send("rack", `${tile.dataset.tile} ${position}`);
}

function move(tile, parent, area) {
  pick(null);
  showAhead(one(".rack"));
  showAhead(one(".trial"));
  tile.style.gridArea = area;
  parent.append(tile);
}

function zoomTo(square, asked) {
  if (root.classList.contains("zoomed")) return;
  if (!asked && (square.offsetWidth >= 32 || matchMedia("(pointer: fine)").matches)) return;
  root.classList.add("zoomed");
  const [x, y] = centre(square);
  const [midX, midY] = centre(one(".viewport"));
  one(".viewport").scrollBy(x - midX, y - midY);
}

function tapTile(tile) {
  if (tile.closest(".trial")) return toRack(tile);
  if (!one("#cursor")) return pick(tile === picked() ? null : tile);
  showAhead(tile);
  tile.classList.add("pressed");
  send("lay", tile.dataset.tile);
}

document.addEventListener("pointerdown", (event) => {
  const tile = event.target.closest("[data-tile]");
  if (tile && canPlace() && event.isPrimary && !event.button)
    drag = { tile, x: event.x, y: event.y };
});

document.addEventListener("pointermove", ({ x, y }) => {
  if (!drag || (!drag.ghost && Math.hypot(x - drag.x, y - drag.y) < SLOP)) return;
  if (!drag.ghost) {
    drag.ghost = document.createElement("b");
    drag.ghost.className = "tile ghost";
    document.body.append(drag.ghost);
  }
  drag.ghost.textContent = drag.tile.textContent;
  drag.ghost.dataset.v = drag.tile.dataset.v;
  drag.ghost.style.translate = `${x}px ${y}px`;
  drag.tile.classList.add("dragged");
});

function drop({ type, x, y }) {
  if (!drag) return;
  const { ghost } = drag;
  const tile = one(`[data-tile="${drag.tile.dataset.tile}"]`); // it may have been repainted
  ghost?.remove();
  drag = undefined;
  tile?.classList.remove("dragged");
  if (!tile || type === "pointercancel") return;
  if (!ghost) return tapTile(tile);
  const box = one(".viewport").getBoundingClientRect();
  const near = (low, at, high) => low - 2 * SLOP < at && at < high + 2 * SLOP;
  if (near(box.left, x, box.right) && near(box.top, y, box.bottom)) put(tile, x, y);
  else toRack(tile, nearest(all(".rack .slot"), centre, x, y));
}
document.addEventListener("pointerup", drop);
document.addEventListener("pointercancel", drop);

// A touch is followed by a click, which would land on the square that a tapped tile has just left.
document.addEventListener(
  "touchend",
  (event) => {
    if (event.target.closest("[data-tile]") && event.cancelable) event.preventDefault();
  },
  { passive: false },
);

document.addEventListener("click", ({ target, detail }) => {
  if (!canPlace()) return;
  const tile = target.closest("[data-tile]");
  const square = target.closest("[data-square]");
  const tool = target.closest("[data-local]")?.dataset.local;
  if (tile && !detail) send("lay", tile.dataset.tile); // pressed with the keyboard
  if (tool === "keyboard") one("#typing").focus();
  if (tool === "zoom" && root.classList.contains("zoomed")) root.classList.remove("zoomed");
  else if (tool === "zoom") zoomTo(one(".trial > *"), true);
  if (!square) return;
  if (picked()) return put(picked(), ...centre(square));
  send("aim", all("[data-square]").indexOf(square));
  zoomTo(square);
  if (matchMedia("(pointer: fine)").matches) one("#typing").focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  if (event.target !== canPlace()) return;
  const key = { Backspace: "erase", " ": "turn", Escape: "recall" }[event.key];
  if (event.key.startsWith("Arrow")) send("arrow", event.key.slice("Arrow".length));
  else if (event.key === "Enter") send("enter");
  else if (key) send(key);
  else return;
  event.preventDefault();
});

// A dead key leaves its accent in the box until the letter comes.
document.addEventListener("input", ({ target, isComposing }) => {
  if (target.id !== "typing" || (isComposing && !/[\p{Lu}\p{Ll}]/u.test(target.value))) return;
  if (target.value) send("type", target.value);
  target.value = "";
});

document.addEventListener("painted", () => {
  if (!one(".trial")) return;
  pick(picked());
  if (!one(".trial > *") && !root.classList.contains("waiting")) root.classList.remove("zoomed");
  if (root.classList.contains("zoomed"))
    one("#cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
});
