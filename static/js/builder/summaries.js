// The line that stands for a folded row or section, such as "Proton torpedoes · 9D · 8 loaded".

const FIELD = /\{([^{}]+)\}/g;

// "" for a field that says nothing: it is blank, or holds what a blank stands for.
function shownText(control) {
  if (!control?.value.trim()) return "";
  // An option's text goes on to give its price.
  if (control.options) return control.selectedOptions[0].text.split(" · ")[0];
  return control.value === control.placeholder ? "" : control.value.trim();
}

// A phrase is left out when its first field says nothing.
function fillIn(phrase, controlAt) {
  const [[, firstPath]] = phrase.matchAll(FIELD);
  if (!shownText(controlAt(firstPath))) return "";
  return phrase.replace(FIELD, (_, path) => shownText(controlAt(path)) || (controlAt(path)?.placeholder ?? ""));
}

// An imported weapon's name is often its type's.
function withoutRepeats(phrases) {
  const lowerCase = phrases.map((phrase) => phrase.toLowerCase());
  return phrases.filter((_, index) => lowerCase.indexOf(lowerCase[index]) === index);
}

export function writeSummaries(form) {
  for (const line of form.querySelectorAll("[data-summary]")) {
    const row = line.closest("[data-row]");
    const prefix = row ? `${row.dataset.name}.` : "";
    const controlAt = (path) => document.getElementById(`f-${prefix}${path}`);
    const phrases = JSON.parse(line.dataset.summary).map((phrase) => fillIn(phrase, controlAt));
    const text = withoutRepeats(phrases).filter(Boolean).join(" · ") || line.dataset.empty;
    if (line.textContent !== text) line.textContent = text;
  }
}
