// Turns what the user does into edits. All rule arithmetic is the server's.

import { applyAnnotations } from "./annotations.js";
import { Autosave } from "./autosave.js";
import { setUpBuildItForMe } from "./build-it-for-me.js";
import {
  addRow,
  controlsIn,
  followChoice,
  numberRows,
  readFields,
  readServedFields,
  removeRow,
  reveal,
  sameFields,
  writeFields,
} from "./fields.js";
import { Fixes } from "./fixes.js";
import { Hints } from "./hints.js";
import { LiveDrawing } from "./live-drawing.js";
import { UndoHistory } from "./undo-history.js";
import { Panel, readState } from "./panel.js";
import { followSections } from "./section-nav.js";
import { stepField } from "./steppers.js";
import { keepUndoAcrossReloads } from "./stored-undo.js";
import { listUnsent, unsent } from "./unsent-list.js";

const TYPING_PAUSE_MS = 90;
const SAME_STEP_MS = 1000;
const MAX_NAME_LENGTH = 190;

const form = document.getElementById("ship");
const controlNamed = (name) => document.getElementById(`f-${name}`);
const undoHistory = new UndoHistory(readServedFields(form));
const panel = new Panel(form.dataset.unit, (view) => {
  autosave.view = view;
  autosave.send();
});
const autosave = new Autosave(form, unsent, (status) => panel.showStatus(status));
const requestAdvice = (topic, extraFields) => autosave.requestAdvice(topic, extraFields);
const advisors = [new Hints(form, requestAdvice), new Fixes(form, requestAdvice)];
const advisorDialog = setUpBuildItForMe(requestAdvice);
const drawing = new LiveDrawing(form, requestAdvice, focusField);
let typing = null;

function showUndoButtons() {
  document.getElementById("undo").disabled = !undoHistory.canUndo;
  document.getElementById("redo").disabled = !undoHistory.canRedo;
}

function afterChange(delay) {
  for (const advisor of advisors) advisor.clear();
  drawing.clear();
  showUndoButtons();
  document.title = `${controlNamed("name").value.trim() || "Unnamed ship"} · Shipyard`;
  autosave.edited(delay);
}

// `typedIn` is the text field that a keystroke changed.
function edit(typedIn = null) {
  if (sameFields(readFields(form), undoHistory.current)) return;
  drawing.writePositions();
  const continues = Boolean(typedIn) && typing?.input === typedIn && Date.now() - typing.at < SAME_STEP_MS;
  typing = typedIn && { input: typedIn, at: Date.now() };
  if (!continues) panel.beginStep();
  undoHistory.record(readFields(form), continues);
  afterChange(typedIn ? TYPING_PAUSE_MS : 0);
}

function restoreFields(fields) {
  if (!fields) return;
  typing = null;
  panel.beginStep();
  const control = writeFields(form, fields);
  if (control) reveal(control);
  afterChange(0);
}

function focusField(name) {
  const box = form.querySelector(`[data-name="${CSS.escape(name)}"]`);
  if (!box) return;
  panel.toggleDrawer(false);
  reveal(box, "center");
  (controlsIn(box)[0] ?? box.querySelector("button")).focus({ preventScroll: true });
}

function onceSaved(action) {
  if (!autosave.whenSaved(action)) document.querySelector("#save-error button").focus();
}

const CLICK_ACTIONS = {
  "[data-step]"(button) {
    stepField(button.parentElement.querySelector("input"), Number(button.dataset.step));
    edit();
  },
  "[data-add]"(button) {
    const row = addRow(button.closest("[data-list]"));
    controlsIn(row)[0].focus();
    edit();
  },
  "[data-remove]"(button) {
    const add = button.closest("[data-list]").querySelector("[data-add]");
    removeRow(button.closest("[data-row]"));
    add.focus({ preventScroll: true });
    edit();
  },
  "[data-set]"(button) {
    controlNamed(button.dataset.set).value = button.dataset.to;
    edit();
  },
  "button[data-fields]"(button) {
    const fields = JSON.parse(button.dataset.fields);
    if (advisorDialog.open) advisorDialog.close();
    else document.getElementById("verdict").focus({ preventScroll: true });
    writeFields(form, fields);
    edit();
  },
  "[data-go]": (link) => focusField(link.dataset.go),
  "#undo": () => restoreFields(undoHistory.undo()),
  "#redo": () => restoreFields(undoHistory.redo()),
  "[data-retry]": () => autosave.send(),
  "[data-discard]": () => autosave.discard(),
  "[data-keep-both]"() {
    const name = controlNamed("name");
    const shortName = [...name.value.trim()].slice(0, MAX_NAME_LENGTH).join("");
    name.value = `${shortName || "Unnamed ship"} (copy)`;
    document.getElementById("offer").replaceChildren();
    autosave.continueAsCopy();
    undoHistory.setInEveryState("name", name.value);
    afterChange(0);
  },
  "[data-ship-page]": ({ dataset }) => onceSaved(() => location.assign(autosave.address + dataset.shipPage)),
  "[data-ship-action]"({ dataset }) {
    const actionForm = document.getElementById("ship-action");
    actionForm.elements.edition.value = dataset.edition ?? "";
    onceSaved(() => {
      actionForm.action = autosave.address + dataset.shipAction;
      actionForm.submit();
    });
  },
};

document.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(CLICK_ACTIONS)) {
    const element = event.target.closest(selector);
    if (element) {
      event.preventDefault();
      return act(element);
    }
  }
});

document.addEventListener("keydown", (event) => {
  if (advisorDialog.open) return;
  const key = event.key?.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
    event.preventDefault();
    restoreFields(key === "y" || event.shiftKey ? undoHistory.redo() : undoHistory.undo());
  } else if (event.target.dataset.stepper && (key === "arrowup" || key === "arrowdown")) {
    event.preventDefault();
    stepField(event.target, key === "arrowup" ? 1 : -1);
    edit();
  }
});

// Typing over a selection starts a new step, however soon it follows the last.
form.addEventListener("beforeinput", ({ target }) => {
  if (target.selectionStart !== target.selectionEnd) typing = null;
});
form.addEventListener("input", ({ target }) => {
  if (target.options) followChoice(target, new Map(undoHistory.current).get(target.name));
  edit(target.type === "text" ? target : null);
});
form.addEventListener("change", () => edit());
form.addEventListener("submit", (event) => event.preventDefault());
// A tap on − or + leaves the focus, and a phone's keyboard, as they were.
form.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-step]")) event.preventDefault();
});
form.addEventListener("focusin", ({ target }) => {
  if (target.dataset.stepper) target.select();
});

function showSheet() {
  const state = readState();
  applyAnnotations(form, state);
  document.getElementById("kind").textContent = state.kind;
  for (const advisor of advisors) advisor.refresh();
  return state;
}
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  panel.show(showSheet());
  if (detail.xhr.status) drawing.refresh();
});

htmx.process(form);
form.classList.add("ready");
form.querySelectorAll("[data-list]").forEach(numberRows);
followSections(form.querySelector(".section-nav"));
showSheet();
const resumed = autosave.resume();
if (resumed) restoreFields(undoHistory.record(resumed));
else edit();
keepUndoAcrossReloads(form, undoHistory, autosave);
showUndoButtons();
listUnsent(unsent.of(form.dataset.ship).filter(({ tab }) => tab !== autosave.tab));
