// Turns what the user does into edits. All rule arithmetic is the server's.

import { applyAnnotations } from "./annotations.js";
import { Autosave } from "./autosave.js";
import { setUpBuildItForMe } from "./build-it-for-me.js";
import { ErrorCauses } from "./error-causes.js";
import {
  addRow,
  controlsIn,
  duplicateRow,
  followChoice,
  keepShown,
  moveRow,
  numberRows,
  readFields,
  readServedFields,
  removeRow,
  reveal,
  sameFields,
  writeFields,
} from "./fields.js";
import { Fixes } from "./fixes.js";
import { HalfTypedField } from "./half-typed-field.js";
import { Hints } from "./hints.js";
import { KnownTotals } from "./known-totals.js";
import { LiveDrawing } from "./live-drawing.js";
import { UndoHistory } from "./undo-history.js";
import { OptionTable } from "./option-table.js";
import { Panel, readState } from "./panel.js";
import { followSections } from "./section-nav.js";
import { stepField } from "./steppers.js";
import { writeSummaries } from "./summaries.js";
import { keepUndoAcrossReloads } from "./stored-undo.js";
import { listUnsent, unsent } from "./unsent-list.js";

// A keystroke is sent at once, unless the last one was sent less than this long ago.
const KEYSTROKE_GAP_MS = 90;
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
const knownTotals = new KnownTotals();
const hints = new Hints(form, requestAdvice, knownTotals);
const advisors = [hints, new Fixes(form, requestAdvice)];
const errorCauses = new ErrorCauses();
const halfTyped = new HalfTypedField(form);
const advisorDialog = setUpBuildItForMe(requestAdvice);
const drawing = new LiveDrawing(form, requestAdvice, focusField);
let typing = null;
let oddsTab = null;

// Its script is fetched when the tab is first opened.
async function showOdds() {
  const script = document.getElementById("odds")?.dataset.script;
  if (!script) return;
  const { OddsTab } = await import(script);
  oddsTab ??= new OddsTab(form, requestAdvice);
  oddsTab.refresh();
}

function beginStep() {
  panel.beginStep();
  oddsTab?.beginStep();
}

function showUndoButtons() {
  document.getElementById("undo").disabled = !undoHistory.canUndo;
  document.getElementById("redo").disabled = !undoHistory.canRedo;
}

function afterChange({ typedIn = null, lastStep = null } = {}) {
  panel.showAhead(knownTotals.get(readFields(form)));
  halfTyped.edited(typedIn);
  for (const advisor of advisors) advisor.clear();
  if (!typedIn) hints.followEdit(lastStep);
  drawing.clear();
  oddsTab?.clear();
  writeSummaries(form);
  showUndoButtons();
  document.title = `${controlNamed("name").value.trim() || "Unnamed ship"} · Shipyard`;
  autosave.edited(typedIn ? KEYSTROKE_GAP_MS : 0);
}

// `typedIn` is the text field that a keystroke changed, and `lastStep` the stepper that moved.
function edit({ typedIn = null, lastStep = null } = {}) {
  if (sameFields(readFields(form), undoHistory.current)) return;
  drawing.writePositions();
  const continues = Boolean(typedIn) && typing?.input === typedIn && Date.now() - typing.at < SAME_STEP_MS;
  typing = typedIn && { input: typedIn, at: Date.now() };
  if (!continues) beginStep();
  undoHistory.record(readFields(form), continues);
  afterChange({ typedIn, lastStep });
}

function stepAndEdit(input, step) {
  stepField(input, step);
  edit({ lastStep: { input, step } });
}

function restoreFields(fields) {
  if (!fields) return;
  typing = null;
  beginStep();
  const control = writeFields(form, fields);
  if (control) reveal(control);
  afterChange();
}

function focusField(name) {
  const box = form.querySelector(`[data-name="${CSS.escape(name)}"]`);
  if (!box) return;
  panel.toggleDrawer(false);
  keepShown(box);
  reveal(box, "center");
  (controlsIn(box)[0] ?? box.querySelector("button")).focus({ preventScroll: true });
}

function onceSaved(action) {
  if (!autosave.whenSaved(action)) document.querySelector("#save-error button").focus();
}

const CLICK_ACTIONS = {
  "[data-step]"(button) {
    stepAndEdit(button.parentElement.querySelector("input"), Number(button.dataset.step));
  },
  "[data-add]"(button) {
    const row = addRow(button.closest("[data-list]"));
    controlsIn(row)[0].focus();
    edit();
  },
  "[data-duplicate]"(button) {
    duplicateRow(button.closest("[data-row]")).querySelector("summary").focus();
    edit();
  },
  "[data-move]"(button) {
    moveRow(button.closest("[data-row]"), Number(button.dataset.move));
    button.scrollIntoView({ block: "nearest" });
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
    afterChange();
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
  if (advisorDialog.open || event.target.form?.id === "odds-form") return;
  const key = event.key?.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
    event.preventDefault();
    restoreFields(key === "y" || event.shiftKey ? undoHistory.redo() : undoHistory.undo());
  } else if (event.target.dataset.stepper && (key === "arrowup" || key === "arrowdown")) {
    event.preventDefault();
    stepAndEdit(event.target, key === "arrowup" ? 1 : -1);
  }
});

// Typing over a selection starts a new step, however soon it follows the last.
form.addEventListener("beforeinput", ({ target }) => {
  if (target.selectionStart !== target.selectionEnd) typing = null;
});
form.addEventListener("input", ({ target }) => {
  if (target.options) followChoice(target, new Map(undoHistory.current).get(target.name));
  edit({ typedIn: target.type === "text" ? target : null });
});
form.addEventListener("change", () => edit());
form.addEventListener("submit", (event) => event.preventDefault());
// A tap on − or + leaves the focus, and a phone's keyboard, as they were.
form.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-step]")) event.preventDefault();
});
form.addEventListener("focusin", ({ target }) => {
  keepShown(target);
  if (target.dataset.stepper) target.select();
});

// `fields` are those that the sheet was worked out for.
function showSheet(fields) {
  const state = readState();
  if (!state.stale) {
    errorCauses.update(fields, state.errors);
    if (!knownTotals.confirm(fields, state.summary)) hints.clear();
  }
  applyAnnotations(form, { ...state, fields: errorCauses.marked(state.fields) });
  document.getElementById("kind").textContent = state.kind;
  for (const advisor of advisors) advisor.refresh();
  return state;
}
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "sheet") return;
  panel.show(showSheet(readFields(form)));
  showOdds();
});
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status) drawing.refresh();
});

new OptionTable(form, requestAdvice);
htmx.process(form);
form.classList.add("ready");
form.querySelectorAll("[data-list]").forEach(numberRows);
writeSummaries(form);
followSections(form.querySelector(".section-nav"));
showSheet(readServedFields(form));
const resumed = autosave.resume();
if (resumed) restoreFields(undoHistory.record(resumed));
else edit();
keepUndoAcrossReloads(form, undoHistory, autosave);
showUndoButtons();
listUnsent(unsent.of(form.dataset.ship).filter(({ tab }) => tab !== autosave.tab));
