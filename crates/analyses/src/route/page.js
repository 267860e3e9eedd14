// The way with its profile, or the rings of what is within reach.
import { startChart } from "#shell/chart.js";
import { addKey, colourOf, cssColour, mix, pixel } from "#shell/colours.js";
import { showChosen } from "#shell/dom.js";
import { drawSites, MARK_INK, strokeRimmed, traceCells } from "#shell/marks.js";
import {
  areaText,
  cellText,
  clamp,
  countUpTo,
  extent,
  figure,
  heightText,
  inHeights,
  upTo,
  withHeightUnit,
} from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { startPlayer } from "#shell/player.js";
import { BARE, reliefPainter, washed } from "#shell/relief.js";
import { groundText, namePatches, ofTheBlock, paintGround, sourceNames } from "#shell/sources.js";
import { Table } from "#shell/table.js";

/** A length with its unit or, with none, a time such as "2 h 11 min". */
function lengthText({ unit }, length) {
  if (unit) return `${figure(length, 5)} ${unit}`;
  const minutes = Math.round(60 * length);
  if (length < 1 / 6) return `${figure(60 * length, 2)} min`;
  return minutes < 60 ? `${minutes} min` : `${figure(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

/** Returns the function that paints the ground under each cell's ring, which is 0 for none. */
function groundPainter(data) {
  const { colours = [], wash } = data.run.rings ?? {};
  if (data.run.hasHeights)
    return reliefPainter(data, [BARE, ...colours.map((colour) => washed(colour, wash))], { drawsSea: true });
  const ground = paintGround(data);
  return (pixels, rings) =>
    ground.forEach(
      (ink, at) => (pixels[at] = rings[at] ? pixel(mix(colourOf(ink), colours[rings[at] - 1], wash)) : ink),
    );
}

/** Each of these adds its table and its slider, and returns what it adds to the map's layers. */
function showRings({ run }, map, shownRings) {
  const { names, areas, totals, areaUnit, colours, cells, lengths, towards } = run.rings;
  names.forEach((name, ring) => addKey("area", cssColour(colours[ring]), `Within ${name}`));
  const area = (heading, all) => ({
    heading: `${heading} (${areaUnit.name})`,
    value: (ring) => all[ring] / areaUnit.size,
    text: (ring) => figure(all[ring] / areaUnit.size, 4),
  });
  const table = new Table({
    title: "Rings",
    ordered: "the nearest first",
    columns: [
      { heading: "Within", isName: true, value: (ring) => ring, text: (ring) => names[ring] },
      area("In all", totals),
      area("Added", areas),
    ],
    count: names.length,
    pick: (ring) => seek(ring),
  });
  const seek = startPlayer({
    name: "Reach",
    first: names.length - 1,
    last: names.length - 1,
    show(last) {
      cells.forEach((ring, at) => (shownRings[at] = ring <= last + 1 ? ring : 0));
      table.choose(last);
      map.repaint();
      return [`${areaText(totals[last], areaUnit)} within ${names[last]}`];
    },
  });
  const way = towards ? "to the nearest source" : "from the nearest source";
  return { detail: (index) => (cells[index] ? `${lengthText(run, lengths[index])} ${way}.` : "Out of reach.") };
}

/** The heights along the way or, if there are none, how its length grows. */
function startProfile({ grid, run }, moved) {
  const { distances, lengths, heights } = run.legs;
  const isLong = run.groundUnit === "m" && distances.at(-1) >= 2000;
  const [unit, places] = isLong ? ["km", distances.map((metres) => metres / 1000)] : [run.groundUnit, distances];
  let known = heights.find((height) => !Number.isNaN(height)) ?? 0;
  const ys = run.hasHeights ? heights.map((height) => (known = Number.isNaN(height) ? known : height)) : lengths;
  const [least, most] = extent(ys);
  const margin = run.hasHeights ? (most - least) / 8 || 1 : 0;
  const mark = startChart({
    title: run.hasHeights ? inHeights(grid, "Height along the way") : `Length so far (${run.unit})`,
    xTitle: `Distance (${unit})`,
    style: "line",
    xs: places,
    ys,
    xAxis: { range: [0, places.at(-1)] },
    yAxis: { range: [least - margin, most + margin] },
    pick: (place) => seek(countUpTo(places, place) - 1),
  });
  const seek = startPlayer({
    name: "Place on the way",
    first: ys.length - 1,
    last: ys.length - 1,
    show(step) {
      moved(step);
      mark({ cursor: [places[step], ys[step]] });
      const height = run.hasHeights ? `, at a height of ${withHeightUnit(grid, figure(ys[step], 5))}` : "";
      return [`After ${lengthText(run, lengths[step])}`, `${figure(places[step], 4)} ${unit} along${height}`];
    },
  });
}

function showLegs(data, map) {
  const { legs, hasHeights, groundUnit } = data.run;
  if (legs.sizes.length === 0) return {};
  const ink = cssColour(data.palettes.route);
  const starts = [0];
  for (const size of legs.sizes) starts.push(starts.at(-1) + size);
  const along = (all) => (leg) => all[starts[leg + 1] - 1] - all[starts[leg]];
  const amount = (heading, value) => ({ heading, value, text: (leg) => figure(value(leg), 4) });
  const climbs = [
    amount(inHeights(data.grid, "Up"), (leg) => legs.ascents[leg]),
    amount(inHeights(data.grid, "Down"), (leg) => legs.descents[leg]),
  ];
  const lengthOf = along(legs.lengths);
  const table = new Table({
    title: "Legs",
    ordered: "in order",
    columns: [
      { heading: "From", isName: true, value: (leg) => legs.from[leg] },
      { heading: "To", isName: true, value: (leg) => legs.to[leg] },
      {
        heading: data.run.unit ? "Length" : "Time",
        savedHeading: data.run.unit ? `Length (${data.run.unit})` : "Time (h)",
        value: lengthOf,
        text: (leg) => lengthText(data.run, lengthOf(leg)),
      },
      amount(`Ground (${groundUnit})`, along(legs.distances)),
      ...(hasHeights ? climbs : []),
    ],
    count: legs.sizes.length,
    pick(leg) {
      table.choose(leg);
      showChosen(`${legs.from[leg]} to ${legs.to[leg]}: ${lengthText(data.run, lengthOf(leg))}.`);
      const box = [legs.rows, legs.cols].map((all) => extent(all.slice(starts[leg], starts[leg + 1])));
      map.view.visit(...box.map(([least, most]) => [least - 10, most + 10]));
    },
  });
  let now = 0;
  addKey("line", ink, "The way");
  startProfile(data, (step) => {
    now = step;
    map.redraw();
  });
  const stepAt = new Map([...legs.rows].map((row, step) => [map.indexOf(row, legs.cols[step]), step]).reverse());
  return {
    detail: (index) =>
      stepAt.has(index)
        ? ofTheBlock(data.grid, `On the way, after ${lengthText(data.run, legs.lengths[stepAt.get(index)])}.`)
        : "",
    overlay(pen) {
      for (const leg of upTo(legs.sizes.length)) {
        pen.beginPath();
        traceCells(pen, map.view, legs, starts[leg], starts[leg + 1]);
        strokeRimmed(pen, ink, clamp(map.view.cellSize / 10, 2, 4) * (leg === table.chosen ? 1.8 : 1));
      }
      pen.beginPath();
      pen.arc(...map.view.centre(legs.rows[now], legs.cols[now]), Math.max(8, map.view.cellSize / 4), 0, 2 * Math.PI);
      strokeRimmed(pen, ink, 3);
    },
  };
}

function showRoute(data, map) {
  const { grid, sites, run } = data;
  const shownRings = new Uint32Array(grid.values.length);
  const paintRings = groundPainter(data);
  if (run.sources) addKey("area", cssColour(run.sourceColour), "Source");
  map.layers = {
    paint(pixels) {
      paintRings(pixels, shownRings);
      run.cells?.forEach((source, at) => source && (pixels[at] = pixel(run.sourceColour)));
    },
    text: (index) => cellText(grid, grid.values[index]),
    describe: (index) => (run.hasHeights ? heightText(grid, grid.values[index]) : groundText(grid, index)),
  };
  const { detail, overlay } = run.rings ? showRings(data, map, shownRings) : showLegs(data, map);
  const patches = run.sources && upTo(run.sources.count).map((row) => row + 1);
  Object.assign(map.layers, {
    detail,
    overlay(pen) {
      overlay?.(pen);
      if (patches) namePatches(pen, map, run.sources, patches, sourceNames(data));
      drawSites(pen, map, sites, () => MARK_INK);
    },
  });
  map.repaint();
}

await openPage("route", showRoute);
