// Sources, and the quiet ground under them.
import { addKey, addScale, cssColour, pixel } from "./colours.js";
import { drawDot, drawLabels, MARK_INK } from "./marks.js";
import { extent, figure, valueText } from "./numbers.js";
import { reliefPainter, washed } from "./relief.js";

const MOST_NAMES = 40;

/** Returns the function from a source, counted from 1, to its name or else its number. */
export function sourceNames({ sites, run: { sources } }) {
  const ofSites = new Map([...sources.ofSites].map((source, site) => [source, sites.names[site]]).reverse());
  return (source) => ofSites.get(source) || sources.names[source - 1] || source;
}

/** A pixel for each cell, from its cost, from the relief, or blank. */
export function paintGround(data) {
  const { grid, palettes, run } = data;
  const ground = new Int32Array(grid.values.length);
  if (run.relief) {
    const paint = reliefPainter(data, [{ ...washed(palettes.blank, 1), shadow: 0.5 }], {
      drawsSea: true,
      hasScale: false,
    });
    paint(ground, new Uint8Array(ground.length));
    return ground;
  }
  const [blank, nodata] = [data.isContest ? 0 : pixel(palettes.blank), pixel(palettes.nodata)];
  const inkOf = grid.costs ? costInks(grid, palettes.costs) : () => blank;
  return ground.map((_, at) => (isBlocked(grid, at) ? nodata : inkOf(at)));
}

function costInks({ costs, costScale, costUnit }, colours) {
  const [placeOf, inks] = [addScale(costScale, colours, `Cost (${costUnit})`), Int32Array.from(colours, pixel)];
  return (at) => inks[placeOf(costs[at])];
}

/** A cell's value, and its cost where those differ. */
export function groundText(grid, index) {
  if (isBlocked(grid, index)) return "no data or blocked";
  const value = Number.isNaN(grid.values[index]) ? "open ground" : valueText(grid, grid.values[index]);
  return value + (grid.costs ? `, cost ${figure(grid.costs[index])}` : "");
}

/** The keys of sources that are coloured by their groups, of which there are at most `count`. */
export function addGroupKeys({ groups }, count) {
  if (count === 1) return [addKey("area", cssColour(groups[0]), "Source")];
  const keys = [
    addKey("scale", groups.slice(0, Math.min(count, groups.length - 1)), "Sources by group, the largest first"),
  ];
  return count < groups.length ? keys : [...keys, addKey("area", cssColour(groups.at(-1)), "Smaller groups")];
}

/** On a reduced map, what any cell of a block holds is said to be of the block. */
export const ofTheBlock = ({ factor }, words) => (factor > 1 && words ? `In this block: ${words}` : words);

/** Names those of some patches that are in sight, or only the first `few` of them if they are many. */
export function namePatches(pen, map, sources, patches, nameOf, few = 0) {
  const labels = [];
  for (const patch of patches) {
    const [x, y] = map.view.centre(sources.rows[patch - 1], sources.cols[patch - 1]);
    if (map.view.isInSight(x, y) && labels.push([String(nameOf(patch)), x, y]) > MOST_NAMES) break;
  }
  if (labels.length > MOST_NAMES) labels.length = few;
  for (const [, x, y] of labels) drawDot(pen, x, y, 2, MARK_INK);
  drawLabels(pen, map.view, labels, 6);
}

/** A cell with no value may still be ground, and the grid then lists those that block. */
export function isBlocked(grid, index) {
  return grid.blocked ? grid.blocked[index] === 1 : Number.isNaN(grid.values[index]);
}

/** The box around the sites or the patches, and around some `paths`. */
export function boxOfSources({ sites }, map, isInPatch, paths) {
  const box = sites.names.length > 0 ? [extent(sites.rows), extent(sites.cols)] : map.boxAround(isInPatch);
  if (!box || !paths?.rows.length) return box;
  return [paths.rows, paths.cols].map((all, axis) => extent([...box[axis], ...extent(all)]));
}
