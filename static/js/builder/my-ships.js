// On My ships: sends the edits that wait in this browser, then lists and marks those that still could not be saved.

import { csrfToken, editBody, readAnswer } from "./edit-request.js";
import { listUnsent, unsent } from "./unsent-list.js";

const TIMEOUT_MS = 5000;

// The same request as the record's own tab would make, so it does no harm if that tab has made it already.
async function save(record) {
  const request = {
    method: "POST",
    body: new URLSearchParams(editBody(record)),
    headers: { "X-CSRFToken": csrfToken() },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  const response = await fetch(record.editUrl, request).catch(() => null);
  const isSaved = readAnswer((name) => response?.headers.get(name))?.outcome === "saved";
  if (isSaved) unsent.drop(record);
  return isSaved;
}

function markShips() {
  const waiting = new Set(unsent.all().map(({ ship }) => ship));
  for (const mark of document.querySelectorAll("[data-unsent]")) mark.hidden = !waiting.has(mark.dataset.unsent);
}

const saved = await Promise.all(unsent.all().map((record) => !record.refused && save(record)));
document.addEventListener("htmx:afterSettle", markShips);
listUnsent(unsent.all(), markShips);
if (saved.includes(true)) htmx.ajax("GET", location.href, "#results");
