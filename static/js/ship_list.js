// In a list of ships: the selection's checkboxes and count, and the rename dialog.

const shipBoxes = () => [...document.querySelectorAll("input[name=ship][form=selection]")];
const allMatchingBox = () => document.querySelector("input[name=all_matching]");

function showSelection() {
  const boxes = shipBoxes();
  if (!boxes.length) return;
  const tickedCount = boxes.filter((box) => box.checked).length;
  const isWholePage = tickedCount === boxes.length;
  const pageBox = document.querySelector("[data-select-page]");
  pageBox.checked = isWholePage;
  pageBox.indeterminate = tickedCount > 0 && !isWholePage;

  const allMatching = allMatchingBox();
  if (allMatching && !isWholePage) allMatching.checked = false;
  const count = allMatching?.checked ? Math.min(allMatching.value, allMatching.dataset.max) : tickedCount;
  document.querySelector("[data-selected-count]").textContent = `${count.toLocaleString("en-GB")} selected`;
}

function tick(boxes, isChecked) {
  for (const box of boxes) box.checked = isChecked;
}

document.addEventListener("change", ({ target }) => {
  const ticksWholePage = target.matches("[data-select-page]") || (target === allMatchingBox() && target.checked);
  if (ticksWholePage) tick(shipBoxes(), target.checked);
  showSelection();
  rememberSelection();
});

// Sorting and searching redraw the list, and Compare comes back to it. None of them should clear the selection.
const STORAGE_KEY = `selection:${location.pathname}`;
const CHANGES_NOTHING = ["compare", "zip", "csv"];

function rememberSelection() {
  const ticked = shipBoxes().filter((box) => box.checked);
  sessionStorage.setItem(STORAGE_KEY, ticked.map((box) => box.value).join(" "));
}

function restoreSelection() {
  const ids = new Set(sessionStorage.getItem(STORAGE_KEY)?.split(" "));
  for (const box of shipBoxes()) box.checked = ids.has(box.value);
  showSelection();
}

document.addEventListener("submit", ({ target, submitter }) => {
  if (target.id === "selection" && !CHANGES_NOTHING.includes(submitter?.value)) sessionStorage.removeItem(STORAGE_KEY);
});

// Shift and a click selects every ship since the last one clicked.
let lastClickedBox = null;
document.addEventListener("click", ({ target, shiftKey }) => {
  const boxes = shipBoxes();
  if (!boxes.includes(target)) return;
  if (shiftKey && boxes.includes(lastClickedBox)) {
    const ends = [boxes.indexOf(lastClickedBox), boxes.indexOf(target)];
    tick(boxes.slice(Math.min(...ends), Math.max(...ends) + 1), target.checked);
  }
  lastClickedBox = target;
});

document.addEventListener("reset", ({ target }) => {
  if (target.id !== "selection") return;
  sessionStorage.removeItem(STORAGE_KEY);
  // The boxes are cleared only after this event.
  setTimeout(showSelection);
});
addEventListener("pageshow", restoreSelection);
document.addEventListener("htmx:afterSwap", restoreSelection);

document.addEventListener(
  "toggle",
  ({ target, newState }) => {
    if (newState === "open" && target.popover) target.querySelector("[data-select-on-open]")?.select();
  },
  { capture: true },
);
