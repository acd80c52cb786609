// The permission to notify, the push subscription, and whether anyone is looking at this page.
// `localStorage.notices` is "offered", "on" or "off".
const signals = () => document.getElementById("receiver")?.dataset;
const report = (what) => emitEvent("receiver", what);
const isLooking = () => !document.hidden && document.hasFocus();
const isAllowed = () => window.Notification?.permission === "granted";
const here = () => location.origin + location.pathname;
let registration;
let knownKey = null; // undefined where there is no push, and "" until the server has made one
let waiting;
let work = Promise.resolve();

function state() {
  if (!isSecureContext) return "insecure";
  if (!(window.PushManager && window.Notification && navigator.serviceWorker)) {
    return navigator.standalone === false ? "needs_home_screen" : "unsupported";
  }
  if (Notification.permission === "denied") return "blocked";
  if (localStorage.notices === "off") return "stopped";
  return isAllowed() && localStorage.notices === "on" ? "on" : "off";
}

async function worker() {
  if (!registration) {
    await navigator.serviceWorker.register(`${window.path_prefix}/notifier.js`);
    registration = await navigator.serviceWorker.ready;
  }
  return registration;
}

const subscribe = () =>
  registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: knownKey });

function isForKnownKey({ options }) {
  const bytes = String.fromCharCode(...new Uint8Array(options.applicationServerKey));
  return bytes === atob(knownKey.replaceAll("-", "+").replaceAll("_", "/"));
}

// One that the server does not have may be one that the push service has dropped.
async function renewed() {
  const on = state() === "on";
  if (!knownKey || !["on", "off", "stopped"].includes(state())) return null;
  const old = await (await worker()).pushManager.getSubscription();
  if (old && on && "subscribed" in signals() && isForKnownKey(old)) return old;
  await old?.unsubscribe();
  return on ? subscribe() : null;
}

// One at a time, so that the last report is the true one.
function settle(findSubscription, asked = false) {
  work = work.then(async () => {
    const subscription = await findSubscription().catch(() => null);
    const offered = "notices" in localStorage;
    report({ state: state(), offered, asked, subscription: subscription?.toJSON() ?? null });
  });
}

function turnOn() {
  // Safari asks only from inside the tap, with nothing awaited before.
  const asking = registration && knownKey ? subscribe() : null;
  const answer = asking?.catch(() => null) ?? Notification.requestPermission();
  settle(async () => {
    await answer;
    localStorage.notices = isAllowed() ? "on" : "offered";
    return asking ?? renewed();
  }, true);
}

function turnOff() {
  localStorage.notices = "off";
  settle(renewed);
}

// For a browser that has the permission but no push. It is the same notice, by a shorter way.
export async function notifyFromTab(title) {
  if (isLooking() || !isAllowed() || !["on", "off"].includes(state())) return;
  if ("subscribed" in signals()) return;
  const path = location.pathname.slice(window.path_prefix.length);
  (await worker()).active.postMessage({ title, path });
}

function look() {
  if (knownKey && document.querySelector("[data-turn]")) report({ looking: isLooking() });
  if (isLooking()) tidy();
}

// A move may have been made on another device since a notice came.
async function tidy() {
  const ids = signals()?.waiting.split(" ").filter(Boolean) ?? [];
  navigator.setAppBadge?.(ids.length).catch(() => {});
  if (!knownKey || state() !== "on" || !isLooking()) return;
  for (const notice of await (await worker()).getNotifications()) {
    const match = notice.data.match(/\/t\/(\w+)$/)?.[1];
    if (notice.data === here() || (match && !ids.includes(match))) notice.close();
  }
}

document.addEventListener("click", ({ target }) => {
  const actions = { notify: turnOn, stop_notices: turnOff };
  actions[target.closest("[data-local]")?.dataset.local]?.();
});

document.addEventListener("painted", () => {
  const now = signals();
  if (!now) return;
  if (document.getElementById("notices-offer")) localStorage.notices ??= "offered";
  if (now.waiting !== waiting) tidy();
  waiting = now.waiting;
  if (now.key === knownKey) return;
  knownKey = now.key;
  settle(renewed);
  look();
});

document.addEventListener("visibilitychange", look);
window.addEventListener("focus", look);
window.addEventListener("blur", look);
document.addEventListener("DOMContentLoaded", () => window.socket?.on("connect", look));
navigator.serviceWorker?.addEventListener("message", () => report({ arrived: true }));
