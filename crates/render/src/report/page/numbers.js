// Numbers as the reader sees them, and searches among them.

const thousands = new Intl.NumberFormat("en");

export const grouped = (count) => thousands.format(count);
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
export const significant = (value, digits) => Number(value.toPrecision(digits));
export const brief = (value, digits = 6) => String(Number.isInteger(value) ? value : significant(value, digits));
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** A stored value in real units, with the digits that the command prints. */
export function realValue(grid, stored) {
  if (grid.scaling) return significant(stored * grid.scaling.scale + grid.scaling.offset, 14);
  for (let digits = 1; grid.isSingle && digits <= 9; digits++) {
    if (Math.fround(significant(stored, digits)) === stored) return significant(stored, digits);
  }
  return stored;
}

/** The same as text, cut to `digits` if those are given, and marked if it may have been rounded. */
export function valueText(grid, stored, digits) {
  if (Number.isNaN(stored)) return "no data";
  const real = realValue(grid, stored);
  if (grid.isRounded && Math.abs(stored) >= 2 ** 53) return `≈${real.toExponential((digits ?? 15) - 1)}`;
  return digits ? brief(real, digits) : String(real);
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
