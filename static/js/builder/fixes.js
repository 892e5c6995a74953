// Puts each error's fixes under it on the sheet.

import { readFields } from "./fields.js";

const PAUSE_MS = 250;

function button({ label, change, fields }) {
  const element = Object.assign(document.createElement("button"), {
    type: "button",
    className: "btn btn-quiet btn-sm",
  });
  element.dataset.fields = JSON.stringify(fields);
  for (const textContent of [label, change])
    element.append(Object.assign(document.createElement("span"), { textContent }));
  return element;
}

export class Fixes {
  #form;
  #ask;
  #timer;

  constructor(form, ask) {
    this.#form = form;
    this.#ask = ask;
  }

  // A fix holds the whole ship, so an old one would take back the edits made since.
  forget() {
    clearTimeout(this.#timer);
    for (const fixes of document.querySelectorAll(".fixes")) fixes.remove();
  }

  refresh() {
    clearTimeout(this.#timer);
    if (document.getElementById("broken")) this.#timer = setTimeout(() => this.#fetch(), PAUSE_MS);
  }

  async #fetch() {
    const asked = JSON.stringify(readFields(this.#form));
    const answer = await this.#ask("fixes");
    if (!answer || asked !== JSON.stringify(readFields(this.#form))) return;
    const { errors } = JSON.parse(answer);
    const items = document.querySelectorAll("#broken > li");
    if (items.length !== errors.length) return;
    this.forget();
    errors.forEach((fixes, index) => {
      const holder = Object.assign(document.createElement("div"), {
        className: "fixes",
        role: "group",
        ariaLabel: "Fixes",
      });
      holder.append(...fixes.map(button));
      if (fixes.length) items[index].append(holder);
    });
  }
}
