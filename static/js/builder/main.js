// Turns what the user does into edits. All rule arithmetic is the server's.

import { Autosave } from "./autosave.js";
import { setUpBrief } from "./brief.js";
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
import { History } from "./history.js";
import { applyMarks } from "./marks.js";
import { Panel, readState } from "./panel.js";
import { followSections } from "./section-nav.js";
import { stepField } from "./steppers.js";
import { listUnsent, unsent } from "./unsent-list.js";

const TYPING_PAUSE_MS = 90;
const SAME_STEP_MS = 1000;
const MAX_NAME_LENGTH = 190;

const form = document.getElementById("ship");
const controlNamed = (name) => document.getElementById(`f-${name}`);
const steps = new History(readServedFields(form));
const panel = new Panel(form.dataset.unit, (view) => {
  autosave.view = view;
  autosave.send();
});
const autosave = new Autosave(form, unsent, (status) => panel.showStatus(status));
const ask = (topic, more) => autosave.ask(topic, more);
const advice = [new Hints(form, ask), new Fixes(form, ask)];
const brief = setUpBrief(ask);
let typing = null;

function changed(delay) {
  for (const each of advice) each.forget();
  document.getElementById("undo").disabled = !steps.canUndo;
  document.getElementById("redo").disabled = !steps.canRedo;
  document.title = `${controlNamed("name").value.trim() || "Unnamed ship"} · Shipyard`;
  autosave.edited(delay);
}

// `typedIn` is the text field that a keystroke changed.
function edit(typedIn = null) {
  const fields = readFields(form);
  if (sameFields(fields, steps.current)) return;
  const continues = Boolean(typedIn) && typing?.input === typedIn && Date.now() - typing.at < SAME_STEP_MS;
  typing = typedIn && { input: typedIn, at: Date.now() };
  if (!continues) panel.beginStep();
  steps.record(fields, continues);
  changed(typedIn ? TYPING_PAUSE_MS : 0);
}

function travel(fields) {
  if (!fields) return;
  typing = null;
  panel.beginStep();
  const control = writeFields(form, fields);
  if (control) reveal(control);
  changed(0);
}

function goTo(name) {
  const box = form.querySelector(`[data-name="${CSS.escape(name)}"]`);
  if (!box) return;
  panel.toggleDrawer(false);
  reveal(box, "center");
  (controlsIn(box)[0] ?? box.querySelector("button")).focus({ preventScroll: true });
}

function onceSaved(action) {
  if (!autosave.whenSaved(action)) document.querySelector("#trouble button").focus();
}

const ACTIONS = {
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
  "[data-fields]"(button) {
    const fields = JSON.parse(button.dataset.fields);
    if (brief.open) brief.close();
    else document.getElementById("verdict").focus({ preventScroll: true });
    writeFields(form, fields);
    edit();
  },
  "[data-go]": (link) => goTo(link.dataset.go),
  "#undo": () => travel(steps.undo()),
  "#redo": () => travel(steps.redo()),
  "[data-retry]": () => autosave.send(),
  "[data-discard]": () => autosave.discard(),
  "[data-keep-both]"() {
    const name = controlNamed("name");
    name.value = `${[...name.value.trim()].slice(0, MAX_NAME_LENGTH).join("") || "Unnamed ship"} (copy)`;
    document.getElementById("offer").replaceChildren();
    autosave.fork();
    steps.setThroughout("name", name.value);
    changed(0);
  },
  "[data-ship-page]": ({ dataset }) => onceSaved(() => location.assign(autosave.address + dataset.shipPage)),
  "[data-ship-action]"({ dataset }) {
    const action = document.getElementById("ship-action");
    action.elements.edition.value = dataset.edition ?? "";
    onceSaved(() => Object.assign(action, { action: autosave.address + dataset.shipAction }).submit());
  },
};

document.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(ACTIONS)) {
    const element = event.target.closest(selector);
    if (element) {
      event.preventDefault();
      return act(element);
    }
  }
});

document.addEventListener("keydown", (event) => {
  if (brief.open) return;
  const key = event.key?.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
    event.preventDefault();
    travel(key === "y" || event.shiftKey ? steps.redo() : steps.undo());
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
  if (target.options) followChoice(target, new Map(steps.current).get(target.name));
  edit(target.type === "text" ? target : null);
});
form.addEventListener("change", () => edit());
form.addEventListener("submit", (event) => event.preventDefault());
// A tap on − or + leaves the focus, and a phone's keyboard, as they were.
form.addEventListener("mousedown", (event) => event.target.closest("[data-step]") && event.preventDefault());
form.addEventListener("focusin", ({ target }) => target.dataset.stepper && target.select());

function showSheet() {
  const state = readState();
  applyMarks(form, state);
  document.getElementById("kind").textContent = state.kind;
  for (const each of advice) each.refresh();
  return state;
}
form.addEventListener("htmx:afterRequest", () => panel.show(showSheet()));

htmx.process(form);
form.classList.add("ready");
form.querySelectorAll("[data-list]").forEach(numberRows);
followSections(form.querySelector(".section-nav"));
showSheet();
const resumed = autosave.resume();
if (resumed) travel(steps.record(resumed));
else edit();
listUnsent(unsent.of(form.dataset.ship).filter(({ tab }) => tab !== autosave.tab));
