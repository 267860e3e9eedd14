// What if: each source by what it loses, each candidate by what it adds, and where restoring helps most.
import { addKey, addScale, cssColour, pixel } from "#shell/colours.js";
import { addNote, showChosen } from "#shell/dom.js";
import { drawRings, drawSites, strokeOutlines } from "#shell/marks.js";
import { areaText, counted, figure, percentInColumn, percentText, upTo } from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { placeColumns } from "#shell/places.js";
import { groundText, namePatches, ofTheBlock, paintGround, sourceNames } from "#shell/sources.js";
import { Table } from "#shell/table.js";

/** So many candidates have a ring, and half as many places to restore. */
const BEST = 10;
const ROWS = 5;

const changeText = (change, text) =>
  Math.abs(change) < 0.001 ? text(Math.abs(change)) : `${change > 0 ? "+" : "-"}${text(Math.abs(change))}`;

function sourceInWords({ fates, areas, areaUnit }, row, name) {
  const start = `Source ${name}: ${areaText(areas[row], areaUnit)}`;
  if (!fates) return `${start}.`;
  if (fates.parts[row] === 0) return `${start} before, and none after.`;
  const after = `${areaText(fates.areas[row], areaUnit)} in ${counted(fates.parts[row], "part")} after`;
  return `${start} before, and ${after}. Its ${fates.measure} changes by ${changeText(fates.changes[row], percentText)}.`;
}

const candidateName = ({ candidates }, row) => candidates.names[row] ?? row + 1;

function candidateInWords(run, row) {
  const { notes, areas, dpc, scale } = run.candidates;
  const gain = scale ? ` By itself it raises PC by ${percentText(dpc[row])}.` : "";
  const what = notes[row] ? `${notes[row]}.` : `${areaText(areas[row], run.areaUnit)} of new habitat.${gain}`;
  return `Candidate ${candidateName(run, row)}: ${what}`;
}

const savingInWords = ({ unit }, saving, isAtMost) =>
  `Restoring here shortens a link by ${isAtMost ? "up to " : ""}${figure(saving, 3)} ${unit}.`;

/** Adds the keys, and returns for each layer that has a scale the function from a value to its place and its colour. */
function addLegend({ run }, now, changed) {
  const { fates, candidates, restoring, colours } = run;
  const addColours = ({ ends, colours: palette }, title) => {
    const placeOf = addScale(ends, palette, title);
    return { placeOf, colourOf: (value) => palette[placeOf(value)] };
  };
  const addToggle = (setting, colour, text) =>
    addKey("area", cssColour(colour), text, (isOn) => {
      now[setting] = isOn;
      changed();
    });
  const scales = {
    fates: fates && addColours(fates.scale, `Change in a source's ${fates.measure} (%)`),
    candidates: candidates?.scale && addColours(candidates.scale, "PC that a candidate adds (%)"),
    restoring: restoring && addColours(restoring.scale, `Restoring shortens a link by (${run.unit})`),
  };
  if (!fates) addKey("area", cssColour(colours.source), "Source");
  if (candidates) addToggle("hasCandidates", colours.added, "Candidates");
  if (restoring) addToggle("hasRestoring", restoring.scale.colours[200], "Restoring");
  if (run.isBurned.includes(1)) addToggle("hasBurns", colours.burned, "Burned");
  if (candidates?.scale) addKey("ring", cssColour(colours.best), "The best candidates");
  if (restoring) addKey("ring", cssColour(colours.place), "The best places to restore");
  if (fates?.measure === "connectivity")
    addNote("A source's connectivity is its part of PC: its area times all the habitat that it can reach.");
  if (candidates?.scale) addNote("Each candidate is tried by itself, so their gains do not add up.");
  if (restoring) addNote("Restoring gives a disc the map's least cost. Only the greater savings are drawn.");
  return scales;
}

function sourceTable({ run }, map, nameOf, choose) {
  const { fates, sources, areaUnit } = run;
  const area = (areas) => ({
    value: (row) => areas[row] / areaUnit.size,
    text: (row) => figure(areas[row] / areaUnit.size, 4),
  });
  return new Table({
    title: "Sources",
    ordered: `those that lose most ${fates.measure} in all first`,
    columns: [
      { heading: "Source", isName: true, value: (row) => nameOf(row + 1) },
      {
        heading: "Change (%)",
        value: (row) => fates.changes[row],
        text: (row) => changeText(fates.changes[row], percentInColumn),
      },
      { heading: `Before (${areaUnit.name})`, ...area(run.areas) },
      { heading: "After", ...area(fates.areas) },
      { heading: "Parts", value: (row) => fates.parts[row] },
    ],
    order: fates.order,
    pageRows: ROWS,
    pick(row) {
      choose("sources", row, sourceInWords(run, row, nameOf(row + 1)));
      map.visitAll(sources.rows[row], sources.cols[row], (index) => run.cells[index] === row + 1);
    },
  });
}

