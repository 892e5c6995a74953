// Undo and redo, as whole states of the form.

const MAX_STEPS = 200;

export class UndoHistory {
  #states;
  #index = 0;

  constructor(fields) {
    this.#states = [fields];
  }

  get current() {
    return this.#states[this.#index];
  }

  get canUndo() {
    return this.#index > 0;
  }

  get canRedo() {
    return this.#index < this.#states.length - 1;
  }

  get steps() {
    return { states: this.#states, index: this.#index };
  }

  // Puts an earlier page's steps around the present state.
  continueFrom({ states, index }) {
    this.#states = [...states.slice(0, index), this.current, ...states.slice(index + 1)];
    this.#index = index;
  }

  // A run of keystrokes is one step: `continues` rewrites the last state instead of adding one.
  record(fields, continues = false) {
    const kept = this.#states.slice(0, continues && this.canUndo ? this.#index : this.#index + 1);
    this.#states = [...kept, fields].slice(-MAX_STEPS);
    this.#index = this.#states.length - 1;
    return fields;
  }

  // A change that no undo takes back.
  setInEveryState(name, text) {
    this.#states = this.#states.map((fields) => fields.map((field) => (field[0] === name ? [name, text] : field)));
  }

  undo() {
    return this.canUndo ? this.#states[--this.#index] : null;
  }

  redo() {
    return this.canRedo ? this.#states[++this.#index] : null;
  }
}
