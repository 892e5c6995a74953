// Underlines terms with the CSS Custom Highlight API. It adds no elements, so it can't disturb a morph or a copy.

// Each of these underlines a term only once.
const PASSAGES = ".hint, .stat-block, .line > p, .report, .picture, .budget-line, .option-guide, dialog thead";
// A tap on these already does something.
const CONTROLS = "a, button, label, summary, svg, .origin";
// In pixels, since a finger is wider than a line of small text.
const TAP_MARGIN = 6;

let underlines = [];

export function underlineTerms(glossary) {
  if (!CSS.highlights) return;
  underlines = [...document.querySelectorAll(PASSAGES)].flatMap((passage) => firstUses(glossary, passage));
  CSS.highlights.set("term", new Highlight(...underlines.map(({ range }) => range)));
}

function firstUses(glossary, passage) {
  const ranges = new Map();
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.data.trim() || node.parentElement.closest(CONTROLS)) continue;
    for (const { term, start, end } of glossary.findIn(node.data)) {
      if (ranges.has(term)) continue;
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      ranges.set(term, range);
    }
  }
  return [...ranges].map(([term, range]) => ({ term, range }));
}

// The { term, range } under the pointer, if there is one.
export function underlineAt({ target, clientX, clientY }) {
  if (target.closest(CONTROLS)) return undefined;
  const nearby = underlines.filter(({ range }) => target.contains(range.startContainer));
  const within = (margin) =>
    nearby.find(({ range }) => [...range.getClientRects()].some((box) => holds(box, clientX, clientY, margin)));
  return within(0) ?? within(TAP_MARGIN);
}

function holds(box, x, y, margin) {
  return x >= box.left - margin && x <= box.right + margin && y >= box.top - margin && y <= box.bottom + margin;
}
