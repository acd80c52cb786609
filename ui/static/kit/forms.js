// Sends forms. What was typed outlives a redrawing, a closed dialog and a reload, until it is used.
import { showAhead } from "./paint.js";
import { send, shorten } from "./taps.js";

const STORED = `typed ${location.pathname}`;
const typed = JSON.parse(sessionStorage[STORED] ?? "{}"); // form -> field -> text
const known = new WeakSet();
let unanswered = [];

const isKept = (field) =>
  field.type === "text" && field.form && !field.readOnly && !("secret" in field.dataset);

function note(field) {
  const form = field.form.dataset.do;
  typed[form] = { ...typed[form], [field.name]: shorten(field.value) };
  sessionStorage[STORED] = JSON.stringify(typed);
}

function write(field, text) {
  field.value = text;
  note(field);
}

document.addEventListener("input", ({ target }) => {
  if (isKept(target)) note(target);
  const live = target.closest("[data-live]");
  if (live) send(live.dataset.live, shorten(target.value));
});

document.addEventListener("painted", () => {
  for (const field of document.querySelectorAll("form input")) {
    const text = isKept(field) ? typed[field.form.dataset.do]?.[field.name] : undefined;
    if (text !== undefined && !known.has(field)) field.value = text;
    known.add(field);
  }
});

function showKeys() {
  for (const box of document.querySelectorAll("[data-shows]")) {
    box.form.elements[box.dataset.shows].type = box.checked ? "text" : "password";
  }
}
document.addEventListener("change", showKeys);
document.addEventListener("painted", showKeys);

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const fields = [...new FormData(form)].map(([name, text]) => [name, shorten(text)]);
  const goesOn = "sent" in form.dataset;
  if (goesOn ? !fields[0][1] : form.matches(".pressed")) return;
  unanswered.push({ form, text: fields[0]?.[1], sent: Number(form.dataset.sent) });
  showAhead(form);
  if (goesOn) {
    // As in a chat: the box is free at once for the next line, and mine comes into view.
    write(form.elements[0], "");
    form.parentElement.querySelector("[role=log]")?.scrollTo(0, 0);
  } else {
    form.classList.add("pressed");
    if (form.closest(".room")) scrollTo(0, 0); // what follows the form starts at the top
  }
  send(form.dataset.do, form.dataset.value, Object.fromEntries(fields));
});

document.addEventListener("answered", () => {
  for (const form of new Set(unanswered.map((each) => each.form))) {
    const own = unanswered.filter((each) => each.form === form);
    if ("sent" in form.dataset) {
      const refused = own.slice(form.dataset.sent - own[0].sent).map((each) => each.text);
      const box = form.elements[0];
      if (refused.length) write(box, [...refused, box.value].join(" ").trim());
    } else if (!document.querySelector(".toast-text")) {
      delete typed[form.dataset.do];
      sessionStorage[STORED] = JSON.stringify(typed);
    }
  }
  unanswered = [];
});
