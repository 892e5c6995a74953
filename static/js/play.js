// A play sheet's dialog, its word on what just happened, and its warning when the server is out of reach.

const BRIEF_MS = 5000;
const [asking, said, trouble] = ["asking", "said", "trouble"].map((id) => document.getElementById(id));
let fading;

function say(text) {
  said.replaceChildren(Object.assign(document.createElement("p"), { className: "card-box refused", textContent: text }));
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
  if (tapped && said.getBoundingClientRect().top < tapped.bottom) said.style.bottom = `${innerHeight - tapped.top + 8}px`;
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
