// The summits above a least prominence and, for the chosen one, its saddle and its parent.
import { countAxis, startChart } from "#shell/chart.js";
import { addKey, cssColour } from "#shell/colours.js";
import { addNote, showChosen } from "#shell/dom.js";
import { drawDot, drawLabels, MARK_INK, strokeRimmed, traceCells } from "#shell/marks.js";
import {
  cellText,
  counted,
  countUpTo,
  distinct,
  extent,
  figure,
  heightText,
  inHeights,
  realValue,
  upTo,
  valueText,
  withHeightUnit,
} from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { placeColumns } from "#shell/places.js";
import { startPlayer } from "#shell/player.js";
import { BARE, reliefPainter, watered } from "#shell/relief.js";
import { Table } from "#shell/table.js";

const SADDLE = "#ffd43b";
/** With more peaks than the first, the page opens on about as many as the second. */
const [MANY, FEW] = [100, 40];
const MOST_IN_SIGHT = 5000;
const MOST_LABELS = 10;

function drawTriangle(pen, x, y, radius, pointsDown, fill) {
  const up = pointsDown ? radius : -radius;
  pen.beginPath();
  pen.moveTo(x, y + up);
  for (const side of [0.87, -0.87]) pen.lineTo(x + side * radius, y - up / 2);
  pen.closePath();
  Object.assign(pen, { fillStyle: fill, strokeStyle: MARK_INK, lineWidth: 1 }).fill();
  pen.stroke();
}

/** The first `count` peaks that are in sight, each as [peak, x, y]. */
function peaksInSight(view, run, count) {
  const inSight = [];
  for (let peak = 0; peak < count && inSight.length < MOST_IN_SIGHT; peak++) {
    const [x, y] = view.centre(run.rows[peak], run.cols[peak]);
    if (view.isInSight(x, y)) inSight.push([peak, x, y]);
  }
  return inSight;
}

/** Lines from a peak to its saddle, and on to its parent. */
function drawWayToParent(pen, view, run, peak, noun) {
  const { rows, cols, parents } = run.saddles;
  const summit = view.centre(run.rows[peak], run.cols[peak]);
  if (Number.isNaN(parents[peak])) return [[`${noun} ${peak + 1}`, ...summit]];
  const saddle = view.centre(rows[peak], cols[peak]);
  const parent = view.centre(run.rows[parents[peak]], run.cols[parents[peak]]);
  pen.beginPath();
  const way = (ofPeaks, ofSaddles) => [ofPeaks[peak], ofSaddles[peak], ofPeaks[parents[peak]]];
  traceCells(pen, view, { rows: way(run.rows, rows), cols: way(run.cols, cols) }, 0, 3);
  strokeRimmed(pen, MARK_INK, 1.6);
  drawDot(pen, ...saddle, 6, SADDLE, MARK_INK);
  return [
    [`${noun} ${peak + 1}`, ...summit],
    ["Saddle", ...saddle],
    [`Parent: ${parents[peak] + 1}`, ...parent],
  ];
}

const prominenceText = ({ grid, run }, peak) => withHeightUnit(grid, figure(run.prominences[peak]));

function peakInWords({ grid, run }, map, peak, noun) {
  const { rows, cols, heights, parents } = run.saddles;
  const [height, prominence] = [heightText(grid, run.heights[peak]), prominenceText({ grid, run }, peak)];
  const words = [`${noun} ${peak + 1} has a height of ${height} and a prominence of ${prominence}.`];
  if (Number.isNaN(parents[peak])) {
    words.push(
      `It has no saddle, and counts from the ${run.arePits ? "highest" : "lowest"} ground that it is joined to.`,
    );
  } else {
    const parent = `${noun.toLowerCase()} ${parents[peak] + 1}, at ${heightText(grid, run.heights[parents[peak]])}`;
    words.push(`Its saddle is at ${heightText(grid, heights[peak])}, in ${map.place(rows[peak], cols[peak])}.`);
    words.push(`Its parent is ${parent}.`);
  }
  if (!run.certain[peak]) words.push("Ground off the map or in a void could change this.");
  return words.join(" ");
}

function peakColumns({ grid, run }, noun) {
  const heightsOf = (all) => ({
    isExact: true,
    value: (peak) => (Number.isNaN(all[peak]) ? NaN : realValue(grid, all[peak])),
    text: (peak) => (Number.isNaN(all[peak]) ? "" : valueText(grid, all[peak], 6)),
  });
  const prominence = (peak) => figure(run.prominences[peak]) + (run.certain[peak] ? "" : "?");
  const parent = (peak) => run.saddles.parents[peak] + 1;
  return [
    { heading: noun, isName: true, value: (peak) => peak + 1 },
    { heading: inHeights(grid, "Height"), ...heightsOf(run.heights) },
    {
      heading: "Prominence",
      savedHeading: inHeights(grid, "Prominence"),
      value: (peak) => run.prominences[peak],
      text: prominence,
    },
    { heading: "Saddle", savedHeading: inHeights(grid, "Saddle"), ...heightsOf(run.saddles.heights) },
    { heading: "Parent", value: parent, text: (peak) => String(parent(peak) || "") },
  ];
}

