// Between a cell and its place on the ground: naming one, and finding the cell that a typed place means.
import { clamp } from "./numbers.js";
import { say } from "./words.js";

/** A cell as the input's own tables and sentences count it. */
export function cellName({ rows, origin, hasContestAxes }, row, col) {
  if (hasContestAxes) return `(${col + 1}, ${rows - row})`;
  return say("page.place", { row: row + origin[0], col: col + origin[1] });
}

/** The x and y of a cell's middle, with enough digits to lead back to it. */
export function coordinatesOf({ transform }, row, col) {
  const side = Math.min(Math.hypot(transform[1], transform[4]), Math.hypot(transform[2], transform[5]));
  const decimals = clamp(Math.ceil(-Math.log10(side)) + 1, 0, 100);
  const along = (at) => transform[at] + (col + 0.5) * transform[at + 1] + (row + 0.5) * transform[at + 2];
  return [0, 3].map((at) => Number(along(at).toFixed(decimals)));
}

export function placeName(grid, row, col) {
  if (!grid.transform) return cellName(grid, row, col);
  const [x, y] = coordinatesOf(grid, row, col);
  return `${cellName(grid, row, col)} (x ${x}, y ${y})`;
}

/** The columns of a table that say where each row is. */
export function placeColumns(grid, rows, cols, whose = "") {
  const column = (name, value) => ({
    heading: `${whose} ${name}`.trim(),
    value,
    isExact: true,
    text: (at) => String(value(at)),
  });
  if (grid.transform)
    return ["x", "y"].map((name, axis) => column(name, (at) => coordinatesOf(grid, rows[at], cols[at])[axis]));
  return [
    column(say("page.row"), (at) => rows[at] + grid.origin[0]),
    column(say("page.column"), (at) => cols[at] + grid.origin[1]),
  ];
}

/** What lattice.rs gives for each of its points, at any row and column, by the cubics through the nearest 4 × 4. */
function interpolate(grid, valueAt, row, col) {
  const { points } = grid.lattice;
  const weigh = (share) => {
    const first = clamp(Math.floor(share * (points - 1)) - 1, 0, points - 4);
    const at = share * (points - 1) - first;
    const nodes = [0, 1, 2, 3];
    const weightOf = (node) =>
      nodes.reduce((all, other) => (other === node ? all : (all * (at - other)) / (node - other)), 1);
    return nodes.map((node) => [first + node, weightOf(node)]);
  };
  let sum = 0;
  for (const [down, ofRow] of weigh(row / grid.rows)) {
    for (const [across, ofCol] of weigh(col / grid.cols)) sum += ofRow * ofCol * valueAt(down * points + across);
  }
  return sum;
}

/** The width on the ground of a cell at some row and column, or NaN if the map cannot be measured. */
export function cellWidthAt(grid, row, col) {
  const { cellWidths } = grid.lattice;
  return cellWidths ? interpolate(grid, (point) => cellWidths[point], row, col) : NaN;
}

function positionOfPoint({ transform: [left, xByCol, xByRow, top, yByCol, yByRow] }, x, y) {
  const determinant = xByCol * yByRow - xByRow * yByCol;
  return [(y - top) * xByCol - (x - left) * yByCol, (x - left) * yByRow - (y - top) * xByRow].map(
    (at) => at / determinant,
  );
}

/** On a projected map, by Newton's method from the nearest point of the lattice. */
function positionOfLonLat(grid, ...degrees) {
  const { points, onTheGlobe } = grid.lattice;
  const [lon, lat] = degrees.map((angle) => (angle * Math.PI) / 180);
  const target = [Math.cos(lat) * Math.cos(lon), Math.cos(lat) * Math.sin(lon), Math.sin(lat)];
  const dot = (one, other) => one.reduce((sum, part, axis) => sum + part * other[axis], 0);
  const missAt = (row, col) =>
    target.map((part, axis) => interpolate(grid, (at) => onTheGlobe[3 * at + axis], row, col) - part);
  const gapTo = (point) => Math.hypot(...target.map((part, axis) => part - onTheGlobe[3 * point + axis]));
  let nearest = 0;
  for (let point = 1; point < points * points; point++) if (gapTo(point) < gapTo(nearest)) nearest = point;
  let [row, col] = [Math.floor(nearest / points) * grid.rows, (nearest % points) * grid.cols].map(
    (at) => at / (points - 1),
  );
  for (let round = 0; round < 12; round++) {
    const miss = missAt(row, col);
    const [down, across] = [missAt(row + 1, col), missAt(row, col + 1)].map((next) =>
      next.map((part, axis) => part - miss[axis]),
    );
    const determinant = dot(down, down) * dot(across, across) - dot(down, across) ** 2;
    row -= (dot(across, across) * dot(down, miss) - dot(down, across) * dot(across, miss)) / determinant;
    col -= (dot(down, down) * dot(across, miss) - dot(down, across) * dot(down, miss)) / determinant;
    // The far side of the Earth lies straight under a cell too, but is no nearer to it for that.
    if (round === 11 && Math.hypot(...miss) > Math.hypot(...down)) return [NaN, NaN];
  }
  return [row, col];
}

