// The clipboard, the share sheet, and keeping the screen awake.

function copy(button) {
  // navigator.clipboard does not exist on plain HTTP, which is what a home network has.
  const box = document.createElement("textarea");
  Object.assign(box, { className: "spoken", readOnly: true, value: button.dataset.text });
  button.after(box);
  box.select();
  if (document.execCommand("copy")) button.classList.add("done");
  box.remove();
  button.focus();
  setTimeout(() => button.classList.remove("done"), 2000);
}

function share(button) {
  if (!navigator.share) return copy(button);
  navigator.share({ text: button.dataset.text }).catch(() => {}); // the sheet was dismissed
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-local]");
  const actions = { copy, share, nudge: share, tell: share };
  actions[button?.dataset.local]?.(button);
});

// The browser lets go of the lock whenever the page is hidden, and may refuse it on low battery.
let wakeLock = null;
function keepAwake() {
  const wanted = !document.hidden && document.querySelector("[data-awake]");
  if (wanted) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}
document.addEventListener("painted", keepAwake);
document.addEventListener("visibilitychange", keepAwake);

// An iPhone's home-screen app would show a download as a page with no way back.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download]");
  const probe = { files: [new File([""], "probe.txt", { type: "text/plain" })] };
  if (!(link && navigator.standalone && navigator.canShare?.(probe))) return;
  event.preventDefault();
  const answer = await fetch(link.href);
  const name = answer.headers.get("Content-Disposition")?.match(/filename="(.+?)"/)?.[1];
  if (!name) return location.assign(link.href); // a page that says why not
  const file = await answer.blob();
  navigator.share({ files: [new File([file], name, { type: file.type })] }).catch(() => {});
});
