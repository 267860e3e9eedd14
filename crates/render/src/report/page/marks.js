// Lines, dots and names drawn over the map. Each has a light rim, so that it shows on any colour.
import { font } from "./dom.js";
import { clamp } from "./numbers.js";

export const MARK_INK = "#15181d";

/** Strokes the pen's path. */
export function strokeRimmed(pen, colour, width) {
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: width * 1.3 + 1.2 }).stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
}

/** Adds to the pen's path a line through the cells from `start` up to `end`. */
export function traceCells(pen, view, { rows, cols }, start, end) {
  pen.moveTo(view.x(cols[start] + 0.5), view.y(rows[start] + 0.5));
  for (let at = start + 1; at < end; at++) pen.lineTo(view.x(cols[at] + 0.5), view.y(rows[at] + 0.5));
}

export function drawDot(pen, x, y, radius, fill, rim = "#fff") {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: rim, lineWidth: Math.min(3, radius) }).stroke();
  Object.assign(pen, { fillStyle: fill }).fill();
}

/** Draws the sites in sight, hollow unless `isFilled(site)`, and those of their names that have room. */
export function drawSites(pen, map, sites, isFilled) {
  const { view } = map;
  // A printed value has the middle of its cell.
  const shift = map.hasText && map.grid.factor === 1 ? -0.32 : 0;
  const inSight = [];
  sites.rows.forEach((row, site) => {
    const [x, y] = view.centre(row + shift, sites.cols[site] + shift);
    if (x > 0 && x < view.width && y > 0 && y < view.height) inSight.push([site, x, y]);
  });
  const radius = clamp(view.width / 25 / Math.sqrt(inSight.length), 2, shift ? clamp(view.cellSize / 11, 2.5, 6) : 4.5);
  if (inSight.length > 3000) return;
  for (const [site, x, y] of inSight) drawDot(pen, x, y, radius, ...(isFilled(site) ? [MARK_INK] : ["#fff", MARK_INK]));
  if (inSight.length > 40 || (shift && view.cellSize < 70)) return;

  Object.assign(pen, { font: font(12, 600), textAlign: "left", textBaseline: "middle" });
  Object.assign(pen, { lineWidth: 3, strokeStyle: "#fff", fillStyle: MARK_INK });
  const taken = inSight.map(([, x, y]) => [x - radius, x + radius, y]);
  for (const [site, x, y] of inSight) {
    const name = sites.names[site].replace(/^(.{24}).{2,}$/su, "$1…");
    const { width } = pen.measureText(name);
    const isFree = (left) =>
      left > 0 &&
      left + width < view.width &&
      taken.every(([from, to, level]) => left > to || left + width < from || Math.abs(level - y) > 11);
    const left = [x + radius + 4, x - radius - 4 - width].find(isFree);
    if (left === undefined) continue;
    taken.push([left, left + width, y]);
    pen.strokeText(name, left, y);
    pen.fillText(name, left, y);
  }
}
