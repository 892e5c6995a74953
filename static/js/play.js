// A play sheet's action dialog, the toast that says what just happened, and the lost-connection warning.

const TOAST_MS = 5000;
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;
const dialog = document.getElementById("action-dialog");
const toast = document.getElementById("toast");
const connectionWarning = document.getElementById("connection-warning");
let toastTimer;
let lastTap;

// Drawings are most of an encounter's elements, and an action changes few of them.
Idiomorph.defaults.callbacks.beforeNodeMorphed = (oldNode, newNode) =>
  !(oldNode instanceof SVGSVGElement && oldNode.isEqualNode(newNode));

function showError(text) {
  const message = document.createElement("p");
  message.className = "card-box refused";
  message.textContent = text;
  toast.replaceChildren(message);
  hideToastSoon();
}

function hideToastSoon() {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
}

// So that the toast never lands under a thumb that is about to tap again.
function moveToastAbove(button) {
  toast.style.bottom = "";
  if (!button?.closest("#live")) return;
  const tapped = button.getBoundingClientRect();
  if (toast.getBoundingClientRect().top < tapped.bottom) {
    toast.style.bottom = `${innerHeight - tapped.top + 8}px`;
  }
}

function openDialog() {
  toast.replaceChildren();
  if (!dialog.open) dialog.showModal();
  // Focus a field only if it needs typing in, since that opens a phone's keyboard.
  const invalid = dialog.querySelector("[aria-invalid]");
  const blank = [...dialog.querySelectorAll("input[required]")].find((input) => !input.value);
  (invalid ?? blank ?? dialog.querySelector(".btn-primary")).focus();
}

function showToast(button) {
  dialog.close();
  clearTimeout(toastTimer);
  moveToastAbove(button);
  // The result of a long action is in its last lines.
  toast.querySelector(".toast-text")?.scrollTo(0, 1e6);
  if (toast.querySelector("[data-brief]")) hideToastSoon();
}

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target === dialog) openDialog();
  else if (target === toast) showToast(detail.requestConfig.elt);
});

// A tap may open or close the dialog, so the second half of a double tap can land on another button, such as Undo.
function dropStrayTap(event) {
  const button = event.target.closest("button, a");
  const isFromKeyboard = !event.detail;
  if (!button || isFromKeyboard) return;
  const isSecond =
    lastTap &&
    event.timeStamp - lastTap.time < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP_PX;
  if (isSecond && button !== lastTap.button) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = { button, time: event.timeStamp, x: event.clientX, y: event.clientY };
  }
}

document.addEventListener("click", dropStrayTap, { capture: true });

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-dismiss]")) return;
  if (toast.contains(target)) toast.replaceChildren();
  else dialog.close();
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "live" && document.hidden) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const isGone = [403, 404].includes(detail.xhr.status);
  if (detail.requestConfig.elt.id === "live") {
    connectionWarning.hidden = Boolean(detail.successful);
    connectionWarning.textContent = isGone
      ? "This is no longer in view."
      : "Can't reach the server. These figures may be old.";
  } else if (!detail.successful) {
    dialog.close();
    showError(isGone ? "That was refused. Reload the page." : "No answer came. Check the log before you tap again.");
  }
});
