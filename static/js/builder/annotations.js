// Puts the server's hints, problems and prices on the form. The inputs themselves are never replaced.

import { controlsIn, textOf, unfold } from "./fields.js";

// What each element shows now, so that it is redrawn only when that changes.
const shown = new WeakMap();

export function applyAnnotations(form, { fields, folds, amounts }) {
  for (const box of form.querySelectorAll("[data-name]")) annotate(box, fields[box.dataset.name] ?? {});
  for (const control of controlsIn(form)) {
    control.ariaInvalid = control.closest('[data-level="error"]') ? "true" : null;
  }
  for (const amount of form.querySelectorAll("[data-amount]")) {
    amount.textContent = amounts[amount.dataset.amount] ?? "";
  }
  for (const [name, reason] of Object.entries(folds)) setFold(form.querySelector(`[data-fold="${name}"]`), reason);
  for (const link of form.querySelectorAll(".section-nav a")) {
    link.querySelector(".flag").hidden = !form.querySelector(`${link.hash} [data-level="error"]`);
  }
}

const holdsValue = (element) => controlsIn(element).some((control) => !["", "0"].includes(textOf(control).trim()));

function annotate(box, annotation) {
  box.classList.toggle("idle", Boolean(annotation.idle) && !holdsValue(box));
  const hint = box.querySelector(":scope > .hint, :scope > .list-foot > .hint");
  // A hidden part's mark would give its card a footnote to nothing.
  const isUnfitted = box.matches(".part-list .field") && !holdsValue(box);
  const signature = JSON.stringify([annotation, isUnfitted]);
  if (!hint || shown.get(box) === signature) return;
  shown.set(box, signature);

  if (annotation.level) box.dataset.level = annotation.level;
  else delete box.dataset.level;
  if (annotation.level === "error") unfold(box);
  if (annotation.start !== undefined) controlsIn(box)[0].dataset.start = annotation.start;
  if (annotation.placeholder !== undefined) controlsIn(box)[0].placeholder = annotation.placeholder;

  const origin = isUnfitted ? "" : (annotation.origin ?? hint.dataset.origin);
  hint.replaceChildren(
    annotation.echo ? span("echo", `${annotation.echo} `) : "",
    annotation.hint ?? hint.dataset.hint,
    ...(origin ? [" ", span(`origin ${origin}-origin`, origin)] : []),
    ...(annotation.workings ?? []).map((working) => span("stat-working", working)),
    annotation.note ? span("part-note", annotation.note) : "",
  );
}

function span(className, textContent) {
  return Object.assign(document.createElement("span"), { className, textContent });
}

// Only when the reason changes, so that what the user opened or closed stays so.
function setFold(details, reason) {
  if (!details || shown.get(details) === reason) return;
  shown.set(details, reason);
  details.querySelector(".fold-reason").textContent = reason;
  details.open = !reason || holdsValue(details) || details.contains(document.activeElement);
}
