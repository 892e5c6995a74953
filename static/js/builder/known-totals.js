// The total and verdict that the server has worked out for each recent state of the form.

import { isWorthSending } from "./edit-request.js";

const MAX_STATES = 400;
// The drawing writes this with every edit, and it has no price.
const IGNORED_FIELD = "appearance.positions";

function keyOf(fields, changes = {}) {
  const priced = fields.filter(([name]) => name !== IGNORED_FIELD);
  return JSON.stringify(priced.map(([name, text]) => [name, changes[name] ?? text]).filter(isWorthSending));
}

export class KnownTotals {
  #summaries = new Map();

  get(fields) {
    return this.#summaries.get(keyOf(fields));
  }

  // `summary` is for `fields` with `changes` made to them.
  add(fields, changes, summary) {
    const key = keyOf(fields, changes);
    this.#summaries.delete(key);
    this.#summaries.set(key, summary);
    if (this.#summaries.size > MAX_STATES) this.#summaries.delete(this.#summaries.keys().next().value);
  }

  // If the sheet differs from what was known, a budget, waiver or rule has changed, and the rest is out of date too.
  confirm(fields, summary) {
    const known = this.get(fields);
    const isContradicted = Boolean(known) && JSON.stringify(known) !== JSON.stringify(summary);
    if (isContradicted) this.#summaries.clear();
    this.add(fields, {}, summary);
    return !isContradicted;
  }
}
