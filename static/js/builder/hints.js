// What each stepper, tick and option on screen would do. Asked for just after an edit, so that it never holds one up.

import { choiceChanges, controlsIn, readFields, textOf } from "./fields.js";
import { steppedText } from "./steppers.js";

const PAUSE_MS = 150;

const isOnScreen = (element) => {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight && !element.closest("details:not([open])");
};

const words = ({ change, room, breaks }, between) => `${breaks ? "⚠ " : ""}${change}${room ? between + room : ""}`;

function inSpan(span, between) {
  return (hint) => {
    span.textContent = hint ? words(hint, between) : "";
    span.title = hint?.breaks ?? "";
    span.className = hint?.breaks ? "price breaks" : "price";
  };
}

// Each is the fields that it would change, and how to show its hint.
function choicesOf(control) {
  const spans = control.closest(".field").querySelectorAll(".price");
  if (control.type === "checkbox") return [[{ [control.name]: textOf(control) ? "" : "on" }, inSpan(spans[0], " · ")]];
  if (control.options) {
    return [...control.options]
      .filter((option) => !option.selected)
      .map((option) => [
        choiceChanges(control, option.value, control.value),
        (hint) =>
          hint && (hint.change !== "+0" || hint.breaks) && (option.label = `${option.text}  (${words(hint, ", ")})`),
      ]);
  }
  if (!control.dataset.stepper) return [];
  return [-1, 1].map((step, side) => {
    const text = steppedText(control, step);
    return [text === control.value ? null : { [control.name]: text }, inSpan(spans[side], "\n")];
  });
}

export class Hints {
  #form;
  #ask;
  #timer;
  #hinted = new WeakSet();

  constructor(form, ask) {
    this.#form = form;
    this.#ask = ask;
    for (const event of ["scroll", "resize", "toggle"]) addEventListener(event, () => this.refresh(), true);
  }

  // A hint for the ship as it was would be a wrong number, so it goes at once.
  forget() {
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
    const all = controls.flatMap(choicesOf);
    const choices = all.filter(([changes]) => changes);
    if (!choices.length) return;
    const asked = JSON.stringify(readFields(this.#form));
    const answer = await this.#ask("hints", [["_choices", JSON.stringify(choices.map(([changes]) => changes))]]);
    if (!answer || asked !== JSON.stringify(readFields(this.#form))) return;
    const { hints } = JSON.parse(answer);
    for (const [changes, show] of all) show(changes && hints.shift());
    for (const control of controls) hinted.add(control);
  }
}
