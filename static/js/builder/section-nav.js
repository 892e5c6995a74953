// Keeps the chip of the section being read highlighted, and in view.

const READING_LINE = 140;

export function followSections(nav) {
  const links = [...nav.querySelectorAll("a")];
  const sectionOf = (link) => document.querySelector(link.hash);
  // The last sections can't scroll up to the line, so a chosen one holds while it is on screen.
  let chosen = null;

  function highlight() {
    const box = chosen && sectionOf(chosen).getBoundingClientRect();
    if (box && (box.top < 0 || box.top > innerHeight - READING_LINE)) chosen = null;
    const passed = links.findLast((link) => sectionOf(link).getBoundingClientRect().top < READING_LINE);
    const current = chosen ?? passed ?? links[0];
    if (current.ariaCurrent) return;
    for (const link of links) link.ariaCurrent = link === current ? "true" : null;
    nav.scrollLeft = current.offsetLeft - (nav.clientWidth - current.offsetWidth) / 2;
  }

  nav.addEventListener("click", (event) => {
    chosen = event.target.closest("a");
    if (!chosen) return;
    // Not a real jump, so that Back still leaves the builder.
    event.preventDefault();
    const section = sectionOf(chosen);
    section.querySelector(".section-fold")?.setAttribute("open", "");
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
    section.scrollIntoView();
    highlight();
  });
  addEventListener("scroll", highlight, { passive: true });
  highlight();
}
