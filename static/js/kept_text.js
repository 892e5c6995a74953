// <textarea data-keep="key">: what is typed outlasts the page's other buttons, until its own form is accepted.

const storageKey = (field) => `shipyard:kept:${field.dataset.keep}`;
const wasRefused = Boolean(document.querySelector("main > .notice.error"));

function keep(field, { sent }) {
  sessionStorage.setItem(storageKey(field), JSON.stringify({ text: field.value, sent }));
}

for (const field of document.querySelectorAll("[data-keep]")) {
  const kept = JSON.parse(sessionStorage.getItem(storageKey(field)));
  if (kept && (!kept.sent || wasRefused)) {
    field.value = kept.text;
    keep(field, { sent: false });
  } else {
    sessionStorage.removeItem(storageKey(field));
  }
  field.addEventListener("input", () => keep(field, { sent: false }));
  field.form.addEventListener("submit", () => keep(field, { sent: true }));
}