/** The two coordinates in a text, each with the letter of its hemisphere if it has one. */
function coordinatesIn(text) {
  const plain = text
    .replaceAll("−", "-")
    .replace(/\b[xy]\s*[:=]?|[()]/gi, " ")
    .trim();
  const hasDecimalCommas = /^-?\d+,\d+[\s;]+-?\d+,\d+$/.test(plain);
  const spelled = hasDecimalCommas ? plain.replaceAll(",", ".") : plain;
  if (/[^-+\d.\s,;°º'′’"″”NSEW]/i.test(spelled)) return null;
  // Degrees, minutes and seconds belong together, and the letters tell where the second angle begins.
  const parting = /^[NSEW]/i.test(spelled)
    ? /(?<=.)(?=[NSEW])/i
    : /[NSEW]/i.test(spelled)
      ? /(?<=[NSEW])/i
      : /[\s,;]+(?![\d.]+\s*['′’"″”])/;
  const parts = spelled.split(parting).filter((part) => /\d/.test(part));
  if (parts.length !== 2) return null;
  return parts.map((part) => {
    const size = part.match(/[\d.]+/g).reduce((sum, digits, place) => sum + digits / 60 ** place, 0);
    return { value: /[-SW]/i.test(part) ? -size : size, letter: part.match(/[NSEW]/i)?.[0] ?? "" };
  });
}

/** Every position that a text may mean, the likeliest first. */
function positionsMeant(grid, text) {
  const cell = text.match(/^r(?:ow)?\s*(\d+)\W*c(?:ol|olumn)?\s*(\d+)/i) ?? text.match(/^(\d+)행\s*(\d+)열/);
  if (cell && !grid.hasContestAxes) return [[cell[1] - grid.origin[0], cell[2] - grid.origin[1]]];
  const pair = coordinatesIn(text);
  if (!pair) return [];
  const [first, second] = pair.map(({ value }) => value);
  if (grid.hasContestAxes) return [[grid.rows - second, first - 1]];
  if (!grid.transform) return [[first - grid.origin[0], second - grid.origin[1]]];

  // Web maps put the latitude first.
  const isLatitudeFirst = /[NS]/i.test(pair[0].letter) || /[EW]/i.test(pair[1].letter);
  const hasLetters = pair.some(({ letter }) => letter);
  const orders = hasLetters
    ? [isLatitudeFirst ? [second, first] : [first, second]]
    : [
        [first, second],
        [second, first],
      ];
  if (grid.isLonLat)
    return orders.flatMap(([x, y]) => [0, 360, -360].map((turn) => positionOfPoint(grid, x + turn, y)));
  const angles = orders.filter(([lon, lat]) => grid.lattice.onTheGlobe && Math.abs(lon) <= 180 && Math.abs(lat) <= 90);
  // A projection's origin may be on the map, but nobody means a point so near to it.
  if (angles.length > 0 || hasLetters) return angles.map((lonLat) => positionOfLonLat(grid, ...lonLat));
  return orders.map((point) => positionOfPoint(grid, ...point));
}

/** The [row, column] that a typed place means, if it is on the map. */
export function cellMeant(grid, text) {
  // As for the command, an edge belongs to the cell with the higher index.
  const cells = positionsMeant(grid, text).map((position) => position.map((at) => Math.floor(at + 1e-6)));
  return cells.find(([row, col]) => row >= 0 && row < grid.rows && col >= 0 && col < grid.cols);
}
