// A seat is kept in a cookie, and NiceGUI's script stops without site data, leaving a dead page.
function canKeepData() {
  try {
    return navigator.cookieEnabled && Boolean(window.sessionStorage);
  } catch {
    return false;
  }
}

const needed = document.getElementById("cookies-needed");
let isTouched = false; // from then on, leaving the page could lose a tap or a name
for (const kind of ["pointerdown", "keydown"])
  addEventListener(kind, () => {
    isTouched = true;
  });
const tell = () => document.body.replaceChildren(needed.content);

if (!canKeepData()) {
  tell();
} else {
  if (needed.dataset.trial) {
    // A browser may allow cookies and still drop ours, as it does a Secure one over HTTP.
    fetch(needed.dataset.trial, { priority: "low" })
      .then((answer) => answer.json())
      .then((seen) => (seen.cookie ? comeAsMyself(seen.mark) : tell()))
      .catch(() => {});
  }
  if (needed.dataset.newAddress) {
    carryOver(JSON.parse(needed.dataset.newAddress)).catch(() => {}); // it is out of reach here
  }
}

// A link from some apps is fetched with no cookie, though the browser has one.
function comeAsMyself(mark) {
  if (mark === needed.dataset.mark || sessionStorage.cameAgain === location.href) return;
  sessionStorage.cameAgain = location.href;
  location.replace(location.href);
}

// It goes to the server's lasting address and becomes itself there too. Unless it stays there,
// it does so once, and comes straight back.
async function carryOver({ url: address, run, stays }) {
  if (!stays && localStorage.carriedTo === address) return;
  const signal = AbortSignal.timeout(2000);
  const answer = await fetch(`${address}/healthz?run=${run}`, { signal });
  if ((await answer.text()) !== "ok" || isTouched) return;
  localStorage.carriedTo = address;
  const prefix = window.path_prefix ?? "";
  const back = location.pathname.slice(prefix.length) + location.search;
  const query = new URLSearchParams({ old: location.origin + prefix, back });
  location.replace(`${address}/carry?${query}`);
}