/** The slider of the least prominence. `changed(count)` is told how many peaks have that. */
function startThreshold({ grid, run }, noun, changed) {
  const ascending = run.prominences.toReversed();
  const all = ascending.length;
  // Each stop leaves a steady share fewer, so the great peaks go one by one.
  const stops = distinct(Array.from(upTo(401), (step) => run.prominences[Math.round(all ** (step / 400)) - 1]));
  const counts = stops.map((least) => all - ascending.indexOf(least));
  const mark = startChart({
    title: `${noun}s of at least each prominence`,
    xTitle: inHeights(grid, "Prominence"),
    style: "steps",
    // The count drops just past each prominence.
    xs: [0, ...stops],
    ys: [...counts, counts.at(-1)],
    xAxis: { range: [0, stops.at(-1)] },
    yAxis: countAxis(counts),
    pick: (prominence) => seek(countUpTo(stops, prominence)),
  });
  const seek = startPlayer({
    name: "Least prominence",
    first:
      all > MANY
        ? Math.max(
            0,
            counts.findLastIndex((count) => count >= FEW),
          )
        : 0,
    last: stops.length - 1,
    show(step) {
      changed(counts[step]);
      mark({ cursor: [stops[step], counts[step]] });
      const some = `${figure(counts[step])} of ${counted(run.count, noun.toLowerCase())}`;
      return [`${some} with a prominence of at least ${withHeightUnit(grid, figure(stops[step]))}`];
    },
  });
}

function showPeaks(data, map) {
  const { grid, palettes, run } = data;
  const noun = run.arePits ? "Pit" : "Peak";
  const states = new Uint8Array(grid.values.length);
  const paintRelief = reliefPainter(data, [BARE, watered(palettes.calmWater)], { drawsSea: true });
  const [certain, uncertain] = [palettes.summit, palettes.uncertainSummit].map(cssColour);
  const peakAt = new Map([...run.rows].map((row, peak) => [map.keyOf(row, run.cols[peak]), peak]).reverse());
  let shown = 0;

  map.layers = {
    paint(pixels) {
      const level = run.saddles.heights[table.chosen ?? -1];
      const down = Math.sign(grid.scaling?.scale ?? 1);
      for (let at = 0; at < states.length; at++) states[at] = (level - grid.values[at]) * down > 0;
      paintRelief(pixels, states);
    },
    text: (index) => cellText(grid, grid.values[index]),
    describe: (index) => heightText(grid, grid.values[index]),
    detail: (_, cell) => map.layers.readCell(...cell)?.detail,
    readCell(row, col) {
      const peak = peakAt.get(map.keyOf(row, col));
      if (peak === undefined) return null;
      const detail = `${noun} ${peak + 1}, with a prominence of ${prominenceText(data, peak)}`;
      return { value: heightText(grid, run.heights[peak]), detail };
    },
    overlay(pen) {
      const { view } = map;
      const inSight = peaksInSight(view, run, shown);
      map.marks = inSight.map(([peak]) => [run.rows[peak], run.cols[peak]]);
      const labels =
        table.chosen === null
          ? inSight.slice(0, MOST_LABELS).map(([peak, x, y]) => [`${noun} ${peak + 1}`, x, y])
          : drawWayToParent(pen, view, run, table.chosen, noun);
      // A printed value has the middle of its cell.
      const lift = map.hasText ? view.cellHeight * 0.3 : 0;
      const size = Math.min(1, view.width / 700);
      for (const [peak, x, y] of inSight.toReversed()) {
        const radius = 3 + 11 * size * (Math.sqrt(run.prominences[peak] / run.prominences[0]) || 0);
        drawTriangle(pen, x - lift, y - lift, radius, run.arePits, run.certain[peak] ? certain : uncertain);
      }
      drawLabels(pen, view, labels, 12 + lift);
    },
    pick(_, x, y, cell) {
      const gapTo = ([, atX, atY]) => Math.hypot(atX - x, atY - y);
      const near = peaksInSight(map.view, run, shown).filter((peak) => gapTo(peak) < 14);
      choose(peakAt.get(map.keyOf(...cell)) ?? near.sort((one, other) => gapTo(one) - gapTo(other))[0]?.[0] ?? null);
    },
  };
  const shape = run.arePits ? "pit" : "summit";
  addKey(shape, certain, `${noun}, the more prominent the larger`);
  addKey(shape, uncertain, "Uncertain (?)");
  addKey("dot", SADDLE, "Saddle of the chosen one");
  addKey("area", cssColour(palettes.calmWater), "Below that saddle");
  if (run.count > 0)
    addNote(`Choose a ${noun.toLowerCase()} on the map or in the table, to see its saddle and its parent.`);
  if (run.rows.length < run.count) addNote(`The page has the ${figure(run.rows.length)} most prominent.`);

  function choose(peak) {
    table.choose(peak);
    showChosen(peak === null ? "" : peakInWords(data, map, peak, noun));
    map.repaint();
  }
  const table = new Table({
    title: `${noun}s`,
    ordered: "the most prominent first",
    columns: peakColumns(data, noun),
    moreSaved: [
      { heading: "Certain", value: (peak) => run.certain[peak] },
      ...placeColumns(grid, run.rows, run.cols),
      ...placeColumns(grid, run.saddles.rows, run.saddles.cols, "Saddle"),
    ],
    count: run.rows.length,
    isFaint: (peak) => peak >= shown,
    pick(peak) {
      choose(peak);
      const parent = run.saddles.parents[peak];
      const around = (ofPeaks, ofSaddles) => extent([ofPeaks[peak], ofSaddles[peak], ofPeaks[parent]]);
      const box = [around(run.rows, run.saddles.rows), around(run.cols, run.saddles.cols)];
      map.visit(run.rows[peak], run.cols[peak], Number.isNaN(parent) ? null : box);
    },
  });
  if (run.count === 0) return;
  startThreshold(data, noun, (count) => {
    shown = count;
    table.refresh();
    map.redraw();
  });
}

await openPage("peaks", showPeaks);
