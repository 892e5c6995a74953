// The "Build it for me" dialog.

const UNREACHABLE = "Shipyard can't be reached, or has had too many searches from here. Try again in a minute.";
const BUDGET = "_brief-budget";

export function setUpBuildItForMe(requestAdvice) {
  const dialog = document.getElementById("advisor");
  const body = document.getElementById("advisor-body");
  const errorMessage = document.getElementById("advisor-error");
  // What the user has set, by field name. A field left alone follows the ship.
  const chosen = new Map();

  async function load(fields = []) {
    body.ariaBusy = "true";
    const html = await requestAdvice("brief", fields);
    body.ariaBusy = null;
    errorMessage.textContent = html ? "" : UNREACHABLE;
    if (!html) return;
    body.innerHTML = html;
    const outcome = body.querySelector("[data-outcome]");
    outcome?.focus({ preventScroll: true });
    outcome?.scrollIntoView({ block: "nearest" });
  }

  // Reopening keeps the user's choices and drops the proposals, since the ship may have changed.
  async function open() {
    body.replaceChildren();
    dialog.showModal();
    await load();
    const elements = body.querySelector("form")?.elements;
    if (!elements) return;
    for (const [name, value] of chosen) {
      // The ship's own budget comes first.
      if (name === BUDGET) elements[name].value ||= value;
      else elements[name].value = value;
    }
  }

  function applyRole({ form, dataset }) {
    for (const [name, value] of Object.entries(JSON.parse(dataset.preset))) {
      if (form.elements[name].value === "lock") continue;
      form.elements[name].value = value;
      chosen.set(name, value);
    }
  }

  document.getElementById("advise").addEventListener("click", open);
  dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
  body.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!body.ariaBusy) load([...new FormData(event.target)]);
  });
  body.addEventListener("input", ({ target }) => {
    chosen.set(target.name, target.value);
    if (target.dataset.preset) applyRole(target);
  });
  return dialog;
}
