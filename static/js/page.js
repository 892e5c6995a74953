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

// The second click of a double click may land on the next page, where another button has taken the first one's place.
const DOUBLE_CLICK_MS = 600;
const SAME_SPOT_PIXELS = 8;
const SUBMIT_CLICK_KEY = "shipyard.submit-click";
let lastClick = null;
let pointerHasMoved = false;

function takeSubmitClick() {
  try {
    const stored = sessionStorage.getItem(SUBMIT_CLICK_KEY);
    sessionStorage.removeItem(SUBMIT_CLICK_KEY);
    return JSON.parse(stored);
  } catch {
    return null;
  }
}

const previousPageClick = takeSubmitClick();

function isSecondClick(event) {
  if (!previousPageClick || Date.now() - previousPageClick.time > DOUBLE_CLICK_MS) return false;
  const distance = Math.hypot(event.clientX - previousPageClick.x, event.clientY - previousPageClick.y);
  return distance <= SAME_SPOT_PIXELS && (event.detail > 1 || !pointerHasMoved);
}

document.addEventListener("pointermove", () => (pointerHasMoved = true), { once: true });

document.addEventListener(
  "click",
  (event) => {
    const isByPointer = event.detail > 0;
    lastClick = isByPointer ? { time: Date.now(), x: event.clientX, y: event.clientY } : null;
    if (!isByPointer || !isSecondClick(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  try {
    sessionStorage.setItem(SUBMIT_CLICK_KEY, JSON.stringify(lastClick));
  } catch {
    // Storage is blocked or full, so the next page goes without this guard.
  }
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
