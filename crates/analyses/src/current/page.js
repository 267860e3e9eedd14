// Where movement concentrates: the current as heat, with its pinch points, its sources and their pairs.
import { addKey, addScale, cssColour, pixel } from "#shell/colours.js";
import { addNote, byId, showChosen } from "#shell/dom.js";
import { drawRings, drawSites, strokeOutlines, strokeRimmed, traceCells } from "#shell/marks.js";
import { figure, upTo } from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { placeColumns } from "#shell/places.js";
import { startPlayer } from "#shell/player.js";
import { boxOfSources, groundText, isBlocked, namePatches, ofTheBlock, sourceNames } from "#shell/sources.js";
import { Table } from "#shell/table.js";

/** The slider keeps these percentages of the cells that carry any current. */
const SHARES = [0.1, 0.2, 0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 75, 100];
/** So many pinch points have a ring until one is chosen, and so many of many patches a name. */
const FEW = 5;

const amperesText = (current) => `${figure(current, 3)} A`;

function sourceInWords({ sourceCurrents, sourceVoltages }, row, name) {
  if (sourceVoltages && Number.isNaN(sourceVoltages[row])) return `Source ${name}: it is cut off from the ground.`;
  const voltage = sourceVoltages ? `, at ${figure(sourceVoltages[row], 4)} V` : "";
  return `Source ${name}: ${amperesText(sourceCurrents[row])} pass through it${voltage}.`;
}

function cellInWords({ grid, run }, index) {
  if (Number.isNaN(run.currents[index])) return "";
  const current = amperesText(run.currents[index]);
  const words = [grid.factor > 1 ? `Current: up to ${current} in this block.` : `Current: ${current}.`];
  const ratio = run.normalised?.values[index];
  if (ratio >= 0) words.push(`Normalised: ${figure(ratio, 3)}.`);
  if (run.isGround[index]) words.push(ofTheBlock(grid, "Ground, at 0 V."));
  return words.join(" ");
}

/** Adds the keys, and returns the function from a cell to its pixel. */
function addLegend({ run }, now, hasPatches, changed) {
  const { colours, normalised } = run;
  const addInks = (scale, palette, title) => {
    const [placeOf, inks] = [addScale(scale, palette, title), Int32Array.from(palette, pixel)];
    return { key: byId("legend").lastElementChild, of: (value) => inks[placeOf(value)] };
  };
  const heat = addInks(run.scale, colours.heat, "Current (A)");
  const ratios = normalised && addInks(normalised.scale, normalised.colours, "Normalised current (ratio)");
  const toggle = (setting) => (isOn) => {
    now[setting] = isOn;
    if (ratios) [heat.key.hidden, ratios.key.hidden] = [now.isNormalised, !now.isNormalised];
    changed();
  };
  if (ratios) {
    ratios.key.hidden = true;
    addKey("blank", "none", "Show the normalised current", toggle("isNormalised"), false);
    addNote("The normalised current is above 1 where flow is channelled, and below 1 where it is impeded.");
  }
  if (hasPatches) addKey("area", cssColour(colours.source), "Source");
  if (run.isGround.includes(1)) addKey("area", cssColour(colours.ground), "Ground, at 0 V");
  if (run.pinchPoints.rows.length) addKey("ring", cssColour(colours.pinchPoint), "Pinch point", toggle("hasRings"));
  addNote("Current is high where movement has few ways to choose from. A pinch point carries more than all around it.");
  return (index) => {
    const isShown = run.currents[index] >= now.least;
    if (!now.isNormalised) return heat.of(isShown ? run.currents[index] : 0);
    return ratios.of(isShown && normalised.values[index] >= 0 ? normalised.values[index] : 1);
  };
}

/** Lets the reader keep only the cells with the greatest current. `changed(least)` is told from what current on. */
function startThreshold(currents, changed) {
  const flowing = Float32Array.from(currents.filter((current) => current > 0)).sort();
  startPlayer({
    name: "Cells shown",
    first: SHARES.length - 1,
    last: SHARES.length - 1,
    show(step) {
      const least = SHARES[step] < 100 ? (flowing[Math.floor(flowing.length * (1 - SHARES[step] / 100))] ?? 0) : 0;
      changed(least);
      if (SHARES[step] === 100) return ["All cells", "Move the slider left to keep only the busiest"];
      return [`The busiest ${SHARES[step]}% of the cells with any current`, `They carry ${amperesText(least)} or more`];
    },
  });
}

