// − and +. Text that these can't read is left alone, for the server to explain.

const PIPS = 3;
const MAX_PIPS = 100 * PIPS;

const STEPS = {
  dice(text, step) {
    const match = /^(\d*)(?:d6?)?([+-]\d+)?$/.exec(text);
    if (!match) return null;
    const pips = Math.min(MAX_PIPS, Math.max(0, Number(match[1]) * PIPS + Number(match[2] ?? 0) + step));
    return `${Math.floor(pips / PIPS)}D${pips % PIPS ? `+${pips % PIPS}` : ""}`;
  },

  count(text, step, { max = Infinity, start }) {
    if (!/^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d{1,2})?$/.test(text)) return null;
    const value = text ? Number(text.replaceAll(",", "")) : Number(start) || 0;
    return Math.min(Number(max), Math.max(0, nextWhole(value, step))).toLocaleString("en-US");
  },

  multiplier(text, step) {
    const value = Number(text.replace(/[x×]|class/g, ""));
    if (Number.isNaN(value)) return null;
    return nextWhole(value, step) > 0 ? `×${nextWhole(value, step)}` : "";
  },
};

const nextWhole = (value, step) => (step > 0 ? Math.floor(value) : Math.ceil(value)) + step;

export function steppedText(input, step) {
  const text = input.value.toLowerCase().replace(/\s|^none$/g, "");
  const stepped = STEPS[input.dataset.stepper](text, step, { start: input.placeholder, ...input.dataset });
  return stepped !== null && (text || stepped !== input.placeholder) ? stepped : input.value;
}

export function stepField(input, step) {
  const text = steppedText(input, step);
  if (text !== input.value) input.value = text;
}
