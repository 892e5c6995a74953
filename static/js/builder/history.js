// Undo and redo, as whole states of the form.

const MAX_STEPS = 200;

export class History {
  #states;
  #at = 0;

  constructor(fields) {
    this.#states = [fields];
  }

  get current() {
    return this.#states[this.#at];
  }

  get canUndo() {
    return this.#at > 0;
  }

  get canRedo() {
    return this.#at < this.#states.length - 1;
  }

  // A run of keystrokes is one step: `continues` rewrites the last state instead of adding one.
  record(fields, continues = false) {
    const kept = this.#states.slice(0, continues && this.canUndo ? this.#at : this.#at + 1);
    this.#states = [...kept, fields].slice(-MAX_STEPS);
    this.#at = this.#states.length - 1;
    return fields;
  }

  // A change that no undo takes back.
  setThroughout(name, text) {
    this.#states = this.#states.map((fields) => fields.map((field) => (field[0] === name ? [name, text] : field)));
  }

  undo() {
    return this.canUndo ? this.#states[--this.#at] : null;
  }

  redo() {
    return this.canRedo ? this.#states[++this.#at] : null;
  }
}
