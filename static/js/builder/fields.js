// The form as a list of [name, text] pairs, and its rows. Undo, autosave and recovery all go through these.

const NEW_ROW = "__row__";

export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export const controlsIn = (element) => [...element.querySelectorAll("input[name], select[name]")];

export function textOf(control) {
  if (control.type !== "checkbox") return control.value;
  return control.checked ? "on" : "";
}

function writeText(control, text) {
  if (control.type === "checkbox") control.checked = Boolean(text);
  else control.value = text;
}

export const readFields = (form) => controlsIn(form).map((control) => [control.name, textOf(control)]);

// As the server sent them, whatever was typed before this script ran.
export function readServedFields(form) {
  return controlsIn(form).map((control) => {
    if (control.type === "checkbox") return [control.name, control.defaultChecked ? "on" : ""];
    if (!control.options) return [control.name, control.defaultValue];
    const options = [...control.options];
    return [control.name, (options.find((option) => option.defaultSelected) ?? options[0]).value];
  });
}

export const sameFields = (first, second) => JSON.stringify(first) === JSON.stringify(second);

// Returns the first control that changed, if any did.
export function writeFields(form, fields) {
  const before = new Map(readFields(form));
  const wanted = new Map(fields);
  for (const list of form.querySelectorAll("[data-list]")) matchRows(list, wanted);
  const changed = controlsIn(form).filter(({ name }) => wanted.has(name) && wanted.get(name) !== before.get(name));
  for (const control of changed) writeText(control, wanted.get(control.name));
  for (const field of form.querySelectorAll(".field.kept:not(:focus-within)")) field.classList.remove("kept");
  return changed[0];
}

// An option may bring starting values for its row. A field takes them unless the user has changed it.
export function choiceChanges(select, chosen, earlierValue) {
  const startsOf = (value) =>
    new URLSearchParams([...select.options].find((one) => one.value === value)?.dataset.starts);
  const changes = { [select.name]: chosen };
  for (const [path, text] of startsOf(chosen)) {
    const { name, value } = select.form.elements[select.name.replace(/[^.]+$/, path)];
    if (!value || value === startsOf(earlierValue).get(path)) changes[name] = text;
  }
  return changes;
}

export function followChoice(select, earlierValue) {
  for (const [name, text] of Object.entries(choiceChanges(select, select.value, earlierValue))) {
    select.form.elements[name].value = text;
  }
}

const rowsOf = (list) => [...list.querySelector(".rows").children];

function matchRows(list, wanted) {
  const prefix = `${list.dataset.list}.`;
  const names = [...wanted.keys()].filter((name) => name.startsWith(prefix));
  const ids = new Set(names.map((name) => name.split(".")[1]));
  for (const row of rowsOf(list)) if (!ids.has(row.dataset.row)) row.remove();
  const container = list.querySelector(".rows");
  [...ids].forEach((id, index) => {
    const next = container.children[index];
    if (next?.dataset.row !== id) {
      const existing = rowsOf(list).find((row) => row.dataset.row === id);
      container.insertBefore(existing ?? makeRow(list, id), next ?? null);
    }
  });
  numberRows(list);
}

function makeRow(list, id) {
  const template = list.querySelector("template").cloneNode();
  template.innerHTML = list.querySelector("template").innerHTML.replaceAll(NEW_ROW, id.replace(/[^\w-]/g, ""));
  return template.content.firstElementChild;
}

export function addRow(list) {
  const row = list.querySelector(".rows").appendChild(makeRow(list, randomId()));
  unfold(controlsIn(row)[0]);
  numberRows(list);
  return row;
}

export function duplicateRow(original) {
  const list = original.closest("[data-list]");
  const copy = addRow(list);
  const texts = controlsIn(original).map(textOf);
  controlsIn(copy).forEach((control, index) => writeText(control, texts[index]));
  original.after(copy);
  numberRows(list);
  return copy;
}

// Its neighbour is the one that moves in the page, so the row keeps the focus.
export function moveRow(row, step) {
  if (step < 0 && row.previousElementSibling) row.after(row.previousElementSibling);
  if (step > 0 && row.nextElementSibling) row.before(row.nextElementSibling);
  numberRows(row.closest("[data-list]"));
}

export function removeRow(row) {
  const list = row.closest("[data-list]");
  row.remove();
  numberRows(list);
}

export function numberRows(list) {
  const { noun, max } = list.dataset;
  const rows = rowsOf(list);
  const isFull = rows.length >= Number(max);
  rows.forEach((row, index) => {
    const title = `${noun[0].toUpperCase()}${noun.slice(1)} ${index + 1}`;
    row.querySelector(".row-title").textContent = title;
    row.ariaLabel = title;
    // Not `disabled`, which would drop the focus when a row reaches either end.
    for (const button of row.querySelectorAll("[data-move]")) {
      button.ariaDisabled = String(!rows[index + Number(button.dataset.move)]);
    }
    for (const button of row.querySelectorAll("[data-duplicate]")) button.disabled = isFull;
  });
  const add = list.querySelector("[data-add]");
  add.disabled = isFull;
  add.textContent = add.disabled ? `At most ${max} rows` : `Add ${noun}`;
}

// A part that isn't fitted is hidden. One that the user is working on stays, so that the form doesn't jump.
export const keepShown = (element) => element.closest(".part-list .field")?.classList.add("kept");

export function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// Opens whatever hides the element, and scrolls to it.
export function reveal(element, block = "nearest") {
  unfold(element);
  const partList = element.closest(".part-list");
  const target = partList && !element.offsetParent ? partList.querySelector(".list-foot") : element;
  target.scrollIntoView({ block });
}
