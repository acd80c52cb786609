// The service worker. It shows every notice: those that are pushed, and those from an open tab.
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("push", (event) => event.waitUntil(receive(event.data.json())));
self.addEventListener("message", (event) => event.waitUntil(show(event.data)));
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data));
});

const tabs = () => clients.matchAll({ type: "window", includeUncontrolled: true });

// A push that shows nothing loses the permission, so only the server may hold one back.
async function receive(notice) {
  await show(notice);
  await navigator.setAppBadge?.(notice.waiting).catch(() => {});
  if (notice.path === "/") for (const tab of await tabs()) tab.postMessage("test arrived");
}

async function show({ title, body, lang, path }) {
  const url = new URL(`.${path}`, registration.scope).href;
  // Safari ignores `tag`, and Firefox replaces in silence. A notice that is new always sounds.
  for (const old of await registration.getNotifications().catch(() => [])) {
    if (old.data === url) old.close();
  }
  const options = { body, lang, icon: "favicon.ico", tag: url, renotify: true, data: url };
  await registration.showNotification(title, options);
}

async function goTo(url) {
  const open = (await tabs()).find((tab) => tab.url.split("?")[0] === url);
  await (open ? open.focus() : clients.openWindow(url));
}

async function renew({ oldSubscription, newSubscription }) {
  const subscription =
    newSubscription ?? (await registration.pushManager.subscribe(oldSubscription.options));
  const headers = { "Content-Type": "application/json" };
  await fetch("subscription", { method: "POST", headers, body: JSON.stringify(subscription) });
}
