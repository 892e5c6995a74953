// A fleet's counts save as they are typed. Each one is marked until it is stored.

const TYPING_MS = 200;
const RETRY_MS = 3000;

const lines = document.getElementById("lines");
// Forms whose count differs from the stored one, forms in mid-deletion, and forms whose last request failed.
const unsaved = new Set();
const deleting = new Set();
const failed = new Set();
const timers = new Map();

const errorOf = (form) => form.closest("li").querySelector(".fault");
const anyOnPage = (forms) => [...forms].some((form) => form.isConnected);

function saveAfter(form, delay) {
  clearTimeout(timers.get(form));
  deleting.delete(form);
  timers.set(
    form,
    setTimeout(() => htmx.trigger(form, "save"), delay),
  );
}

lines.addEventListener("input", ({ target: { form }, inputType }) => {
  unsaved.add(form);
  if (!inputType?.startsWith("delete")) return saveAfter(form, TYPING_MS);
  // Backspacing 12 to blank passes through 1, which nobody meant to store.
  deleting.add(form);
  errorOf(form).textContent = "Not saved yet. Type a number, or press Enter.";
});

lines.addEventListener("focusout", ({ target: { form } }) => deleting.has(form) && saveAfter(form, 0));
lines.addEventListener("submit", ({ target }) => deleting.delete(target), { capture: true });
lines.addEventListener("htmx:beforeRequest", (event) => deleting.has(event.target) && event.preventDefault());

// Every response redraws all the lines, so that they add up to its total. What is being typed stays.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target !== lines) return;
  detail.shouldSwap = false;
  const isKept = (node) =>
    node.matches?.(".fault") || (node.name === "quantity" && (unsaved.has(node.form) || node.matches(":focus")));
  Idiomorph.morph(lines, detail.fragment.innerHTML, {
    morphStyle: "innerHTML",
    callbacks: { beforeNodeMorphed: (node) => !isKept(node) },
  });
  htmx.process(lines);
});

function handleCountResponse(form, { successful, xhr, requestConfig }) {
  if (successful) {
    const isLatest = requestConfig.formData.get("quantity") === form.elements.quantity.value;
    if (isLatest && !errorOf(form).textContent) unsaved.delete(form);
    return;
  }
  const isOutage = xhr.status === 0 || xhr.status === 429 || xhr.status >= 500;
  errorOf(form).textContent = isOutage ? "Not saved. Trying again…" : "Not saved. Reload the page.";
  if (isOutage && !deleting.has(form)) saveAfter(form, RETRY_MS);
}

// htmx says nothing when a request fails, and the total would look saved.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { elt: form, verb } = detail.requestConfig;
  if (detail.successful) failed.delete(form);
  else if (verb === "post") failed.add(form);
  if (lines.contains(form)) handleCountResponse(form, detail);
  document.getElementById("unsaved").hidden = !anyOnPage(failed);
});

addEventListener("beforeunload", (event) => anyOnPage(failed) && anyOnPage(unsaved) && event.preventDefault());
