// Streams and catchments on relief. Choosing a cell shows what drains to it, and where it drains.
import { addKey, cssColour } from "#shell/colours.js";
import { addNote, showChosen } from "#shell/dom.js";
import { crossesSeam, drawDot, drawSites, MARK_INK, siteName, strokeRimmed, traceCells } from "#shell/marks.js";
import { cellText, clamp, figure, heightText, upTo } from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { placeColumns } from "#shell/places.js";
import { BARE, reliefPainter, washed } from "#shell/relief.js";
import { indexIn, remember } from "#shell/state.js";
import { Table } from "#shell/table.js";

/** The states of a cell. Each colour of the catchments has one, from FIRST_COLOUR on. */
const [LAND, UPSTREAM, DIVIDE, FIRST_COLOUR] = [0, 1, 2, 3];
const UPSTREAM_COLOUR = [255, 190, 40];
const SIZES = 8;
/** A click this many pixels from a stream is meant for it. */
const STREAM_REACH = 5;

/** The cell that each drains to, or -1. */
function nextCells({ run }, map) {
  return Int32Array.from(run.ways, (way, at) => {
    const [row, col] = [Math.floor(at / map.cols) + Math.floor(way / 3) - 1, (at % map.cols) + (way % 3) - 1];
    const next = row * map.cols + ((col + map.cols) % map.cols);
    return next === at ? -1 : next;
  });
}

function upstreamOf(start, next, map) {
  const found = [start];
  for (const at of found) {
    const [row, col] = [Math.floor(at / map.cols), at % map.cols];
    const beside = new Set([-1, 0, 1].map((right) => (col + right + map.cols) % map.cols));
    for (let other = row - 1; other <= row + 1; other++) {
      for (const otherCol of beside)
        if (next[other * map.cols + otherCol] === at) found.push(other * map.cols + otherCol);
    }
  }
  return found;
}

/** The row and the column of the input that lie in the middle of one of the map's cells. */
function middleOf(map, at) {
  const { factor } = map.grid;
  return [Math.floor(at / map.cols), at % map.cols].map((place) => (place + 0.5) * factor - 0.5);
}

function areaWords({ areaUnits }, area, digits = 3) {
  const unit = areaUnits.findLast(({ size }) => size <= area) ?? areaUnits[0];
  return `${figure(area / unit.size, digits)} ${unit.name}`;
}

/** Returns the function that draws the streams, each as wide as it is large. */
function streamDrawer({ grid, run }, map, next) {
  const { least, greatest, widths, colour } = run.streams;
  const bySize = Array.from({ length: SIZES }, () => []);
  run.areas.forEach((area, at) => {
    if (area >= least && next[at] >= 0) {
      bySize[
        Math.min(SIZES - 1, Math.round(((SIZES - 1) * Math.log(area / least)) / Math.log(greatest / least)) || 0)
      ].push(at);
    }
  });
  const trace = (pen, at) => {
    const [from, to] = [middleOf(map, at), middleOf(map, next[at])];
    const [start, end] = [map.view.centre(...from), map.view.centre(...to)];
    if (crossesSeam(grid, from[1], to[1]) || !(map.view.isInSight(...start) || map.view.isInSight(...end))) return;
    pen.moveTo(...start);
    pen.lineTo(...end);
  };
  const stroke = (pen, width) =>
    Object.assign(pen, { strokeStyle: cssColour(colour), lineWidth: width, lineCap: "round" }).stroke();
  return (pen) => {
    if (map.hasText) {
      pen.beginPath();
      map.forEachInSight((at) => next[at] >= 0 && trace(pen, at));
      stroke(pen, widths[0]);
    }
    bySize.forEach((cells, size) => {
      pen.beginPath();
      for (const at of cells) trace(pen, at);
      stroke(
        pen,
        (widths[0] + (widths[1] - widths[0]) * (size / (SIZES - 1)) ** 1.5) * clamp(map.view.cellSize / 2, 0.8, 2),
      );
    });
  };
}

