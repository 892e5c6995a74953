// − and +. Text that these can't read is left alone, for the server to explain.

const PIPS_PER_DIE = 3;
const MAX_PIPS = 100 * PIPS_PER_DIE;

const STEPS = {
  dice(text, step) {
    const match = /^(\d*)(?:d6?)?([+-]\d+)?$/.exec(text);
    if (!match) return null;
    const [, typedDice, typedPips = 0] = match;
    const total = clamp(Number(typedDice) * PIPS_PER_DIE + Number(typedPips) + step, MAX_PIPS);
    const dice = Math.floor(total / PIPS_PER_DIE);
    const pips = total % PIPS_PER_DIE;
    return pips ? `${dice}D+${pips}` : `${dice}D`;
  },

  count(text, step, { max = Infinity, start }) {
    if (!/^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d{1,2})?$/.test(text)) return null;
    const value = text ? Number(text.replaceAll(",", "")) : Number(start) || 0;
    return clamp(nextWhole(value, step), Number(max)).toLocaleString("en-US");
  },

  multiplier(text, step) {
    const value = Number(text.replace(/[x×]|class/g, ""));
    if (Number.isNaN(value)) return null;
    return nextWhole(value, step) > 0 ? `×${nextWhole(value, step)}` : "";
  },
};

const clamp = (value, max) => Math.min(max, Math.max(0, value));

const nextWhole = (value, step) => (step > 0 ? Math.floor(value) : Math.ceil(value)) + step;

// `from` stands in for the field's text, to look more than one step ahead.
export function steppedText(input, step, from = input.value) {
  const text = from.toLowerCase().replace(/\s|^none$/g, "");
  const stepped = STEPS[input.dataset.stepper](text, step, { start: input.placeholder, ...input.dataset });
  const staysBlank = !text && stepped === input.placeholder;
  return stepped === null || staysBlank ? from : stepped;
}

export function stepField(input, step) {
  const text = steppedText(input, step);
  if (text !== input.value) input.value = text;
}
