// Back closes a sheet, and a reload keeps the place that a page has moved on to.
import { send } from "./taps.js";

let wasOnSheet = Boolean(history.state?.sheet);

document.addEventListener("painted", () => {
  // The entry stays when the sheet closes: taking it back could cancel a link that was followed.
  if (document.querySelector("dialog:not(.closing)") && !wasOnSheet) {
    history.pushState({ sheet: true }, "");
    wasOnSheet = true;
  }
  const query = document.querySelector("[data-query]")?.dataset.query;
  if (query !== undefined && query !== location.search) {
    history.replaceState(history.state, "", location.pathname + query);
  }
});

window.addEventListener("popstate", ({ state }) => {
  const hasGoneBack = wasOnSheet && !state?.sheet;
  wasOnSheet = Boolean(state?.sheet);
  if (!hasGoneBack) return;
  const sheet = document.querySelector("dialog");
  if (!sheet) return history.back();
  sheet.classList.add("closing");
  send("close");
});
