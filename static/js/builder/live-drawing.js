// The drawing at the top of the panel. Fetched once an edit has its answer, so that it never delays the total.

import { controlsIn, textOf } from "./fields.js";

const PAUSE_MS = 40;
const RETRY_MS = [1000, 3000, 10000];
const FOLDED_KEY = "shipyard-drawing-folded";

const byId = (id) => document.getElementById(id);
const isWithin = (name, parent) => name === parent || name.startsWith(`${parent}.`);
const fieldsOf = (group) => group.dataset.fields.split(" ").filter(Boolean);
const labelOf = (group) => group.querySelector("title")?.textContent ?? "";

// A proxy's error page can answer 200 too.
function readUpdate(answer) {
  try {
    return JSON.parse(answer);
  } catch {
    return null;
  }
}

function rememberFolding(details) {
  try {
    const storage = localStorage;
    details.open = !storage.getItem(FOLDED_KEY);
    details.addEventListener("toggle", () => {
      if (details.open) storage.removeItem(FOLDED_KEY);
      else storage.setItem(FOLDED_KEY, "1");
    });
  } catch {
    // The browser blocks storage, so the drawing starts open.
  }
}

export class LiveDrawing {
  #details = byId("live-drawing");
  #svg = this.#details.querySelector(".drawing-canvas svg");
  #form;
  #requestAdvice;
  // The <g> elements on show, by the digest of their markup.
  #groups = new Map();
  #positions = null;
  #timer;
  #latestRequest = null;

  constructor(form, requestAdvice, focusField) {
    this.#form = form;
    this.#requestAdvice = requestAdvice;
    rememberFolding(this.#details);
    this.#show(JSON.parse(byId("first-drawing").textContent));
    form.addEventListener("focusin", ({ target }) => this.#highlight(target));
    form.addEventListener("focusout", () => this.#highlight(null));
    this.#svg.addEventListener("click", ({ target }) => {
      const group = target.closest("[data-group]");
      const name = group && this.#fieldOf(group);
      if (name) focusField(name);
    });
  }

  // Puts the places of the parts on show into the form. Called only with a real edit, so that looking saves nothing.
  writePositions() {
    if (this.#positions !== null) byId("f-appearance.positions").value = this.#positions;
  }

  // The form has changed, so an answer on its way is for an earlier ship.
  clear() {
    clearTimeout(this.#timer);
    this.#latestRequest = null;
    this.#positions = null;
  }

  refresh() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fetch(0), PAUSE_MS);
  }

  async #fetch(failures) {
    const request = this.#requestAdvice("drawing", [["_digests", [...this.#groups.keys()].join(" ")]]);
    this.#latestRequest = request;
    const update = readUpdate(await request);
    if (request !== this.#latestRequest) return;
    this.#details.classList.toggle("outdated", !update);
    if (update) this.#show(update);
    else this.#timer = setTimeout(() => this.#fetch(failures + 1), RETRY_MS[failures] ?? RETRY_MS.at(-1));
  }

  #show({ digests, markup, description, problem, chosen, positions }) {
    for (const [digest, group] of this.#groups) {
      if (!digests.includes(digest)) group.remove();
    }
    this.#groups = new Map(digests.map((digest) => [digest, this.#groups.get(digest) ?? this.#add(markup[digest])]));
    [...this.#groups.values()].forEach((group, index) => {
      const next = this.#svg.children[index];
      if (next !== group) this.#svg.insertBefore(group, next);
    });
    this.#svg.setAttribute("aria-label", description);
    byId("drawing-problem").textContent = problem;
    for (const button of this.#details.querySelectorAll("[data-set]")) {
      button.ariaPressed = String(chosen[button.dataset.set] === button.dataset.to);
    }
    this.#positions = positions;
    this.#highlight(document.activeElement);
  }

  #add(markup) {
    this.#svg.insertAdjacentHTML("beforeend", markup);
    return this.#svg.lastElementChild;
  }

  #highlight(focused) {
    const name = focused?.closest("[data-name]")?.dataset.name ?? "";
    const groups = [...this.#groups.values()];
    const lit = groups.filter((group) => labelOf(group) && fieldsOf(group).some((field) => isWithin(name, field)));
    for (const group of groups) group.classList.toggle("lit", lit.includes(group));
    byId("drawing-part").textContent = lit.length ? labelOf(lit[0]) : "";
  }

  // A part may stand for many fields, such as every kind of passenger. One that is filled in comes first.
  #fieldOf(group) {
    const controls = controlsIn(this.#form).filter((control) => !control.closest(".idle"));
    const matches = fieldsOf(group).flatMap((field) => controls.filter(({ name }) => isWithin(name, field)));
    return (matches.find(textOf) ?? matches[0])?.name;
  }
}
