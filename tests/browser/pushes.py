"""A Chromium whose subscriptions are with the stand-in, and whose pushes come through DevTools."""

import json

from playwright.sync_api import expect

from tests.push.stand_in import decode

_SUBSCRIBING = """if (location.host) {
Object.defineProperty(Notification, "permission", { get: () => localStorage.allowed ?? "default" });
PushManager.prototype.subscribe = async function ({ applicationServerKey }) {
  localStorage.allowed = "granted";
  localStorage.subscription = JSON.stringify(await subscribeWithStandIn(applicationServerKey));
  return this.getSubscription();
};
window.dismissed = [];
ServiceWorkerRegistration.prototype.getNotifications = async () =>
  [location.href, "another match"].map((data) => ({ data, close: () => (dismissed = [data]) }));
PushManager.prototype.getSubscription = async () => {
  if (!localStorage.subscription) return null;
  const { key, json } = JSON.parse(localStorage.subscription);
  return {
    options: { applicationServerKey: new Uint8Array(key) },
    toJSON: () => json,
    unsubscribe: async () => delete localStorage.subscription,
  };
};
}"""
# Chromium's headless shell has no tray, so the worker gets one that ignores `tag`, as Safari does.
_TRAY = """() => {
  self.tray = [];
  registration.getNotifications = async () => [...tray];
  registration.showNotification = async (title, options) => {
    const notice = { title, ...options, close: () => tray.splice(tray.indexOf(notice), 1) };
    tray.push(notice);
  };
  navigator.setAppBadge = async (count) => self.setBadge(count);
  clients.openWindow = async (url) => { self.opened = url; };
}"""
_AWAIT_PUSH = """() => {
  self.badge = new Promise((resolve) => { self.setBadge = resolve; });
}"""
_TAP = """async () => {
  const tap = Object.assign(new Event("notificationclick"), { notification: tray[0] });
  await new Promise((waitUntil) => self.dispatchEvent(Object.assign(tap, { waitUntil })));
  return self.opened;
}"""


class Phone:
    def __init__(self, person, service):
        self.person = person
        self.channels = []

        def subscribe(key):
            self.channels.append(service.subscribe(key))
            return {"key": list(decode(key)), "json": self.channels[-1].as_json}

        person.context.expose_function("subscribeWithStandIn", subscribe)
        person.context.add_init_script(_SUBSCRIBING)

    def is_subscribed(self, wanted=True):
        expect(self.person.find("[data-subscribed]")).to_have_count(int(wanted))

    def close_every_page(self):
        page, context = self.person.page, self.person.context
        self._origin = page.evaluate("location.origin")
        [self._worker] = context.service_workers
        self._worker.evaluate(_TRAY)
        self._registrations = []
        self._devtools = context.new_cdp_session(page)
        self._devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda update: self._registrations.extend(update["registrations"]),
        )
        self._devtools.send("ServiceWorker.enable")
        page.goto("about:blank")

    def receive(self):
        """The stand-in's next push. Returns the tray, and the badge."""
        data = json.dumps(self.channels[-1].next().message)
        worker = {
            "origin": self._origin,
            "registrationId": self._registrations[0]["registrationId"],
        }
        self._worker.evaluate(_AWAIT_PUSH)
        self._devtools.send("ServiceWorker.deliverPushMessage", {**worker, "data": data})
        badge = self._worker.evaluate("self.badge")
        return self._worker.evaluate("tray.map(({ title, body }) => [title, body])"), badge

    def tap_the_notice(self):
        self.person.visit(self._worker.evaluate(_TAP))
