// Puts each error's fixes under it on the sheet.

import { readFields } from "./fields.js";

const PAUSE_MS = 250;

function fixButton({ label, change, fields }) {
  const element = Object.assign(document.createElement("button"), {
    type: "button",
    className: "btn btn-quiet btn-sm",
  });
  element.dataset.fields = JSON.stringify(fields);
  for (const textContent of [label, change]) {
    element.append(Object.assign(document.createElement("span"), { textContent }));
  }
  return element;
}

export class Fixes {
  #form;
  #requestAdvice;
  #timer;

  constructor(form, requestAdvice) {
    this.#form = form;
    this.#requestAdvice = requestAdvice;
  }

  // A fix holds the whole ship, so an old one would take back the edits made since.
  clear() {
    clearTimeout(this.#timer);
    for (const fixes of document.querySelectorAll(".fixes")) fixes.remove();
  }

  refresh() {
    clearTimeout(this.#timer);
    if (document.getElementById("broken")) this.#timer = setTimeout(() => this.#fetch(), PAUSE_MS);
  }

  async #fetch() {
    const fieldsSent = JSON.stringify(readFields(this.#form));
    const answer = await this.#requestAdvice("fixes");
    if (!answer || fieldsSent !== JSON.stringify(readFields(this.#form))) return;
    const { errors } = JSON.parse(answer);
    const items = document.querySelectorAll("#broken > li");
    if (items.length !== errors.length) return;
    this.clear();
    errors.forEach((fixes, index) => {
      const group = Object.assign(document.createElement("div"), {
        className: "fixes",
        role: "group",
        ariaLabel: "Fixes",
      });
      group.append(...fixes.map(fixButton));
      if (fixes.length) items[index].append(group);
    });
  }
}
