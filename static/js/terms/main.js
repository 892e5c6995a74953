// Explains a game's terms: from the "?" by a field's label, from an underlined word, or all at once.

import { Glossary } from "./glossary.js";
import { underlineAt, underlineTerms } from "./underlines.js";

// Underlines wait for a pause, so that they never delay a total.
const PAUSE_MS = 120;
const GAP = 8;

const glossary = new Glossary(JSON.parse(document.getElementById("glossary").textContent));
const popover = document.getElementById("term-popover");
const allTerms = document.getElementById("all-terms");

function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function listTerms(container, terms) {
  const entries = terms.flatMap(({ name, meaning }) => [
    create("dt", { textContent: name }),
    create("dd", { textContent: meaning }),
  ]);
  container.querySelector("dl").replaceChildren(...entries);
}

function termsOfField(element) {
  return glossary.forField(element.closest("[data-name]").dataset.name);
}

function addFieldButtons() {
  for (const label of document.querySelectorAll(".field[data-name] > label:not(:has(~ .term-button))")) {
    if (!termsOfField(label).length) continue;
    // Like a stepper's buttons, it is no tab stop. The keyboard has the list of all terms.
    const button = create("button", { type: "button", className: "term-button", tabIndex: -1 });
    const name = (label.querySelector("span") ?? label).textContent.trim();
    button.append(create("span", { className: "visually-hidden", textContent: `Explain ${name}` }));
    label.after(button);
  }
}

function explain(terms, target, box) {
  // Outside an open dialog it would be inert, and outside the phone's drawer a tap on it would shut the drawer.
  (target.closest("dialog, .panel") ?? document.body).append(popover);
  popover.showPopover();
  listTerms(popover, terms);
  const { offsetWidth: width, offsetHeight: height } = popover;
  const fitsBelow = box.bottom + height + 2 * GAP <= innerHeight;
  const top = fitsBelow ? box.bottom + GAP : box.top - GAP - height;
  const left = Math.min(box.left - GAP, document.documentElement.clientWidth - width - GAP);
  popover.style.top = `${Math.max(GAP, top) + scrollY}px`;
  popover.style.left = `${Math.max(GAP, left)}px`;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-all-terms]")) {
    const sorted = glossary.terms.toSorted((a, b) => a.name.localeCompare(b.name));
    listTerms(allTerms, sorted);
    allTerms.showModal();
  } else if (target.closest(".term-button")) {
    explain(termsOfField(target), target, target.closest(".field").querySelector("label").getBoundingClientRect());
  } else {
    const underline = underlineAt(event);
    if (underline) explain([underline.term], target, underline.range.getBoundingClientRect());
  }
});

allTerms.querySelector("button").addEventListener("click", () => allTerms.close());

function markTerms() {
  addFieldButtons();
  underlineTerms(glossary);
}

let timer;
new MutationObserver(() => {
  clearTimeout(timer);
  timer = setTimeout(markTerms, PAUSE_MS);
}).observe(document.body, { childList: true, characterData: true, subtree: true });
markTerms();
