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
  for (let at = start + 1; at < end; at++) {
    if (crossesSeam(view.grid, cols[at - 1], cols[at])) {
      const [leaves, enters] = cols[at] < cols[at - 1] ? [view.grid.cols, 0] : [0, view.grid.cols];
      const [before, after] = [Math.abs(leaves - cols[at - 1] - 0.5), Math.abs(enters - cols[at] - 0.5)];
      const y = view.y(rows[at - 1] + 0.5 + ((rows[at] - rows[at - 1]) * before) / (before + after));
      pen.lineTo(view.x(leaves), y);
      pen.moveTo(view.x(enters), y);
    }
    pen.lineTo(view.x(cols[at] + 0.5), view.y(rows[at] + 0.5));
  }
}

/** Whether the short way between two columns leaves a map of the whole world at one side and enters at the other. */
export function crossesSeam(grid, from, to) {
  return grid.wraps && Math.abs(from - to) > grid.cols / 2;
}

export function drawDot(pen, x, y, radius, fill, rim = "#fff") {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: rim, lineWidth: Math.min(3, radius) }).stroke();
  Object.assign(pen, { fillStyle: fill }).fill();
}

/** Strokes the edges of the cells in sight that part one group from anything else. Group 0 is none. */
export function strokeOutlines(pen, map, groupOf, width, colour = MARK_INK) {
  const [across, down] = [map.view.cellWidth, map.view.cellHeight].map((side) => (side * map.grid.factor) / 2);
  const edge = (x, y, toX, toY) => {
    pen.moveTo(x, y);
    pen.lineTo(toX, toY);
  };
  pen.beginPath();
  map.forEachInSight((index, x, y) => {
    const group = groupOf(index);
    if (!group) return;
    const col = index % map.cols;
    if (index < map.cols || groupOf(index - map.cols) !== group) edge(x - across, y - down, x + across, y - down);
    if (groupOf(index + map.cols) !== group) edge(x - across, y + down, x + across, y + down);
    if (col === 0 || groupOf(index - 1) !== group) edge(x - across, y - down, x - across, y + down);
    if (col === map.cols - 1 || groupOf(index + 1) !== group) edge(x + across, y - down, x + across, y + down);
  });
  // A full line would hide a ragged shape of small cells.
  if (across < 1) Object.assign(pen, { strokeStyle: colour, lineWidth: Math.max(0.3, across) }).stroke();
  else strokeRimmed(pen, colour, width);
}

/**
 * Writes each [text, x, y] beside its point where there is room, clear of the points and of the texts before it.
 * Returns whether each was written.
 */
export function drawLabels(pen, view, labels, gap) {
  Object.assign(pen, { font: font(12, 600), textAlign: "left", textBaseline: "middle" });
  Object.assign(pen, { lineWidth: 3, strokeStyle: "#fff", fillStyle: MARK_INK });
  const taken = labels.map(([, x, y]) => [x - gap / 2, x + gap / 2, y]);
  return labels.map(([whole, x, y]) => {
    const text = whole.replace(/^(.{24}).{2,}$/su, "$1…");
    const { width } = pen.measureText(text);
    const centred = clamp(x - width / 2, 2, view.width - width - 2);
    const isFree = ([left, level]) =>
      view.isInSight(left, level - 6) &&
      view.isInSight(left + width, level + 6) &&
      taken.every(([from, to, other]) => left > to || left + width < from || Math.abs(other - level) > 11);
    const beside = [x + gap, x - gap - width].map((left) => [left, y]);
    const space = [...beside, [centred, y - gap - 6], [centred, y + gap + 6]].find(isFree);
    if (!space) return false;
    taken.push([space[0], space[0] + width, space[1]]);
    pen.strokeText(text, ...space);
    pen.fillText(text, ...space);
    return true;
  });
}

/** Rings each [text, row, column], and writes its text beside it. */
export function drawRings(pen, view, rings, colour) {
  const places = rings.map(([text, row, col]) => [text, ...view.centre(row, col)]);
  const radius = Math.max(11, 0.45 * view.cellSize);
  for (const [, x, y] of places) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    strokeRimmed(pen, colour, 2);
  }
  drawLabels(pen, view, places, radius + 4);
}

export const siteName = (sites, site) => sites.names[site] || `Site ${site + 1}`;

/** Draws the sites in sight in the colour `fillOf(site)`, and those of their names that have room. */
export function drawSites(pen, map, sites, fillOf) {
  const { view } = map;
  // A printed value has the middle of its cell.
  const shift = map.hasText && map.grid.factor === 1 ? -0.32 : 0;
  const inSight = [];
  sites.rows.forEach((row, site) => {
    const [x, y] = view.centre(row + shift, sites.cols[site] + shift);
    if (view.isInSight(x, y)) inSight.push([site, x, y]);
  });
  if (inSight.length > 3000) return;
  map.marks.push(...inSight.map(([site]) => [sites.rows[site], sites.cols[site]]));
  const radius = clamp(view.width / 25 / Math.sqrt(inSight.length), 2, shift ? clamp(view.cellSize / 11, 3, 6) : 5);
  for (const [site, x, y] of inSight) {
    const fill = fillOf(site);
    drawDot(pen, x, y, radius, fill, fill === "#fff" ? MARK_INK : "#fff");
  }
  // Many names would hide the map or its values. The cursor names any site.
  if (inSight.length > (shift && view.cellSize < 70 ? 12 : 60)) return;
  const labels = inSight.map(([site, x, y]) => [siteName(sites, site), x, y]);
  const written = drawLabels(pen, view, labels, radius + 4);
  map.namedSites = new Set(inSight.filter((_, at) => written[at]).map(([site]) => site));
}