function addTables({ run }, map, nameOf, choose) {
  const { pinchPoints, sources, pairs } = run;
  const points = new Table({
    title: "Pinch points",
    ordered: "the greatest current first",
    columns: [
      { heading: "Pinch point", isName: true, value: (point) => point + 1 },
      {
        heading: "Current (A)",
        value: (point) => pinchPoints.currents[point],
        text: (point) => figure(pinchPoints.currents[point], 3),
      },
      ...placeColumns(map.grid, pinchPoints.rows, pinchPoints.cols),
    ],
    count: pinchPoints.rows.length,
    pageRows: FEW,
    pick(point) {
      const [row, col] = [pinchPoints.rows[point], pinchPoints.cols[point]];
      choose(
        "points",
        point,
        `Pinch point ${point + 1}: ${amperesText(pinchPoints.currents[point])} at ${map.place(row, col)}.`,
      );
      map.visit(row, col);
    },
  });
  if (!sources) return { points };
  const voltage = {
    heading: "Voltage (V)",
    value: (row) => run.sourceVoltages[row],
    text: (row) => (run.sourceVoltages[row] >= 0 ? figure(run.sourceVoltages[row], 4) : "cut off"),
  };
  const ofSources = new Table({
    name: "sources",
    title: "Sources",
    ordered: "the greatest current first",
    columns: [
      { heading: "Source", isName: true, value: (row) => nameOf(row + 1) },
      {
        heading: "Current (A)",
        value: (row) => run.sourceCurrents[row],
        text: (row) => figure(run.sourceCurrents[row], 3),
      },
      ...(run.sourceVoltages ? [voltage] : []),
    ],
    order: run.order,
    pageRows: FEW,
    pick(row) {
      choose("sources", row, sourceInWords(run, row, nameOf(row + 1)));
      map.visitAll(sources.rows[row], sources.cols[row], (index) => run.cells[index] === row + 1);
    },
  });
  const ofPairs = new Table({
    name: "pairs",
    title: "Pairs",
    ordered: "the best connected first",
    columns: [
      { heading: "From", isName: true, value: (pair) => nameOf(pairs.from[pair]) },
      { heading: "To", isName: true, value: (pair) => nameOf(pairs.to[pair]) },
      {
        heading: "Resistance",
        value: (pair) => pairs.resistances[pair],
        text: (pair) => figure(pairs.resistances[pair], 4),
      },
    ],
    count: pairs.from.length,
    pageRows: FEW,
    pick(pair) {
      const ends = `${nameOf(pairs.from[pair])} to ${nameOf(pairs.to[pair])}`;
      choose("pairs", pair, `${ends}: an effective resistance of ${figure(pairs.resistances[pair], 4)}.`);
      const { rows, cols } = pairEnds(run, pair);
      map.view.visit(...[rows, cols].map((two) => [Math.min(...two) - 20, Math.max(...two) + 20]));
    },
  });
  if (pairs.from.length < pairs.count)
    addNote(`The page has ${figure(pairs.from.length)} of the ${figure(pairs.count)} pairs.`);
  return { points, sources: ofSources, pairs: ofPairs };
}

function pairEnds({ sources, pairs }, pair) {
  const ends = [pairs.from[pair] - 1, pairs.to[pair] - 1];
  return { rows: ends.map((row) => sources.rows[row]), cols: ends.map((row) => sources.cols[row]) };
}

function showCurrent(data, map) {
  const { grid, palettes, sites, run } = data;
  const { cells, colours, sources } = run;
  const nameOf = sources ? sourceNames(data) : String;
  const hasPatches = Boolean(sources) && sites.names.length === 0;
  const now = { least: 0, isNormalised: false, hasRings: true };
  const inkAt = addLegend(data, now, hasPatches, () => map.repaint());
  const [nodata, source, ground] = [palettes.nodata, colours.source, colours.ground].map(pixel);
  const ranked = run.order?.map((row) => row + 1);

  function choose(table, row, words) {
    for (const [name, other] of Object.entries(tables)) other.choose(name === table ? row : null);
    showChosen(words);
    map.redraw();
  }
  map.layers = {
    paint(pixels) {
      for (let at = 0; at < pixels.length; at++) {
        if (cells[at]) pixels[at] = source;
        else if (isBlocked(grid, at)) pixels[at] = nodata;
        else pixels[at] = run.isGround[at] ? ground : inkAt(at);
      }
    },
    text: (index) => (run.currents[index] >= 0 ? figure(run.currents[index], 2) : ""),
    describe: (index) => groundText(grid, index),
    detail: (index) =>
      cells[index]
        ? ofTheBlock(grid, sourceInWords(run, cells[index] - 1, nameOf(cells[index])))
        : cellInWords(data, index),
    readCell(row, col) {
      const { rows, cols, currents } = run.pinchPoints;
      const point = rows.findIndex((other, at) => other === row && cols[at] === col);
      return point < 0 ? null : { detail: `Current: ${amperesText(currents[point])}.` };
    },
    overlay(pen) {
      const isRinged = (point) => point === tables.points.chosen || (now.hasRings && point < FEW);
      const { rows, cols } = run.pinchPoints;
      const rings = [...upTo(rows.length)].filter(isRinged).map((point) => [`#${point + 1}`, rows[point], cols[point]]);
      drawRings(pen, map.view, rings, cssColour(colours.pinchPoint));
      if (!sources) return;
      if (tables.sources.chosen !== null)
        strokeOutlines(pen, map, (index) => cells[index] === tables.sources.chosen + 1, 1.2);
      if (tables.pairs.chosen !== null) {
        pen.beginPath();
        traceCells(pen, map.view, pairEnds(run, tables.pairs.chosen), 0, 2);
        strokeRimmed(pen, cssColour(colours.pinchPoint), 2);
      }
      if (hasPatches) namePatches(pen, map, sources, ranked, nameOf, FEW);
      drawSites(pen, map, sites, () => "#fff");
    },
    pick(index) {
      const row = cells[index] - 1;
      if (row >= 0) choose("sources", row, sourceInWords(run, row, nameOf(row + 1)));
      else choose(null, null, "");
    },
  };
  const tables = addTables(data, map, nameOf, choose);
  startThreshold(run.currents, (least) => {
    now.least = least;
    map.repaint();
  });
  const ringed = { rows: run.pinchPoints.rows.slice(0, FEW), cols: run.pinchPoints.cols.slice(0, FEW) };
  if (sources && !run.isGround.includes(1)) map.openOn(boxOfSources(data, map, (at) => cells[at] > 0, ringed));
}

await openPage("current", showCurrent);