/** Each cell's state while none is chosen. */
function catchmentStates({ run: { catchments } }, map) {
  const { cells, colourOf } = catchments;
  const hasDivides = Math.max(map.rows, map.cols) > 300;
  const differs = (at, other) => other < cells.length && cells[other] !== cells[at];
  return Uint8Array.from(cells, (label, at) => {
    if (hasDivides && (differs(at, at + map.cols) || ((at + 1) % map.cols > 0 && differs(at, at + 1)))) return DIVIDE;
    return label ? FIRST_COLOUR + colourOf[label] : LAND;
  });
}

function catchmentColumns({ sites, run }) {
  const { numbers, areas, totals, isCutShort } = run.catchments;
  const unit = run.areaUnits.at(-1);
  const area = (heading, all) => ({
    heading: `${heading} (${unit.name})`,
    value: (row) => all[row] / unit.size,
    text: (row) => figure(all[row] / unit.size, 4),
  });
  const cutShort = { heading: "Cut short", value: (row) => (isCutShort[row] ? "perhaps" : "no") };
  if (sites.names.length === 0) {
    return [{ heading: "Catchment", isName: true, value: (row) => numbers[row] }, area("Area", areas), cutShort];
  }
  const name = { heading: "Site", isName: true, value: (row) => siteName(sites, row) };
  return [name, area("Own area", areas), area("In all", totals), cutShort];
}

function addLegend({ grid, palettes, sites, run }) {
  const { catchments, streams } = run;
  addKey("line", cssColour(streams.colour), `Drains ${areaWords(run, streams.least)} or more`);
  if (catchments.count > 0)
    addKey(
      "area",
      [...new Set(catchments.colourOf.slice(1, 50))].slice(0, 4).map((at) => catchments.colours[at]),
      "Catchment",
    );
  if (sites.names.length > 0) addKey("dot", MARK_INK, "Site");
  if (run.sinks.rows.length > 0) addKey("dot", cssColour(run.outletColour), "Sink");
  addKey("area", cssColour(UPSTREAM_COLOUR), "Drains to the chosen cell");
  addKey("line", cssColour(palettes.route), "Its way down");
  if (grid.factor > 1)
    addNote("Each block follows its largest stream, so the outline of what drains to one is not exact.");
  if (catchments.numbers.length < catchments.count) {
    addNote(`The table has the first ${figure(catchments.numbers.length)} of ${figure(catchments.count)}.`);
  }
}

/** The largest stream within a few pixels of a cell, or else that cell. */
function nearestStream({ run }, map, index) {
  const reach = Math.floor(STREAM_REACH / (map.view.cellSize * map.grid.factor));
  const [row, col] = [Math.floor(index / map.cols), index % map.cols];
  let best = index;
  for (let other = Math.max(0, row - reach); other <= Math.min(map.rows - 1, row + reach); other++) {
    for (let otherCol = Math.max(0, col - reach); otherCol <= Math.min(map.cols - 1, col + reach); otherCol++) {
      const at = other * map.cols + otherCol;
      if (run.areas[at] >= run.streams.least && !(run.areas[at] <= run.areas[best])) best = at;
    }
  }
  return run.areas[index] >= run.streams.least ? index : best;
}

