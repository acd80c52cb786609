// A websocket can hang unanswered, in Safari 26 or behind a proxy. NiceGUI would wait 20 s for it.
// Failing it early makes Socket.IO go on to polling, as it does when a websocket is refused.
const PATIENCE = 2000;
const PATIENCE_AFTER_A_HANG = 1000; // for the later pages of this tab

function watchAttempt() {
  const patience = sessionStorage.websocketHung ? PATIENCE_AFTER_A_HANG : PATIENCE;
  const { engine } = window.socket.io;
  const { transport } = engine;
  if (transport.name !== "websocket") return;
  const timer = setTimeout(() => {
    sessionStorage.websocketHung = true;
    transport.onError("no answer");
    transport.removeAllListeners().close();
  }, patience);
  transport.once("close", () => clearTimeout(timer));
  transport.once("error", () => clearTimeout(timer));
  // Not on "open": a proxy can agree to the upgrade and then pass nothing on.
  transport.once("packet", () => {
    clearTimeout(timer);
    delete sessionStorage.websocketHung;
  });
}

// By now NiceGUI has made its socket, unless its script could not run.
document.addEventListener("DOMContentLoaded", () => {
  if (!window.socket) return;
  if (window.socket.io.engine.readyState === "opening") watchAttempt();
  // The event comes just before the attempt.
  window.socket.io.on("reconnect_attempt", () => queueMicrotask(watchAttempt));
});
