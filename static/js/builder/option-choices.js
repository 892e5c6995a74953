// What a select or an "Add…" button offers. A choice's `changes` holds the text that it would put in each field.

import { choiceChanges, controlsIn, readFields, textOf, writeFields } from "./fields.js";
import { steppedText } from "./steppers.js";

const labelOf = (control) => (control.labels[0].querySelector("span:not(.price)") ?? control.labels[0]).textContent;

function optionsOf(select) {
  // A row's blank "Choose a type" is no option once it has one.
  const isPrompt = (option) => !option.value && !option.selected && select.name.endsWith(".type");
  const options = [...select.options].filter((option) => !isPrompt(option));
  return options.map((option) => ({
    label: option.text,
    isCurrent: option.selected,
    changes: option.selected ? { [select.name]: option.value } : choiceChanges(select, option.value, select.value),
  }));
}

function partsOf(button) {
  const controls = controlsIn(button.closest(".group"));
  const parts = controls.filter((control) => control.type === "checkbox" || control.dataset.stepper);
  return parts.map((control) => {
    const text = control.type === "checkbox" ? "on" : steppedText(control, 1);
    return { label: labelOf(control), isCurrent: text === textOf(control), changes: { [control.name]: text } };
  });
}

export const choicesOf = (opener) => (opener.options ? optionsOf(opener) : partsOf(opener));

export function titleOf(opener) {
  if (!opener.options) return opener.textContent.trim().replace(/…$/, "");
  const row = opener.closest("[data-row]")?.ariaLabel;
  const label = opener.labels[0].textContent.trim();
  return row ? `${row}: ${label}` : label;
}

// As one edit, so that one undo takes it all back. Returns the control that was chosen.
export function applyChanges(form, changes) {
  const chosen = form.elements[Object.keys(changes)[0]];
  writeFields(form, [...new Map([...readFields(form), ...Object.entries(changes)])]);
  chosen.dispatchEvent(new Event("input", { bubbles: true }));
  return chosen;
}

// A fit holds the whole ship, since it may change any setting, or the number of rows.
export function applyFit(form, fields) {
  writeFields(form, fields);
  form.dispatchEvent(new Event("change"));
}