function showDrain(data, map) {
  const { grid, palettes, sites, run } = data;
  const { catchments } = run;
  const next = nextCells(data, map);
  const plain = catchmentStates(data, map);
  const colours = catchments.colours.map((colour) => washed(colour, catchments.wash));
  const washes = [BARE, washed(UPSTREAM_COLOUR, 0.7), washed([24, 24, 28], 0.7), ...colours];
  const paintRelief = reliefPainter(data, washes, { drawsSea: true });
  const drawStreams = streamDrawer(data, map, next);
  addLegend(data);
  const catchmentName = (row) =>
    sites.names.length > 0 ? siteName(sites, row) : String(catchments.numbers[row] ?? row + 1);
  // A block follows its largest stream, which may miss the cell that stands for it.
  const placeOf = (at) => `${grid.factor > 1 ? "near" : "at"} ${map.place(...map.cellOf(at))}`;
  let [states, way] = [plain, null];

  /** `upstream` are the cells that drain to `start`. With no start, nothing is chosen. */
  function show(start, upstream, words) {
    [states, way] = [plain, null];
    if (start !== null) {
      states = plain.map((state) => (state === DIVIDE ? DIVIDE : LAND));
      for (const at of upstream) states[at] = UPSTREAM;
      const cells = [start];
      for (const at of cells) if (next[at] >= 0) cells.push(next[at]);
      const middles = cells.map((at) => middleOf(map, at));
      way = { rows: middles.map(([row]) => row), cols: middles.map(([, col]) => col) };
      words += cells.length > 1 ? ` Its water ends ${placeOf(cells.at(-1))}.` : " Its water ends there.";
    }
    showChosen(words);
    map.repaint();
  }
  const showNone = () => show(null, [], "Choose any cell to see what drains to it, and where it drains.");
  let chosen = null;

  map.layers = {
    paint: (pixels) => paintRelief(pixels, states),
    text: (index) => cellText(grid, grid.values[index]),
    describe: (index) => heightText(grid, grid.values[index]),
    detail(index) {
      if (Number.isNaN(run.areas[index])) return "";
      const label = catchments.cells[index];
      const drains = `${grid.factor > 1 ? "The largest stream in this block drains" : "Drains"} ${areaWords(run, run.areas[index])}`;
      return label ? `${drains}. Catchment: ${catchmentName(label - 1)}` : drains;
    },
    overlay(pen) {
      drawStreams(pen);
      run.sinks.rows.forEach((row, sink) =>
        drawDot(pen, ...map.view.centre(row, run.sinks.cols[sink]), 3.5, cssColour(run.outletColour), MARK_INK),
      );
      if (way) {
        pen.beginPath();
        traceCells(pen, map.view, way, 0, way.rows.length);
        strokeRimmed(pen, cssColour(palettes.route), 2.5);
      }
      drawSites(pen, map, sites, () => MARK_INK);
    },
    pick(index) {
      const start = nearestStream(data, map, index);
      chooseCell(start === chosen ? null : start);
    },
  };
  function chooseCell(start) {
    table.choose(null);
    chosen = start === null || Number.isNaN(run.areas[start]) ? null : start;
    if (chosen === null) return showNone();
    map.cursor.pin(...map.cellOf(start));
    show(
      start,
      upstreamOf(start, next, map),
      `The land that drains ${placeOf(start)} covers ${areaWords(run, run.areas[start])}.`,
    );
  }
  const table = new Table({
    title: sites.names.length > 0 ? "Catchments of the sites" : "Catchments",
    ordered: sites.names.length > 0 ? "" : "the largest first",
    columns: catchmentColumns(data),
    moreSaved: placeColumns(grid, catchments.rows, catchments.cols, "Outlet"),
    order: upTo(catchments.numbers.length),
    pick(row) {
      table.choose(row);
      const outlet = [catchments.rows[row], catchments.cols[row]];
      const isOwn = (at) => catchments.cells[at] === row + 1;
      chosen = map.indexOf(...outlet);
      // A reduced map knows a catchment better than it knows the ways.
      const upstream = grid.factor > 1 ? upTo(next.length).filter(isOwn) : upstreamOf(chosen, next, map);
      show(
        chosen,
        upstream,
        `${sites.names.length > 0 ? "" : "Catchment "}${catchmentName(row)} drains ${areaWords(run, catchments.totals[row], 4)}.`,
      );
      map.visitAll(...outlet, (at) => states[at] === UPSTREAM);
    },
  });
  showNone();
  remember(
    "outlet",
    () => (table.chosen === null ? chosen : null),
    (text) => chooseCell(indexIn(text, next.length)),
  );
  if (sites.names.length > 0) map.openOn(map.boxAround((at) => catchments.cells[at] > 0));
}

await openPage("drain", showDrain);
