// The dialog that compares options. It opens in place of a select's own list, and from an "Add…" button.

import { applyChanges, applyFit, choicesOf, titleOf } from "./option-choices.js";

const SEARCH_FROM = 9;
const DOUBLE_TAP_MS = 300;
const MARGIN_PX = 12;
const MIN_HEIGHT_PX = 420;

const opensList = ({ key, altKey }) => ["Enter", " ", "F4"].includes(key) || (altKey && /^Arrow(Up|Down)$/.test(key));

// The second half of a double tap on an option would land on the form beneath it.
function ignoreSecondTap() {
  const cover = Object.assign(document.createElement("div"), { className: "option-cover" });
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}

export class OptionTable {
  #dialog = document.getElementById("options");
  #list = this.#dialog.querySelector(".option-list");
  #search = this.#dialog.querySelector("[type=search]");
  #status = this.#dialog.querySelector("[role=status]");
  #form;
  #requestAdvice;
  #opener;
  #shownAt = 0;
  #latestRequest = null;
  #note = "";

  constructor(form, requestAdvice) {
    this.#form = form;
    this.#requestAdvice = requestAdvice;
    this.#listenToForm();
    this.#dialog.addEventListener("click", (event) => this.#onClick(event));
    this.#dialog.addEventListener("keydown", (event) => this.#onKey(event));
    this.#search.addEventListener("input", () => this.#filter());
    addEventListener("resize", () => this.#dialog.open && this.#place());
  }

  #listenToForm() {
    let isScrolling = false;
    const openOn = (type, shouldOpen) => {
      this.#form.addEventListener(type, (event) => {
        if (!event.target.matches("select") || !shouldOpen(event)) return;
        event.preventDefault();
        this.#open(event.target);
      });
    };
    openOn("mousedown", ({ button }) => button === 0);
    openOn("keydown", opensList);
    // Safari on a phone shows its own list unless the touch itself is cancelled.
    openOn("touchend", ({ cancelable }) => cancelable && !isScrolling);
    this.#form.addEventListener("pointerdown", () => (isScrolling = false));
    this.#form.addEventListener("pointercancel", () => (isScrolling = true));
    this.#form.addEventListener("click", (event) => {
      const button = event.target.closest("[data-add-part]");
      if (!button) return;
      event.preventDefault();
      this.#open(button);
    });
  }

  async #open(opener) {
    const choices = choicesOf(opener);
    this.#opener = opener;
    this.#dialog.querySelector("h2").textContent = titleOf(opener);
    this.#dialog.ariaLabel = `${titleOf(opener)}: options`;
    this.#search.value = "";
    this.#search.hidden = choices.length < SEARCH_FROM;
    opener.focus({ preventScroll: true });
    this.#dialog.showModal();
    // The names alone are enough to choose by, with a slow link or none.
    const names = document.createElement("table");
    names.append(...choices.map((choice) => this.#nameRow(choice)));
    const current = choices.findIndex(({ isCurrent }) => isCurrent);
    this.#show(names, Math.max(0, current), "Pricing…");

    const request = this.#requestAdvice("options", [["_choices", JSON.stringify(choices.map((one) => one.changes))]]);
    this.#latestRequest = request;
    const answer = await request;
    if (request !== this.#latestRequest || !this.#dialog.open) return;
    // A proxy's error page can answer 200 too.
    const table = new DOMParser().parseFromString(answer ?? "", "text/html").querySelector("[data-option-table]");
    const focused = this.#buttons().indexOf(document.activeElement);
    if (table) this.#show(table, focused, "Changes are priced on this ship.");
    else this.#show(names, focused, "The figures couldn't be fetched. You can still choose.");
  }

  #nameRow({ label, isCurrent, changes }) {
    const row = this.#dialog.querySelector("template").content.querySelector("tbody").cloneNode(true);
    row.classList.toggle("current", isCurrent);
    row.dataset.changes = JSON.stringify(changes);
    row.dataset.search = label;
    row.querySelector("button").textContent = label;
    return row;
  }

  #show(table, focusedIndex, note) {
    this.#note = note;
    this.#shownAt = performance.now();
    this.#list.replaceChildren(table);
    this.#filter();
    this.#place();
    this.#focus(this.#buttons()[focusedIndex]);
  }

  // Under its opener where there is room, and otherwise as low as it can be. On a phone, CSS fills the screen.
  #place() {
    const { style } = this.#dialog;
    const form = this.#form.getBoundingClientRect();
    const below = this.#opener.getBoundingClientRect().bottom + MARGIN_PX / 2;
    const lowest = innerHeight - MARGIN_PX - Math.max(MIN_HEIGHT_PX, this.#list.scrollHeight + this.#frameHeight());
    style.setProperty("--left", `${form.left}px`);
    style.setProperty("--width", `${form.width}px`);
    style.setProperty("--top", `${Math.max(MARGIN_PX, Math.min(below, lowest))}px`);
  }

  #frameHeight() {
    return this.#dialog.offsetHeight - this.#list.offsetHeight;
  }

  #buttons() {
    return [...this.#list.querySelectorAll(".option:not([hidden]) [data-option]")];
  }

  #focus(button) {
    button?.focus({ preventScroll: true });
    button?.closest(".option").scrollIntoView({ block: "nearest" });
  }

  #filter() {
    const query = this.#search.value.trim();
    const words = query.toLowerCase().split(/\s+/);
    const rows = this.#list.querySelectorAll(".option");
    for (const row of rows) row.hidden = !words.every((word) => row.dataset.search.toLowerCase().includes(word));
    for (const heading of this.#list.querySelectorAll(".option-group")) heading.hidden = Boolean(query);
    const found = this.#buttons().length;
    if (!query) this.#status.textContent = this.#note;
    else this.#status.textContent = found ? `${found} of ${rows.length} options` : `Nothing matches “${query}”.`;
  }

  #onClick({ target, detail, pointerType }) {
    // Such a tap was aimed at what was here before: the opener, or the list of names that the table replaced.
    const isJustShown = performance.now() - this.#shownAt < DOUBLE_TAP_MS;
    if (detail > 1 || (isJustShown && pointerType === "touch")) return;
    const changes = target.closest("[data-changes]")?.dataset.changes;
    const fit = target.closest("[data-fit]")?.dataset.fit;
    if (fit) this.#fit(JSON.parse(fit));
    else if (changes) this.#choose(JSON.parse(changes));
    else if (target === this.#dialog || target.closest("[data-close-options]")) this.#dialog.close();
    if (detail && !this.#dialog.open) ignoreSecondTap();
  }

  #choose(changes) {
    this.#dialog.close();
    const control = applyChanges(this.#form, changes);
    if (control !== this.#opener) control.scrollIntoView({ block: "nearest" });
  }

  #fit(fields) {
    this.#dialog.close();
    applyFit(this.#form, fields);
  }

  #onKey(event) {
    // The builder's undo would change the ship under the table.
    event.stopPropagation();
    const buttons = this.#buttons();
    const isSearching = event.target === this.#search;
    const index = buttons.indexOf(event.target.closest(".option")?.querySelector("[data-option]"));
    const moves = { ArrowDown: index + 1, ArrowUp: index - 1 };
    if (!isSearching) Object.assign(moves, { Home: 0, End: buttons.length - 1 });
    if (event.key in moves) {
      event.preventDefault();
      if (moves[event.key] < 0) this.#search.focus();
      else this.#focus(buttons[moves[event.key]]);
    } else if (isSearching && event.key === "Enter") {
      event.preventDefault();
      if (this.#search.value.trim()) buttons[0]?.click();
    } else if (!isSearching && /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey) {
      this.#typeAhead(event.key.toLowerCase(), [...buttons.slice(index + 1), ...buttons]);
    }
  }

  #typeAhead(letter, buttons) {
    if (this.#search.hidden) this.#focus(buttons.find((button) => button.textContent.toLowerCase().startsWith(letter)));
    else this.#search.focus();
  }
}
