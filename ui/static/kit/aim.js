// A tap does what the finger was aiming at, or nothing.
//
// A finger is on its way some time before it lands. So the controls that were on the screen a
// moment ago are remembered, and a tap is dropped if another was then where it lands.
const root = document.documentElement;
const CONTROLS = "button:not([data-tile]), a, label, summary, .viewport, .rack .slot";
export const MOMENT = Number.parseFloat(getComputedStyle(root).getPropertyValue("--moment"));

let sightings = JSON.parse(sessionStorage.tapped ?? "[]"); // a tap may have led to this page
let lastPress = { until: 0 };
let refocusedUntil = 0;
let settled;

const nameOf = ({ id, dataset, href, localName, form }) =>
  id || [localName, dataset.do ?? form?.dataset.do, dataset.value, dataset.local, href].join();

function sighting(control) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return { name: nameOf(control), left, right, top, bottom, until: Date.now() + MOMENT };
}

const covers = ({ left, right, top, bottom }, x, y) =>
  left <= x && x < right && top <= y && y < bottom;

const inReach = () => [
  ...(document.querySelector("dialog") ?? document).querySelectorAll(CONTROLS),
];

// To be called just before the screen changes.
export function lookAround() {
  sightings = sightings.filter(({ until }) => until > Date.now()).concat(inReach().map(sighting));
  root.classList.add("settling");
  clearTimeout(settled);
  settled = setTimeout(() => root.classList.remove("settling"), MOMENT);
}

// A key that is pressed twice must not press whatever the focus was moved to.
export function noteRefocus() {
  refocusedUntil = Date.now() + MOMENT;
}

export function wasAimedElsewhere(x, y) {
  const there = sightings.filter((seen) => seen.until > Date.now() && covers(seen, x, y));
  const present = inReach().map(sighting);
  return there.some((seen) => !present.some((now) => now.name === seen.name && covers(now, x, y)));
}

function isRepeat(control) {
  if (!control?.matches("button, a") || "repeat" in control.dataset) return false;
  return lastPress.name === nameOf(control) && lastPress.until > Date.now();
}

document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest(CONTROLS);
    const byKeyboard = event.detail === 0;
    const goesOn = control?.matches("[data-repeat]") && lastPress.name === nameOf(control);
    const astray = byKeyboard
      ? refocusedUntil > Date.now()
      : !goesOn && wasAimedElsewhere(event.clientX, event.clientY);
    // Enter in a field clicks the form's button, and a quick writer means each one.
    if (astray || (isRepeat(control) && !control.form?.matches("[data-sent]"))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (control) {
      lastPress = sighting(control);
      sessionStorage.tapped = JSON.stringify([lastPress]);
    }
  },
  true,
);

// Whoever scrolls aims afresh.
for (const scrolling of ["wheel", "pointercancel"]) {
  document.addEventListener(
    scrolling,
    () => {
      sightings = [];
    },
    { passive: true },
  );
}
