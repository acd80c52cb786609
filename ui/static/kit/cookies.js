// A seat is kept in a cookie, and NiceGUI's script stops without site data, leaving a dead page.
function canKeepData() {
  try {
    return navigator.cookieEnabled && Boolean(window.sessionStorage);
  } catch {
    return false;
  }
}

const needed = document.getElementById("cookies-needed");
const tell = () => document.body.replaceChildren(needed.content);

if (!canKeepData()) {
  tell();
} else if (needed.dataset.trial) {
  // A browser may allow cookies and still drop ours, as it does a Secure one over HTTP.
  fetch(needed.dataset.trial, { priority: "low" })
    .then((answer) => answer.json())
    .then((seen) => seen.cookie || tell())
    .catch(() => {});
}
