// A round distance on the ground, which holds across the middle of what is in sight.
import { byId } from "./dom.js";
import { clamp, figure } from "./numbers.js";
import { cellWidthAt } from "./places.js";
import { unitName } from "./words.js";

const LONGEST_BAR = 120;

export function showScaleBar({ grid, view, hasText }) {
  const bar = byId("scale");
  const perPixel = cellWidthAt(grid, clamp(view.row, 0, grid.rows), clamp(view.col, 0, grid.cols)) / view.cellWidth;
  // Cells that can be counted need none.
  bar.hidden = !(perPixel > 0) || (!grid.transform && (hasText || view.cellSize > 5));
  if (bar.hidden) return;
  const longest = perPixel * Math.min(LONGEST_BAR, view.width / 3);
  const power = 10 ** Math.floor(Math.log10(longest));
  const length = power * [5, 2, 1].find((digit) => digit === 1 || digit * power <= longest);
  const { unit } = grid.lattice;
  bar.textContent =
    unit === "m" && length >= 1000 ? `${figure(length / 1000)} km` : `${figure(length)} ${unitName(unit)}`;
  bar.style.width = `${length / perPixel}px`;
}
