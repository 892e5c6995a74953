// Price hints: what each stepper, checkbox and option on screen would cost, and the total that it would give.

import { choiceChanges, controlsIn, readFields, sameFields, textOf } from "./fields.js";
import { steppedText } from "./steppers.js";

// The wait after scrolling or typing, and the least time between two requests.
const PAUSE_MS = 150;
// The stepper in use is priced this far ahead, so that a run of clicks doesn't outpace a slow link.
const STEPS_AHEAD = 5;

const isOnScreen = (element) => {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight && !element.closest("details:not([open])");
};

function hintText({ change, room, breaks }, separator) {
  const figures = [change, room].filter(Boolean).join(separator);
  return breaks ? `⚠ ${figures}`.trim() : figures;
}

// A warning takes the focus, from a tap or the keyboard, and then shows its reason.
function showUnderStepper(span, hint) {
  span.textContent = hint ? hintText(hint, "\n") : "";
  span.className = hint?.breaks ? "price breaks" : "price";
  if (!hint?.breaks) return span.removeAttribute("tabindex");
  span.tabIndex = 0;
  const textContent = `After this step: ${hint.breaks}`;
  span.append(Object.assign(document.createElement("span"), { className: "price-reason", textContent }));
}

// A tap here would tick the box, so the reason is always on show.
function showBesideCheckbox(span, hint) {
  span.textContent = hint ? [hintText(hint, " · "), hint.breaks].filter(Boolean).join(" · ") : "";
  span.className = hint?.breaks ? "price breaks" : "price";
}

// A choice has `changes`, the fields that it would set (null if none), and may have `show`, which displays its hint.
// An option shows none, since the table of options does: it is priced so that choosing it is instant.
function choicesOf(control) {
  const spans = control.closest(".field").querySelectorAll(".price");
  if (control.type === "checkbox") {
    const changes = { [control.name]: textOf(control) ? "" : "on" };
    return [{ changes, show: (hint) => showBesideCheckbox(spans[0], hint) }];
  }
  if (control.options) {
    const otherOptions = [...control.options].filter((option) => !option.selected);
    return otherOptions.map((option) => ({
      changes: choiceChanges(control, option.value, control.value),
    }));
  }
  if (!control.dataset.stepper) return [];
  return [-1, 1].map((step, side) => {
    const text = steppedText(control, step);
    const changes = text === control.value ? null : { [control.name]: text };
    return { changes, show: (hint) => showUnderStepper(spans[side], hint) };
  });
}

// The steps that follow the next one, in the direction that the stepper last went.
function laterSteps({ input, step }) {
  const texts = [input.value];
  while (texts.length <= STEPS_AHEAD) texts.push(steppedText(input, step, texts.at(-1)));
  return [...new Set(texts)].slice(2).map((text) => ({ changes: { [input.name]: text } }));
}

export class Hints {
  #form;
  #requestAdvice;
  #knownTotals;
  #timer;
  #lastRequestAt = -Infinity;
  #lastStep = null;
  // The changes that have been asked about since the form last changed, as JSON.
  #asked = new Set();

  constructor(form, requestAdvice, knownTotals) {
    this.#form = form;
    this.#requestAdvice = requestAdvice;
    this.#knownTotals = knownTotals;
    for (const event of ["scroll", "resize", "toggle"]) addEventListener(event, () => this.refresh(), true);
  }

  // A hint for the ship as it was would be a wrong number, so it goes at once.
  clear() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#lastStep = null;
    this.#asked = new Set();
    for (const span of this.#form.querySelectorAll(".price")) span.classList.add("outdated");
  }

  refresh() {
    this.#timer ??= setTimeout(() => this.#fetch(), PAUSE_MS);
  }

  // Asks right behind an edit, without waiting for its answer. `lastStep` is the stepper's input and direction, if any.
  followEdit(lastStep) {
    this.#lastStep = lastStep;
    const wait = this.#lastRequestAt + PAUSE_MS - performance.now();
    // After the next frame, which finding the fields on screen would delay.
    requestAnimationFrame(() => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#fetch(), wait);
    });
  }

  // The server prices only so many, so the likeliest come first.
  #choicesOnScreen() {
    const controls = controlsIn(this.#form).filter((control) => {
      const field = control.closest(".field");
      return field && isOnScreen(field);
    });
    return [
      ...(this.#lastStep ? laterSteps(this.#lastStep) : []),
      ...controls.filter((control) => !control.options).flatMap(choicesOf),
      ...controls.filter((control) => control.options).flatMap(choicesOf),
    ];
  }

  async #fetch() {
    this.#timer = null;
    const asked = this.#asked;
    const onScreen = this.#choicesOnScreen();
    for (const { changes, show } of onScreen) if (!changes) show(null);
    const choices = onScreen.filter(({ changes }) => changes && !asked.has(JSON.stringify(changes)));
    if (!choices.length) return;
    const keys = choices.map(({ changes }) => JSON.stringify(changes));
    for (const key of keys) asked.add(key);
    this.#lastRequestAt = performance.now();
    const fields = readFields(this.#form);
    const answer = await this.#requestAdvice("hints", [["_choices", `[${keys.join(",")}]`]]);
    if (!answer) return keys.forEach((key) => asked.delete(key));
    const { hints } = JSON.parse(answer);
    const isCurrent = sameFields(fields, readFields(this.#form));
    choices.forEach(({ changes, show }, index) => {
      // A late answer's totals still hold, and a run of clicks may be about to reach them.
      if (hints[index]) this.#knownTotals.add(fields, changes, hints[index].summary);
      if (isCurrent) show?.(hints[index]);
    });
  }
}
