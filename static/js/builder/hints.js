// Price hints: what each stepper, checkbox and option on screen would cost. Fetched after an edit, to keep edits fast.

import { choiceChanges, controlsIn, readFields, textOf } from "./fields.js";
import { steppedText } from "./steppers.js";

const PAUSE_MS = 150;

const isOnScreen = (element) => {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight && !element.closest("details:not([open])");
};

function hintText({ change, room, breaks }, separator) {
  const warning = breaks ? "⚠ " : "";
  return warning + change + (room ? separator + room : "");
}

function showInSpan(span, hint, separator) {
  span.textContent = hint ? hintText(hint, separator) : "";
  span.title = hint?.breaks ?? "";
  span.className = hint?.breaks ? "price breaks" : "price";
}

function showInOption(option, hint) {
  const makesADifference = hint && (hint.change !== "+0" || hint.breaks);
  if (makesADifference) option.label = `${option.text}  (${hintText(hint, ", ")})`;
}

// A choice has `changes`, the fields that it would set (null if none), and `show`, which displays its hint.
function choicesOf(control) {
  const spans = control.closest(".field").querySelectorAll(".price");
  if (control.type === "checkbox") {
    const changes = { [control.name]: textOf(control) ? "" : "on" };
    return [{ changes, show: (hint) => showInSpan(spans[0], hint, " · ") }];
  }
  if (control.options) {
    const otherOptions = [...control.options].filter((option) => !option.selected);
    return otherOptions.map((option) => ({
      changes: choiceChanges(control, option.value, control.value),
      show: (hint) => showInOption(option, hint),
    }));
  }
  if (!control.dataset.stepper) return [];
  return [-1, 1].map((step, side) => {
    const text = steppedText(control, step);
    const changes = text === control.value ? null : { [control.name]: text };
    return { changes, show: (hint) => showInSpan(spans[side], hint, "\n") };
  });
}

export class Hints {
  #form;
  #requestAdvice;
  #timer;
  #hinted = new WeakSet();

  constructor(form, requestAdvice) {
    this.#form = form;
    this.#requestAdvice = requestAdvice;
    for (const event of ["scroll", "resize", "toggle"]) addEventListener(event, () => this.refresh(), true);
  }

  // A hint for the ship as it was would be a wrong number, so it goes at once.
  clear() {
    clearTimeout(this.#timer);
    this.#hinted = new WeakSet();
    for (const span of this.#form.querySelectorAll(".price")) span.classList.add("outdated");
    for (const option of this.#form.querySelectorAll("option[label]")) option.removeAttribute("label");
  }

  refresh() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fetch(), PAUSE_MS);
  }

  async #fetch() {
    const hinted = this.#hinted;
    const controls = controlsIn(this.#form).filter((control) => !hinted.has(control) && isOnScreen(control));
    const choices = controls.flatMap(choicesOf);
    const changesToPrice = choices.map(({ changes }) => changes).filter(Boolean);
    if (!changesToPrice.length) return;
    const fieldsSent = JSON.stringify(readFields(this.#form));
    const answer = await this.#requestAdvice("hints", [["_choices", JSON.stringify(changesToPrice)]]);
    if (!answer || fieldsSent !== JSON.stringify(readFields(this.#form))) return;
    const { hints } = JSON.parse(answer);
    for (const { changes, show } of choices) show(changes && hints.shift());
    for (const control of controls) hinted.add(control);
  }
}
