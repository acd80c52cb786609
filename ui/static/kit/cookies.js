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
    .then((seen) => (seen.cookie ? comeAsMyself(seen.mark) : tell()))
    .catch(() => {});
} else if (needed.dataset.newAddress) {
  carryOver(needed.dataset.newAddress).catch(() => {}); // play at home needs no internet
}

// A link from some apps is fetched with no cookie, though the browser has one.
function comeAsMyself(mark) {
  if (mark === needed.dataset.mark || sessionStorage.cameAgain === location.href) return;
  sessionStorage.cameAgain = location.href;
  location.replace(location.href);
}

// Once, it goes to the server's new address, becomes itself there too, and comes straight back.
async function carryOver(address) {
  if (localStorage.carriedTo === address) return;
  const answer = await fetch(`${address}/healthz`, { signal: AbortSignal.timeout(2000) });
  if ((await answer.text()) !== "ok") return;
  localStorage.carriedTo = address;
  const prefix = window.path_prefix ?? "";
  const back = location.pathname.slice(prefix.length) + location.search;
  const query = new URLSearchParams({ old: location.origin + prefix, back });
  location.replace(`${address}/carry?${query}`);
}
