// Follows each finger over the rack and the board, and tells the server where it went.
//
// What is sent depends only on where the finger was. Tiles are also moved at once, as a guess at
// the answer, but nothing is ever read back from that guess.
import { MOMENT, wasAimedElsewhere } from "../kit/aim.js";
import { showAhead } from "../kit/paint.js";
import { send } from "../kit/taps.js";
import { areaOf, holdStill, spotAt, zoomAround } from "./zoom.js";

const SLOP = 12; // pixels that a finger may slide during a tap
const fingers = new Map();
let lastTap = { until: 0 };

const one = (css) => document.querySelector(css);
const all = (css) => [...document.querySelectorAll(css)];
const onSquare = (css, index) => all(css).find(({ style }) => style.gridArea === areaOf(index));

const isDragging = () => [...fingers.values()].some(({ ghost }) => ghost);

// Where a gesture begins: a slot of the rack, or a square.
function placeAt({ target, x, y }) {
  const slot = target.closest(".rack .slot")?.dataset.slot;
  const square = target.closest(".viewport") ? spotAt(x, y)?.square : undefined;
  return slot === undefined && square === undefined ? null : { slot, square };
}

const tileAt = ({ slot, square }) =>
  slot === undefined ? onSquare(".trial .tile", square) : one(`#slot-${slot} .tile`);

document.addEventListener("pointerdown", (event) => {
  const { x, y, pointerId, button } = event;
  const place = !button && one("#typing:not([readonly])") && placeAt(event);
  if (place && !isDragging() && !wasAimedElsewhere(x, y)) fingers.set(pointerId, { place, x, y });
  holdStill(fingers.size > 0);
});

document.addEventListener("pointermove", ({ pointerId, x, y }) => {
  const finger = fingers.get(pointerId);
  if (!finger || (!finger.dragging && Math.hypot(x - finger.x, y - finger.y) <= SLOP)) return;
  if (!finger.dragging) finger.ghost = ghostOf(tileAt(finger.place));
  finger.dragging = true;
  if (finger.ghost) finger.ghost.style.translate = `${x}px ${y}px`;
});

function ghostOf(tile) {
  if (!tile) return null;
  const ghost = document.createElement("b");
  Object.assign(ghost, { className: "tile ghost", textContent: tile.textContent });
  ghost.dataset.v = tile.dataset.v;
  ghost.toggleAttribute("data-long", "long" in tile.dataset);
  tile.classList.add("dragged");
  return document.body.appendChild(ghost);
}

function letGo(event) {
  const finger = fingers.get(event.pointerId);
  if (!finger) return;
  fingers.delete(event.pointerId);
  finger.ghost?.remove();
  tileAt(finger.place)?.classList.remove("dragged");
  queueMicrotask(() => holdStill(fingers.size > 0));
  if (event.type === "pointercancel" || !one("#typing:not([readonly])")) return;
  if (finger.dragging) drop(finger.place, event);
  else if (!isDragging()) tap(finger.place);
  if (event.pointerType === "mouse") one("#typing").focus({ preventScroll: true });
}
document.addEventListener("pointerup", letGo);
document.addEventListener("pointercancel", letGo);

// Every place is found first, since a tap may zoom the board.
document.addEventListener("early-taps", ({ detail: taps }) => {
  if (one("#typing:not([readonly])")) taps.map(placeAt).filter(Boolean).forEach(tap);
});

function tap(place) {
  const { slot, square } = place;
  const again = lastTap.slot === slot && lastTap.square === square && Date.now() < lastTap.until;
  lastTap = { slot, square, until: Date.now() + MOMENT };
  if (slot !== undefined) {
    if (again) return;
    send("tile", slot);
    guessPick(tileAt(place));
    return;
  }
  const [lying, picked] = [tileAt(place), one(".rack .picked")];
  const zoomed = !lying && zoomAround(square);
  send("square", square, { ...(again && { again: "yes" }), ...(zoomed && { zoomed: "yes" }) });
  if (again) return;
  if (lying) guessOnRack(lying);
  else if (picked) guessOnBoard(picked, square);
}

function drop(place, { x, y }) {
  const { slot, square } = place;
  const [tile, spot] = [tileAt(place), spotAt(x, y, SLOP)];
  lastTap = { until: 0 };
  if (spot) {
    const within = { x: String(spot.x), y: String(spot.y) };
    send(slot === undefined ? "shift" : "put", `${slot ?? square} ${spot.square}`, within);
    if (tile) zoomAround(spot.square);
    guessOnBoard(tile, spot.square);
    return;
  }
  const slots = all(".rack .slot");
  const reached = slots.findIndex((each) => x < each.getBoundingClientRect().right);
  const position = reached < 0 ? slots.length - 1 : reached;
  send(slot === undefined ? "lift" : "rack", `${slot ?? square} ${position}`);
  if (tile) guessOnRack(tile, position);
}

function guessPick(tile) {
  if (!tile) return;
  showAhead(tile);
  if (one("#cursor")) return tile.classList.add("pressed");
  const picked = one(".rack .picked");
  picked?.classList.remove("picked");
  tile.classList.toggle("picked", tile !== picked);
}

function guessOnBoard(tile, square) {
  if (tile && !onSquare(".board b, .trial .tile", square))
    move(tile, one(".trial"), areaOf(square));
}

function guessOnRack(tile, position) {
  const own = one(`#slot-${tile.dataset.tile}`);
  const others = all(".rack .slot").filter((slot) => slot !== own);
  move(tile, own, "");
  if (position !== undefined) own.parentElement.insertBefore(own, others[position] ?? null);
}

function move(tile, parent, area) {
  showAhead(one(".rack"));
  showAhead(one(".trial"));
  one(".rack .picked")?.classList.remove("picked");
  tile.style.gridArea = area;
  parent.append(tile);
}

// A second finger must not pinch the page, or scroll the board, under a tile that is on its way.
document.addEventListener("touchmove", (event) => isDragging() && event.preventDefault(), {
  passive: false,
});

// The click that follows a touch would take the focus, and so put a phone's keyboard away.
document.addEventListener(
  "touchend",
  (event) => {
    if (event.target.closest(".viewport, .rack") && event.cancelable) event.preventDefault();
  },
  { passive: false },
);

// A tile that is pressed with the keyboard, or by a screen reader.
document.addEventListener("click", ({ target, detail }) => {
  const tile = target.closest(".rack [data-tile]");
  if (tile && !detail) send("lay", tile.dataset.tile);
});