function candidateTable({ run }, map, choose) {
  const { candidates, areaUnit } = run;
  const gain = {
    heading: "dPC (%)",
    value: (row) => candidates.dpc[row],
    text: (row) => candidates.notes[row] ?? percentInColumn(candidates.dpc[row]),
  };
  return new Table({
    name: "candidates",
    title: candidates.scale ? "Candidates" : "Additions",
    ordered: candidates.scale && "the best first",
    columns: [
      { heading: "Candidate", isName: true, value: (row) => candidateName(run, row) },
      ...(candidates.scale ? [gain] : []),
      {
        heading: `New area (${areaUnit.name})`,
        value: (row) => candidates.areas[row] / areaUnit.size,
        text: (row) => figure(candidates.areas[row] / areaUnit.size, 4),
      },
    ],
    order: candidates.order,
    pageRows: run.fates ? ROWS : BEST,
    pick(row) {
      choose("candidates", row, candidateInWords(run, row));
      if (candidates.rows[row] >= 0)
        map.visitAll(candidates.rows[row], candidates.cols[row], (index) => candidates.cells[index] === row + 1);
    },
  });
}

function placeTable({ run }, map, choose) {
  const { rows, cols, best } = run.restoring;
  return new Table({
    name: "places",
    title: "Places to restore",
    ordered: "the best first",
    columns: [
      { heading: "Place", isName: true, value: (row) => row + 1 },
      { heading: `Saving (${run.unit})`, value: (row) => best[row], text: (row) => figure(best[row], 3) },
      ...placeColumns(map.grid, rows, cols),
    ],
    count: best.length,
    pageRows: ROWS,
    pick(row) {
      choose("places", row, `Place ${row + 1}: ${savingInWords(run, best[row], false)}`);
      map.visit(rows[row], cols[row]);
    },
  });
}

function showChanges(data, map) {
  const { grid, sites, run } = data;
  const { cells, colours, fates, candidates, restoring, sources } = run;
  const nameOf = sourceNames(data);
  const hasPatches = sites.names.length === 0;
  const now = { hasCandidates: Boolean(candidates), hasRestoring: Boolean(restoring), hasBurns: true };
  const scales = addLegend(data, now, () => map.repaint());
  const ground = paintGround(data);
  const colourOfSource = (row) => (fates ? scales.fates.colourOf(fates.changes[row]) : colours.source);
  const candidateAt = (index) => (now.hasCandidates && !run.isBurned[index] ? candidates.cells[index] - 1 : -1);

  function colourAt(index) {
    const candidate = candidateAt(index);
    if (candidate >= 0) return scales.candidates?.colourOf(candidates.dpc[candidate]) ?? colours.added;
    if (now.hasRestoring && scales.restoring.placeOf(restoring.gains[index]) > 255 * restoring.faint)
      return scales.restoring.colourOf(restoring.gains[index]);
    if (now.hasBurns && run.isBurned[index]) return colours.burned;
    return hasPatches && cells[index] ? colourOfSource(cells[index] - 1) : null;
  }
  function choose(table, row, words) {
    for (const [name, other] of Object.entries(tables)) other?.choose(name === table ? row : null);
    Object.assign(now, { table, row });
    showChosen(words);
    map.redraw();
  }
  const isChosen = (table, row) => now.table === table && now.row === row;

  map.layers = {
    paint(pixels) {
      for (let at = 0; at < pixels.length; at++) {
        const colour = colourAt(at);
        pixels[at] = colour ? pixel(colour) : ground[at];
      }
    },
    text: () => "",
    describe: (index) => groundText(grid, index),
    detail(index) {
      const words = [];
      if (cells[index]) words.push(sourceInWords(run, cells[index] - 1, nameOf(cells[index])));
      if (candidateAt(index) >= 0) words.push(candidateInWords(run, candidateAt(index)));
      if (restoring?.gains[index] > 0) words.push(savingInWords(run, restoring.gains[index], grid.factor > 1));
      return ofTheBlock(grid, words.join(" "));
    },
    overlay(pen) {
      if (now.table === "sources") strokeOutlines(pen, map, (index) => cells[index] === now.row + 1, 1.2);
      if (now.table === "candidates") strokeOutlines(pen, map, (index) => candidates.cells[index] === now.row + 1, 1.2);
      if (hasPatches && fates)
        namePatches(
          pen,
          map,
          sources,
          fates.order.map((row) => row + 1),
          nameOf,
          ROWS,
        );
      drawSites(pen, map, sites, (site) => cssColour(colourOfSource(sources.ofSites[site] - 1)));
      if (now.hasCandidates) {
        const best = [...candidates.order.slice(0, BEST)].filter((row) => candidates.dpc[row] > 0);
        drawRings(
          pen,
          map.view,
          best.map((row) => [String(candidateName(run, row)), candidates.rows[row], candidates.cols[row]]),
          cssColour(colours.best),
        );
      }
      if (now.hasRestoring) {
        const best = [...upTo(restoring.best.length)].filter((row) => row < BEST / 2 || isChosen("places", row));
        drawRings(
          pen,
          map.view,
          best.map((row) => [`#${row + 1}`, restoring.rows[row], restoring.cols[row]]),
          cssColour(colours.place),
        );
      }
    },
    pick(index) {
      const [candidate, source] = [candidateAt(index), cells[index] - 1];
      if (candidate >= 0) choose("candidates", candidate, candidateInWords(run, candidate));
      else if (source >= 0) choose("sources", source, sourceInWords(run, source, nameOf(source + 1)));
      else choose(null, null, "");
    },
  };
  const tables = {
    sources: fates && sourceTable(data, map, nameOf, choose),
    candidates: candidates && candidateTable(data, map, choose),
    places: restoring && placeTable(data, map, choose),
  };
  if (hasPatches) map.openOn(map.boxAround((at) => colourAt(at) !== null));
  map.repaint();
}

await openPage("network", showChanges);
