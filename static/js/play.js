// A play sheet's dialog, its word on what just happened, and its warning when the server is out of reach.

const BRIEF_MS = 5000;
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;
const [asking, said, trouble] = ["asking", "said", "trouble"].map((id) => document.getElementById(id));
let fading;
let lastTap;

function say(text) {
  said.replaceChildren(
    Object.assign(document.createElement("p"), { className: "card-box refused", textContent: text }),
  );
  fadeSoon();
}

function fadeSoon() {
  clearTimeout(fading);
  fading = setTimeout(() => said.replaceChildren(), BRIEF_MS);
}

// So that it never lands under a thumb that is about to tap again.
function keepClearOf(button) {
  said.style.bottom = "";
  const tapped = button?.closest("#live") && button.getBoundingClientRect();
  if (tapped && said.getBoundingClientRect().top < tapped.bottom)
    said.style.bottom = `${innerHeight - tapped.top + 8}px`;
}

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target === asking) {
    said.replaceChildren();
    if (!asking.open) asking.showModal();
    // A blank that must be filled gets the keyboard. Otherwise one more tap does it.
    const blank = [...asking.querySelectorAll("input[required]")].find((input) => !input.value);
    (asking.querySelector("[aria-invalid]") ?? blank ?? asking.querySelector(".btn-primary")).focus();
  } else if (target === said) {
    asking.close();
    clearTimeout(fading);
    keepClearOf(detail.requestConfig.elt);
    // The result of a long action is its last lines.
    said.querySelector(".words")?.scrollTo(0, 1e6);
    if (said.querySelector("[data-brief]")) fadeSoon();
  }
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
  if (target.matches("[data-dismiss]") && said.contains(target)) said.replaceChildren();
  else if (target.matches("[data-dismiss]")) asking.close();
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "live" && document.hidden) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const isGone = [403, 404].includes(detail.xhr.status);
  if (detail.requestConfig.elt.id === "live") {
    trouble.hidden = Boolean(detail.successful);
    trouble.textContent = isGone ? "This is no longer in view." : "Can't reach the server. These figures may be old.";
  } else if (!detail.successful) {
    asking.close();
    say(isGone ? "That was refused. Reload the page." : "No answer came. Check the log before you tap again.");
  }
});
