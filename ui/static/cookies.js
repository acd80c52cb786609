// A seat is kept in a cookie, and NiceGUI's script stops without site data, leaving a blank page.
function canKeepData() {
  try {
    return navigator.cookieEnabled && Boolean(window.sessionStorage);
  } catch {
    return false;
  }
}

if (!canKeepData()) {
  document.body.replaceChildren(document.getElementById("cookies-needed").content);
}
