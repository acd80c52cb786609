// Writes how long ago each <time> was, and keeps it true on a page that is left open.
const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const language = document.querySelector("meta[name=language]").content;

let relative; // slow to make, and most pages have no use for it
let server = { said: undefined, ahead: 0 };

const midnight = (seconds) => new Date(seconds * 1000).setHours(0, 0, 0, 0) / 1000;

function inWords(at, now) {
  const age = now - at;
  relative ??= new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  if (age < MINUTE) return relative.format(0, "second");
  if (age < HOUR) return relative.format(-Math.floor(age / MINUTE), "minute");
  if (age < DAY) return relative.format(-Math.floor(age / HOUR), "hour");
  const days = Math.round((midnight(now) - midnight(at)) / DAY);
  if (days <= 7) return relative.format(-days, "day");
  return new Date(at * 1000).toLocaleDateString(language, { dateStyle: "medium" });
}

const write = () => {
  const now = Date.now() / 1000;
  const said = document.querySelector("[data-now]")?.dataset.now;
  if (said && said !== server.said) server = { said, ahead: said - now };
  for (const time of document.querySelectorAll("time[data-at]")) {
    const words = inWords(time.dataset.at - server.ahead, now);
    if (time.textContent !== words) time.textContent = words;
  }
};

document.addEventListener("painted", write);
document.addEventListener("visibilitychange", write);
setInterval(write, 20_000);
write();
