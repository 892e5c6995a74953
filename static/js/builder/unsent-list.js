// Lists records of unsent edits in templates/builder/unsent.html, each with a way to open or discard it.

import { UnsentEdits } from "./unsent.js";

const notice = document.getElementById("unsent");

export const unsent = new UnsentEdits(window, notice.dataset.account);

// The list only shrinks: an open tab's record comes and goes with each of its edits, and would flicker here.
export function listUnsent(found, onChange = () => {}) {
  const wasFound = (record) => found.some(({ ship, tab }) => ship === record.ship && tab === record.tab);
  function show() {
    const records = unsent.all().filter(wasFound);
    notice.querySelector("ul").replaceChildren(...records.map((record) => itemFor(record, show)));
    notice.hidden = !records.length;
    onChange(records);
  }
  addEventListener("storage", show);
  show();
}

function itemFor(record, onDiscard) {
  const item = notice.querySelector("template").content.cloneNode(true);
  const name = new Map(record.fields).get("name")?.trim() || "Unnamed ship";
  const link = item.querySelector("a");
  link.textContent = name;
  link.href = `${record.newUrl}?${new URLSearchParams({ ship: record.ship, edits: record.tab })}`;
  if (record.editedAt) {
    const time = new Date(record.editedAt).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    item.querySelector("span").textContent = `edited ${time}`;
  }
  item.querySelector("button").addEventListener("click", () => {
    if (!confirm(`Discard the unsaved edits to “${name}”?`)) return;
    unsent.drop(record);
    onDiscard();
  });
  return item;
}
