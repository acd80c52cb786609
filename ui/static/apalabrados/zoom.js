// Where the board's squares are on the screen, and making them big enough for a finger.
const root = document.documentElement;
const SIDE = 15;
const STAR = 112;
const FINGER = 32; // pixels
let underFinger; // the square that was last tapped
let cursorAt;

const one = (css) => document.querySelector(css);
const clamp = (value, most) => Math.max(0, Math.min(most, Math.floor(value)));
const isZoomed = () => root.classList.contains("zoomed");

export const areaOf = (square) => `${Math.floor(square / SIDE) + 1} / ${(square % SIDE) + 1}`;

// The square at a point, and the hundredths of it to that point. Null off the part that is in view.
export function spotAt(x, y, margin = 0) {
  const [board, view] = [".squares", ".viewport"].map((css) => one(css).getBoundingClientRect());
  const holds = ({ left, right, top, bottom }) =>
    left - margin <= x && x <= right + margin && top - margin <= y && y <= bottom + margin;
  if (!holds(board) || !holds(view)) return null;
  const [across, down] = [x - board.x, y - board.y].map((pixels) =>
    clamp((pixels / board.width) * SIDE * 100, SIDE * 100 - 1),
  );
  const square = Math.floor(down / 100) * SIDE + Math.floor(across / 100);
  return { square, x: across % 100, y: down % 100 };
}

// By itself only on a touch screen, and never again for someone who has zoomed out.
// It says whether it did.
export function zoomAround(square) {
  underFinger = areaOf(square);
  const small = one(".squares").offsetWidth < FINGER * SIDE;
  const isWanted = small && !localStorage.wholeBoard && matchMedia("(pointer: coarse)").matches;
  if (!isWanted || isZoomed()) return false;
  zoomIn(one(".squares").children[square]);
  return true;
}

// The square stays where it was, under the finger.
function zoomIn(square) {
  if (isZoomed()) return;
  const before = square.getBoundingClientRect();
  root.classList.add("zoomed");
  const after = square.getBoundingClientRect();
  const grown = (after.width - before.width) / 2;
  one(".viewport").scrollBy(after.x - before.x + grown, after.y - before.y + grown);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest('[data-do="recall"]')) root.classList.remove("zoomed");
  if (!target.closest('[data-local="zoom"]')) return;
  if (isZoomed()) {
    root.classList.remove("zoomed");
    localStorage.wholeBoard = "yes";
  } else {
    zoomIn(one(".trial > *") ?? one(".squares").children[STAR]);
    delete localStorage.wholeBoard;
  }
});

// A word to judge, or an old one to look at, must be in view. So must a cursor that has moved on.
let marked;
let isHeld = false;

export function holdStill(isTouched) {
  isHeld = isTouched;
  follow();
}

document.addEventListener("painted", follow);

function follow() {
  if (isHeld) return;
  const marks = one(".marks")?.innerHTML;
  if (marks !== marked || !one("#typing")) root.classList.remove("zoomed");
  marked = marks;
  const cursor = one("#cursor");
  const area = cursor?.style.gridArea;
  if (cursor && area !== cursorAt && area !== underFinger && isZoomed()) keepInView(cursor);
  cursorAt = area;
}

function keepInView(cursor) {
  const [box, view] = [cursor, one(".viewport")].map((each) => each.getBoundingClientRect());
  const beyond = (low, high) =>
    Math.max(0, box[high] + box.width - view[high]) + Math.min(0, box[low] - box.width - view[low]);
  one(".viewport").scrollBy(beyond("left", "right"), beyond("top", "bottom"));
}

screen.orientation?.addEventListener("change", () => root.classList.remove("zoomed"));
