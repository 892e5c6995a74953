// The "Build it for me" dialog.

const UNREACHABLE = "Shipyard can't be reached, or has had too many searches from here. Try again in a minute.";

export function setUpBrief(ask) {
  const dialog = document.getElementById("advisor");
  const body = document.getElementById("brief");
  const trouble = document.getElementById("brief-trouble");

  async function load(fields = []) {
    body.ariaBusy = "true";
    const html = await ask("brief", fields);
    body.ariaBusy = null;
    trouble.textContent = html ? "" : UNREACHABLE;
    if (!html) return;
    body.innerHTML = html;
    const outcome = body.querySelector("[data-outcome]");
    outcome?.focus({ preventScroll: true });
    outcome?.scrollIntoView({ block: "nearest" });
  }

  async function open() {
    // The priorities stay, but the ship may have changed, so its proposals don't.
    const kept = [...body.querySelectorAll("select")].slice(1).map(({ name, value }) => [name, value]);
    const budget = body.querySelector("[name$=budget]")?.value;
    const role = body.querySelector("[data-preset]:checked")?.value ?? "";
    body.replaceChildren();
    dialog.showModal();
    await load([["_role", role]]);
    const elements = body.querySelector("form")?.elements;
    if (!elements) return;
    for (const [name, value] of kept) elements[name].value = value;
    elements["_brief-budget"].value ||= budget ?? "";
  }

  document.getElementById("advise").addEventListener("click", open);
  dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
  body.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!body.ariaBusy) load([...new FormData(event.target)]);
  });
  body.addEventListener("change", ({ target }) => {
    if (!target.dataset.preset) return;
    for (const [name, value] of Object.entries(JSON.parse(target.dataset.preset))) {
      if (target.form.elements[name].value !== "lock") target.form.elements[name].value = value;
    }
  });
  return dialog;
}
