// Small behaviours that any page may use.

const COPIED_LABEL_MS = 2000;
const DOUBLE_SUBMIT_MS = 2000;

// <button data-copy="id of an input">
document.addEventListener("click", async ({ target }) => {
  const input = document.getElementById(target.dataset?.copy);
  if (!input) return;
  input.select();
  // Browsers offer the clipboard only over HTTPS, and a site on a local network is plain HTTP.
  if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
  else document.execCommand("copy");
  target.dataset.label ??= target.textContent;
  target.textContent = "Copied";
  setTimeout(() => (target.textContent = target.dataset.label), COPIED_LABEL_MS);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) print();
});

// A double click sends a form once.
const submittedForms = new WeakSet();
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (submittedForms.has(form)) return event.preventDefault();
  submittedForms.add(form);
  setTimeout(() => submittedForms.delete(form), DOUBLE_SUBMIT_MS);
});

// <input data-enter="name of a button">, where Enter shouldn't press the form's first button.
document.addEventListener("keydown", (event) => {
  const button = event.key === "Enter" && event.target.form?.elements[event.target.dataset.enter];
  if (!button) return;
  event.preventDefault();
  button.click();
});

// <time datetime="…" data-local="time|date|datetime">: the server writes UTC, and readers want their own clock.
const TIME_FORMATS = {
  time: { timeStyle: "short" },
  date: { dateStyle: "long" },
  datetime: { dateStyle: "medium", timeStyle: "short" },
};

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const text = new Date(time.dateTime).toLocaleString("en-GB", TIME_FORMATS[time.dataset.local]);
    if (time.textContent !== text) time.textContent = text;
  }
}

showLocalTimes();
document.addEventListener("htmx:afterSwap", showLocalTimes);
