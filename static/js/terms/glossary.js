// Finds a game's terms in text, and the terms that explain a field.

export class Glossary {
  #patterns;

  constructor(terms) {
    this.terms = terms;
    this.#patterns = terms
      .filter((term) => term.pattern)
      .map((term) => [term, new RegExp(String.raw`\b(?:${term.pattern})(?!\w)`, "i")]);
  }

  // The first use of each term, as { term, start, end }.
  findIn(text) {
    return this.#patterns.flatMap(([term, pattern]) => {
      const match = pattern.exec(text);
      return match ? [{ term, start: match.index, end: match.index + match[0].length }] : [];
    });
  }

  // The term that is most its own comes first.
  forField(name) {
    const anyRow = name.replace(/\.[^.]+\./, ".*.");
    const terms = this.terms.filter(({ fields }) => fields.includes(name) || fields.includes(anyRow));
    return terms.sort((a, b) => a.fields.length - b.fields.length);
  }
}
