// Remembers which field's edit caused or worsened each error, since the limit may be shown far from that field.

const rowOrField = (name) => name.split(".").slice(0, 2).join(".");

// The field that an edit changed, or a row's first. None if the edit changed several, as a proposed ship does.
function editedField(before, after) {
  const earlier = new Map(before);
  const changed = after.filter(([name, text]) => earlier.get(name) !== text && !name.startsWith("appearance."));
  const names = changed.map(([name]) => name);
  return new Set(names.map(rowOrField)).size === 1 ? names[0] : null;
}

export class ErrorCauses {
  #fields = null;
  #errors = {};
  // By the error's key: the field's name, and the error's severity before that field was edited.
  #causes = new Map();

  // `errors` has each error's message and severity by its key.
  update(fields, errors) {
    const name = this.#fields && editedField(this.#fields, fields);
    for (const [key, { severityBefore }] of this.#causes) {
      if ((errors[key]?.severity ?? 0) <= severityBefore) this.#causes.delete(key);
    }
    for (const [key, { severity }] of Object.entries(errors)) {
      const severityBefore = this.#errors[key]?.severity ?? 0;
      const isNewCause = name && severity > severityBefore && this.#causes.get(key)?.name !== name;
      if (isNewCause) this.#causes.set(key, { name, severityBefore });
    }
    this.#fields = fields;
    this.#errors = errors;
  }

  // The fields' annotations, with each cause marked unless it has an error of its own.
  marked(annotations) {
    const marked = { ...annotations };
    for (const [key, { name }] of this.#causes) {
      if (marked[name]?.level === "error") continue;
      marked[name] = { ...marked[name], level: "error", hint: this.#errors[key].message };
    }
    return marked;
  }
}
