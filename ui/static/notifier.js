// A service worker with one job: a tap on a notification goes back to its table.
self.addEventListener("notificationclick", (event) => {
  const url = event.notification.data;
  event.notification.close();
  const tabs = clients.matchAll({ type: "window", includeUncontrolled: true });
  event.waitUntil(tabs.then((all) => all.find((tab) => tab.url === url)?.focus() ?? clients.openWindow(url)));
});
