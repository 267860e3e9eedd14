// Numbers as the reader sees them, and searches among them.
import { say } from "./words.js";

export const significant = (value, digits) => Number(value.toPrecision(digits));

/** Puts commas between the thousands of a number's text. */
export const grouped = (text) => text.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

/** A number that must fit in a cell. */
export const brief = (value, digits) => String(Number.isInteger(value) ? value : significant(value, digits));

/** A number as the command's sentences write it. The digits before the point all stay, or zeros would pass for them. */
export const figure = (value, digits = 6) =>
  grouped(brief(Math.abs(value) >= 10 ** digits ? Math.round(value) : value, digits));

export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A percentage to three digits. It is 100% or 0% only if it is just that, and never has an exponent. */
export function percentText(percentage) {
  if (percentage !== 0 && Math.abs(percentage) < 0.001) return say("page.under", { share: "0.001%" });
  const isNearlyAll = significant(percentage, 3) === 100 && percentage < 100 - 1e-9;
  return isNearlyAll ? say("page.over", { share: "99.9%" }) : `${figure(percentage, 3)}%`;
}

/** The same in a column whose heading has the %. */
export const percentInColumn = (percentage) =>
  percentage !== 0 && Math.abs(percentage) < 0.001
    ? "<0.001"
    : percentage > 99.9 && percentage < 100 - 1e-9
      ? ">99.9"
      : figure(percentage, 3);

/** A heading with the unit of the heights, if that is known. */
export const inHeights = ({ heightUnit }, heading) => (heightUnit ? `${heading} (${heightUnit})` : heading);
export const withHeightUnit = ({ heightUnit }, text) => (heightUnit ? `${text} ${heightUnit}` : text);

/** The title of a scale of heights or depths, which on a real map always says its unit. */
export const heightScaleTitle = ({ heightScaleUnit }, title) => inHeights({ heightUnit: heightScaleUnit }, title);

/** An area in the square of the map's unit, in the `unit` that the engine chose for the page. */
export const areaText = (area, unit) =>
  unit.name === "cells" ? counted(area, "cell") : `${figure(area / unit.size, 4)} ${unit.name}`;

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** A stored value in real units, with the digits that the command prints. */
export function realValue(grid, stored) {
  if (grid.scaling) return significant(stored * grid.scaling.scale + grid.scaling.offset, 14);
  for (let digits = 1; grid.isSingle && digits <= 9; digits++) {
    if (Math.fround(significant(stored, digits)) === stored) return significant(stored, digits);
  }
  return stored;
}

const isRough = (grid, stored) => grid.isRounded && Math.abs(stored) >= 2 ** 53;

/** The same as text, cut to `digits` if those are given, and marked if it may have been rounded. */
export function valueText(grid, stored, digits) {
  if (Number.isNaN(stored)) return say("page.no-value");
  const real = realValue(grid, stored);
  if (isRough(grid, stored)) return `≈${real.toExponential((digits ?? 15) - 1)}`;
  return digits ? figure(real, digits) : grouped(String(real));
}

/** The same with the unit of the heights. */
export const heightText = (grid, stored, digits) =>
  Number.isNaN(stored) ? valueText(grid, stored) : withHeightUnit(grid, valueText(grid, stored, digits));

/** The same as it is printed in a cell. */
export function cellText(grid, stored) {
  if (Number.isNaN(stored)) return "";
  return isRough(grid, stored) ? valueText(grid, stored, 4) : brief(realValue(grid, stored), 4);
}

/** How many of the ascending `numbers` are at most `limit`. */
export function countUpTo(numbers, limit) {
  let [least, most] = [0, numbers.length];
  while (least < most) {
    const middle = (least + most) >>> 1;
    if (numbers[middle] <= limit) least = middle + 1;
    else most = middle;
  }
  return least;
}

/** The different numbers, in ascending order and without NaN. */
export function distinct(numbers) {
  const sorted = Float64Array.from(numbers).sort();
  let count = 0;
  for (let at = 0; at < sorted.length && !Number.isNaN(sorted[at]); at++) {
    if (sorted[at] !== sorted[count - 1]) sorted[count++] = sorted[at];
  }
  return sorted.slice(0, count);
}

/** The least and the greatest number, or zeros if all are NaN. */
export function extent(numbers) {
  let [least, most] = [Infinity, -Infinity];
  for (let at = 0; at < numbers.length; at++) {
    if (numbers[at] < least) least = numbers[at];
    if (numbers[at] > most) most = numbers[at];
  }
  return least <= most ? [least, most] : [0, 0];
}

/** The numbers from 0 up to `count`. */
export const upTo = (count) => new Uint32Array(count).map((_, at) => at);

/** The first few of some names, and how many more there are. */
export function someOf(names, most = 6) {
  const shown = names.slice(0, most).join(", ");
  return names.length > most ? say("page.and-more", { names: shown, count: figure(names.length - most) }) : shown;
}
