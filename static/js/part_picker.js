// The dialog in which a limit's parts, or its one stat, are picked. Each tick is written to the form at once.

const dialog = document.getElementById("part-picker");
const search = dialog.querySelector("[type=search]");
const boxes = [...dialog.querySelectorAll("[type=checkbox]")];
const boxesByName = new Map(boxes.map((box) => [box.value, box]));
const orList = new Intl.ListFormat("en-GB", { type: "disjunction" });
let button = null;

const hiddenInput = () => button.parentElement.querySelector("input");
const chosenNames = () => hiddenInput().value.split(" ").filter(Boolean);
const labelOf = (name) => boxesByName.get(name)?.parentElement.textContent.trim() ?? name;
const isStat = (name) => boxesByName.get(name)?.hasAttribute("data-stat");

function showChosen() {
  const names = chosenNames();
  for (const box of boxes) box.checked = names.includes(box.value);
  const text = orList.format(names.map(labelOf));
  dialog.querySelector("output").textContent = text;
  button.textContent = text || button.dataset.blankLabel;
  button.setAttribute("aria-label", `${button.dataset.title}: ${button.textContent}`);
}

function choose(names) {
  hiddenInput().value = names.join(" ");
  hiddenInput().dispatchEvent(new Event("input", { bubbles: true }));
  showChosen();
}

function showMatches() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const group of dialog.querySelectorAll("fieldset")) {
    for (const box of group.elements) {
      const text = `${group.querySelector("legend").textContent} ${labelOf(box.value)}`.toLowerCase();
      const isOffered = isStat(box.value) ? "allowsStats" in button.dataset : !("retired" in box.dataset);
      box.parentElement.hidden = !(isOffered || box.checked) || !words.every((word) => text.includes(word));
    }
    group.hidden = !group.querySelector("label:not([hidden])");
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".picker button")) return;
  button = target;
  search.value = "";
  document.getElementById("part-picker-help").textContent = button.dataset.help;
  showChosen();
  showMatches();
  dialog.showModal();
  dialog.querySelector(".picker-groups").scrollTop = 0;
});

dialog.addEventListener("change", ({ target }) => {
  if (target === search) return;
  const others = chosenNames().filter((name) => name !== target.value);
  if (!target.checked) choose(others);
  else if (isStat(target.value)) choose([target.value]);
  else choose([...others.filter((name) => !isStat(name)), target.value]);
});

dialog.addEventListener("click", ({ target, detail }) => {
  if (target.matches("[data-clear]")) choose([]);
  // The second tap of a double tap on a picker lands on the backdrop.
  const isOnBackdrop = target === dialog && detail < 2;
  if (isOnBackdrop || target.matches("[data-done]")) dialog.close();
});

search.addEventListener("input", showMatches);
