import assert from "node:assert/strict";
import { test } from "node:test";

import { steppedText } from "../../static/js/builder/steppers.js";

const dice = { placeholder: "0D", dataset: { stepper: "dice" } };
const count = { placeholder: "0", dataset: { stepper: "count", max: "2000" } };
const multiplier = { placeholder: "None", dataset: { stepper: "multiplier" } };

const up = (field, value) => steppedText({ ...field, value }, 1);
const down = (field, value) => steppedText({ ...field, value }, -1);

test("three pips make a die", () => {
  assert.equal(up(dice, "3D"), "3D+1");
  assert.equal(up(dice, "3D+2"), "4D");
  assert.equal(down(dice, "4D"), "3D+2");
});

test("dice step from any way of writing them", () => {
  for (const text of ["4D+1", "4d + 1", "3D+4", "4+1", "4d6+1", "5D-2"]) assert.equal(up(dice, text), "4D+2", text);
});

test("dice stay between 0D and 100D", () => {
  assert.equal(down(dice, "0D"), "0D");
  assert.equal(up(dice, "100D"), "100D");
});

test("a blank field steps up from zero, and stays blank when stepped down", () => {
  assert.equal(up(dice, ""), "0D+1");
  assert.equal(up(count, ""), "1");
  assert.equal(up(multiplier, "none"), "×1");
  for (const field of [dice, count, multiplier]) assert.equal(down(field, ""), "");
});

test("a blank count steps from the value that it stands for", () => {
  const crew = { placeholder: "Usual", dataset: { stepper: "count", start: "4" } };
  assert.equal(up(crew, ""), "5");
  assert.equal(down(crew, ""), "3");
});

test("a count reads and writes thousands, and stops at its maximum", () => {
  assert.equal(up(count, "999"), "1,000");
  assert.equal(down(count, "1 250"), "1,249");
  assert.equal(up(count, "2,000"), "2,000");
});

test("a fraction steps to the next whole number", () => {
  assert.equal(up(count, "2.5"), "3");
  assert.equal(down(count, "2.5"), "2");
  assert.equal(up(multiplier, "x0.5"), "×1");
});

test("a multiplier steps down to none", () => {
  assert.equal(down(multiplier, "Class 2"), "×1");
  assert.equal(down(multiplier, "×1"), "");
});

test("unreadable or ambiguous text is left as typed", () => {
  assert.equal(up(dice, "Lots"), "Lots");
  assert.equal(up(count, "1.250"), "1.250");
  assert.equal(up(count, "1,25"), "1,25");
  assert.equal(up(multiplier, "fast"), "fast");
});
