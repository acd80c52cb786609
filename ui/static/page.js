// Sends taps to the server, and paints the regions that it sends back.
const root = document.documentElement;
const latest = new Map(); // region -> its HTML according to the server
const ahead = new Set(); // regions that show a tap which the server has yet to confirm
let sent = 0;
let confirmed = 0;
let lastTap = 0; // the latest that a person made
let watchdog;

export function send(action, value = "", form = {}) {
  const turn = Number(document.querySelector("[data-turn]")?.dataset.turn ?? 0);
  sent += 1;
  emitEvent("tap", { serial: sent, do: action, value: String(value), form, turn });
  if (action !== "sync") lastTap = sent;
  root.classList.add("waiting");
  // A dead connection can look alive for half a minute. Closing it makes it reconnect.
  watchdog ??= setTimeout(() => window.socket.io.engine.close(), 10_000);
}

// The region around this element is changed by hand, until the server confirms or undoes it.
export function showAhead(element) {
  for (const region of latest.keys()) if (region.contains(element)) ahead.add(region);
}

document.addEventListener("region", ({ target: region, detail: { html, serial } }) => {
  const first = !latest.has(region);
  latest.set(region, html);
  if (!ahead.has(region)) paint(region, first);
  if (serial > confirmed) queueMicrotask(() => confirm(serial));
});

function confirm(serial) {
  confirmed = serial;
  clearTimeout(watchdog);
  watchdog = undefined;
  if (confirmed < sent) return;
  root.classList.remove("waiting");
  delete sessionStorage.lostAt;
  const regions = [...ahead];
  ahead.clear();
  for (const region of regions) paint(region);
  document.dispatchEvent(new Event("painted"));
}

function paint(region, first) {
  const fresh = document.createElement("template");
  fresh.innerHTML = latest.get(region);
  const focused = document.activeElement;
  const flying = [...fresh.content.querySelectorAll("[data-from]")];
  const notice = fresh.content.querySelector("[data-field]");
  morph(region, fresh.content);
  if (notice?.isConnected) document.querySelector(`form [name="${notice.dataset.field}"]`)?.focus();
  region.querySelector("dialog:not([open])")?.showModal();
  if (!first) flying.filter((element) => element.isConnected).forEach(fly);
  if (!focused.isConnected) queueMicrotask(refocus);
  document.dispatchEvent(new Event("painted"));
}

// Changing elements in place keeps focus, typed text and running animations.
function morph(live, fresh) {
  const keyOf = (node) => node.id || [node.nodeName, node.dataset?.do, node.dataset?.value].join();
  const wanted = [...fresh.childNodes];
  const keys = new Set(wanted.map(keyOf));
  for (const node of [...live.childNodes]) if (!keys.has(keyOf(node))) node.remove();
  wanted.forEach((node, position) => {
    const old = [...live.childNodes].slice(position).find((other) => keyOf(other) === keyOf(node));
    const here = live.childNodes[position];
    if (!old || old !== here) live.insertBefore(old ?? node, here ?? null);
    if (old && !old.isEqualNode(node)) update(old, node);
  });
  while (live.childNodes.length > wanted.length) live.lastChild.remove();
}

function update(old, node) {
  if (old.nodeType === Node.TEXT_NODE) {
    old.data = node.data;
    return;
  }
  if (old.dataset.sent !== node.dataset.sent) old.reset();
  for (const name of old.getAttributeNames())
    if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of node.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morph(old, node);
}

function fly(element) {
  const source = document.getElementById(element.dataset.from);
  if (!source || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const from = source.getBoundingClientRect();
  const to = element.getBoundingClientRect();
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const start = { translate: `${x}px ${from.y - to.y}px`, scale: 0.5, offset: 0 };
  element.animate([start], { duration: 450, easing: "ease-out" });
}

// Someone on a keyboard must not be sent back to the top when their button goes away.
function refocus() {
  if (!root.classList.contains("keyboard") || document.activeElement !== document.body) return;
  const wanted = ["#typing", ".playable", ".stack", ".page .main"];
  wanted
    .map((css) => document.querySelector(css))
    .find(Boolean)
    ?.focus({ preventScroll: true });
}
document.addEventListener("keydown", () => root.classList.add("keyboard"));
document.addEventListener("pointerdown", () => root.classList.remove("keyboard"));

document.addEventListener("click", (event) => {
  if (event.target.matches("dialog")) return send("close"); // its backdrop
  const button = event.target.closest("button[data-do]");
  if (!button) return;
  // The second half of a double click would land on whichever button has taken the first's place.
  const repeated = event.detail > 1 || button.matches(".pressed");
  if (repeated && !("repeat" in button.dataset)) return;
  showAhead(button);
  button.classList.add("pressed");
  send(button.dataset.do, button.dataset.value);
});

// Still past every limit, so that a huge paste is refused in words and not by a closed socket.
const shorten = (text) => [...text].slice(0, 1000).join("");

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.matches(".pressed")) return;
  showAhead(form);
  form.classList.add("pressed");
  if (form.closest(".room")) scrollTo(0, 0); // what follows the form starts at the top
  const fields = [...new FormData(form)].map(([name, text]) => [name, shorten(text)]);
  send(form.dataset.do, form.dataset.value, Object.fromEntries(fields));
});

document.addEventListener("input", ({ target }) => {
  const live = target.closest("[data-live]");
  if (live) send(live.dataset.live, shorten(target.value));
});

document.addEventListener(
  "cancel",
  (event) => {
    event.preventDefault();
    send("close");
  },
  true,
);

// After a nap or a reconnection, ask for the present, and find out whether a tap was lost.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) send("sync", lastTap);
});
window.addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
window.addEventListener("load", () => {
  const { socket } = window;
  socket.io.on("reconnect", () => socket.once("connect", () => send("sync", lastTap)));
  // A long stall ends in a reload. If the turn is still the same, the tap never arrived.
  const here = () => location.pathname + document.querySelector("[data-turn]")?.dataset.turn;
  const noteLoss = () => {
    if (lastTap > confirmed && !socket.connected) sessionStorage.lostAt = here();
  };
  socket.on("disconnect", noteLoss);
  window.addEventListener("pagehide", noteLoss);
  if (sessionStorage.lostAt === here()) send("sync", sent + 1);
});
