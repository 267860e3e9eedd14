// Water over relief at the slider's level or, when the sea falls, the land that it joins; and the depressions.
import { startChart } from "#shell/chart.js";
import { addBar, addKey, cssColour } from "#shell/colours.js";
import { addNote, showChosen } from "#shell/dom.js";
import { drawDot, drawRings, drawSites, MARK_INK, strokeOutlines } from "#shell/marks.js";
import {
  areaText,
  cellText,
  counted,
  extent,
  figure,
  heightScaleTitle,
  heightText,
  inHeights,
  realValue,
  significant,
  upTo,
  valueText,
} from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { placeColumns } from "#shell/places.js";
import { startPlayer } from "#shell/player.js";
import { BARE, reliefPainter, washed, watered } from "#shell/relief.js";
import { Table } from "#shell/table.js";

/** The states of a cell. Water has one for each of some depths, from SHALLOWEST on. */
const [LAND, CALM, NOT_JOINED, NEWLY_JOINED, LATER_ISLAND, SHALLOWEST] = [0, 1, 2, 3, 4, 5];
const DEPTHS = 12;
const ISLAND = [156, 54, 181];
/** So many of the largest places have a ring. */
const RINGED = 5;
/** So few changed cells are drawn larger than they are while a cell is under two pixels, or a coast would not show. */
const FEW_CHANGED = 60000;

/** Heights and levels as they count up in the order of the flood, whichever way that goes. A void is never reached. */
function inFloodOrder({ grid, run }) {
  const heights = grid.values.map((height) => height * run.storedDirection);
  const levels = run.raised.map((level, at) => {
    if (run.unreached[at]) return Infinity;
    return Number.isNaN(level) ? heights[at] : level * run.storedDirection;
  });
  return { heights, levels, stages: run.stages.levels.map((level) => level * run.storedDirection) };
}

/** The stage with which others are compared: the water as it stands, or else the first that was asked for. */
function baseStage({ run }, stages) {
  if (run.standing !== null) return run.standing;
  if (run.asked.length > 0) return run.asked[0];
  if (!run.isFalling) return 0;
  const sea = run.relief.sea === null ? stages[stages.length >> 1] : run.relief.sea * run.storedDirection;
  return Math.max(
    0,
    stages.findLastIndex((stage) => stage <= sea),
  );
}

/** Returns the function that sets each cell's state with the flood at `now.level`, and returns the greatest depth. */
function stateFinder({ run }, { heights, levels }, base, now) {
  const depthAt = (at) => {
    if (levels[at] <= now.level) return levels[at] <= base && now.hasSea ? -1 : now.level - heights[at];
    return now.showsFull && levels[at] > heights[at] && levels[at] < Infinity ? levels[at] - heights[at] : NaN;
  };
  const rising = (states) => {
    let deepest = 0;
    for (let at = 0; at < states.length; at++) if (depthAt(at) > deepest) deepest = depthAt(at);
    for (let at = 0; at < states.length; at++) {
      const depth = depthAt(at);
      if (depth >= 0) states[at] = SHALLOWEST + (deepest > 0 ? Math.round(((DEPTHS - 1) * depth) / deepest) : 0);
      else if (depth < 0) states[at] = CALM;
      else states[at] = heights[at] <= now.level ? NOT_JOINED : LAND;
    }
    return deepest;
  };
  const falling = (states) => {
    for (let at = 0; at < states.length; at++) {
      // A cell at the sea's level is water.
      if (levels[at] >= now.level) states[at] = heights[at] < now.level ? NOT_JOINED : CALM;
      else if (now.showsFull && levels[at] > heights[at]) states[at] = LATER_ISLAND;
      else states[at] = levels[at] < base ? LAND : NEWLY_JOINED;
    }
    return 0;
  };
  return run.isFalling ? falling : rising;
}

function depressionColumns({ grid, run: { depressions, isFalling } }) {
  const { numbers, areas, areaUnit, volumes, volumeUnit, levels, depths } = depressions;
  const volume = { heading: `Volume (${volumeUnit})`, value: (row) => volumes[row] };
  const level = {
    isExact: true,
    value: (row) => realValue(grid, levels[row]),
    text: (row) => valueText(grid, levels[row], 6),
  };
  return [
    { heading: isFalling ? "Island" : "Depression", isName: true, value: (row) => numbers[row] },
    { heading: `Area (${areaUnit.name})`, value: (row) => areas[row] / areaUnit.size },
    ...(isFalling ? [] : [volume]),
    { heading: inHeights(grid, isFalling ? "Land bridge" : "Spills at"), ...level },
    {
      heading: inHeights(grid, isFalling ? "Top above it" : "Depth"),
      value: (row) => depths[row],
      text: (row) => figure(depths[row], 4),
    },
  ];
}

function depressionInWords({ grid, run: { depressions, isFalling } }, map, row) {
  const { numbers, areas, areaUnit, volumes, volumeUnit, levels, outletRows, outletCols } = depressions;
  const [area, level] = [areaText(areas[row], areaUnit), heightText(grid, levels[row])];
  const outlet = map.place(outletRows[row], outletCols[row]);
  if (isFalling) return `Island ${numbers[row]}: ${area}, joined over ${outlet} in a sea below ${level}.`;
  const volume = `${figure(volumes[row])} ${volumeUnit}`;
  return `Depression ${numbers[row]}: ${area}, holding ${volume}. It spills at ${level}, over ${outlet}.`;
}

/** Returns the function that tells the legend the greatest depth. */
function addLegend({ grid, palettes, sites, run }, baseText, toggleFull, { showsFull, hasSea, waterColours }) {
  if (sites.names.length > 0) addKey("dot", MARK_INK, "Site, where it starts");
  if (run.isFalling) {
    addKey("area", cssColour(palettes.calmWater), "Sea");
    addKey("area", cssColour(palettes.addedLand), `Joined only in a sea below ${baseText}`);
    addKey("area", cssColour(palettes.apart), "Land that is not joined");
    if (run.depressions.count > 0)
      addKey("area", cssColour(ISLAND), "An island in a higher sea", toggleFull, showsFull);
    return () => {};
  }
  if (hasSea) addKey("area", cssColour(palettes.calmWater), `Water at ${baseText}`);
  const depth = addBar(
    waterColours,
    `${heightScaleTitle(grid, hasSea ? "Flooded land, depth" : "Depth")} 0`,
    "",
  ).lastChild;
  addKey("area", cssColour(palettes.lowAndDry), "Low, but dry");
  if (run.depressions.count > 0) addKey("blank", "none", "Fill every depression", toggleFull, showsFull);
  return (deepest) => (depth.textContent = figure(deepest * Math.abs(grid.scaling?.scale ?? 1), 4));
}

/** The slider, with the curve of the area reached. `moved(stage)` is called before it is put into words. */
function startLevels({ grid, run }, base, now, moved) {
  const { levels, cells, areas, areaUnit } = run.stages;
  const heights = levels.map((level) => realValue(grid, level));
  // Beside a whole sea, what a rise adds would not show.
  const countsFrom = now.hasSea && !run.isFalling ? areas[base] : 0;
  const shown = areas.map((area) => (area - countsFrom) / areaUnit.size);
  const baseText = heightText(grid, levels[base]);
  const rising = now.hasSea ? `Flooded since ${baseText}` : "Area under water";
  const gapTo = (height, stage) => Math.abs(heights[stage] - height);
  const mark = startChart({
    title: `${run.isFalling ? "Land joined" : rising} (${areaUnit.name})`,
    xTitle: inHeights(grid, run.isFalling ? "Sea level" : "Water level"),
    style: "steps",
    xs: heights,
    ys: shown,
    xAxis: { range: extent(heights) },
    yAxis: { range: extent(shown) },
    pick: (height) => seek(heights.reduce((best, _, at) => (gapTo(height, at) < gapTo(height, best) ? at : best), 0)),
  });
  const seek = startPlayer({
    name: run.isFalling ? "Sea level, falling" : "Water level",
    first: run.asked.at(-1) ?? base,
    last: levels.length - 1,
    finestAt: run.hasStarts ? base : undefined,
    show(stage) {
      moved(stage);
      mark({ cursor: [heights[stage], shown[stage]] });
      const [level, area] = [heightText(grid, levels[stage]), areaText(areas[stage], areaUnit)];
      const added = areas[stage] - areas[base];
      const change = `${areaText(Math.abs(added), areaUnit)} ${added > 0 ? "more" : "less"}`;
      const since = stage === base ? "" : `; ${change} than at ${baseText}`;
      const status = run.isFalling ? `Sea at ${level}: ${area} of land joined` : `Water at ${level}: ${area} reached`;
      const isFull = now.showsFull && !run.isFalling && run.depressions.count > 0;
      const full = isFull ? ". The map also shows every depression full" : "";
      if (now.hasSea && !run.isFalling && stage > base) {
        const lost = `Water at ${level} floods ${areaText(added, areaUnit)} of land`;
        return [
          lost,
          `That land is dry at ${baseText}. In all, water covers ${area}, or ${counted(cells[stage], "cell")}${full}`,
        ];
      }
      return [status, counted(cells[stage], "cell") + since + full];
    },
  });
  return seek;
}

/** Draws some of the map's cells two pixels wide, if they are less. */
function enlarge(pen, map, indices, colour) {
  if (map.view.cellSize * map.grid.factor >= 2) return;
  pen.fillStyle = cssColour(colour);
  for (const at of indices) pen.fillRect(...map.cornerOf(...map.cellOf(at), 2, 2), 2, 2);
}

/** Rings the first few of some places, and writes their areas. */
function drawLargest(pen, map, { areas, areaUnit, rows, cols }, colour) {
  const ring = (at) => [
    areaText(significant(areas[at] / areaUnit.size, 3) * areaUnit.size, areaUnit),
    rows[at],
    cols[at],
  ];
  drawRings(pen, map.view, Array.from(upTo(Math.min(RINGED, areas.length)), ring), cssColour(colour));
}

function changedLandTable({ grid, run }, map, choose) {
  const { count, cells, areas, areaUnit, rows, cols } = run.changed;
  if (areas.length < count) addNote(`The table has the ${figure(areas.length)} largest of ${figure(count)} places.`);
  return new Table({
    name: "land",
    title: `Land ${run.isFalling ? "joined" : "flooded"} at ${heightText(grid, run.stages.levels[run.asked.at(-1)])}`,
    ordered: "the largest first",
    columns: [
      { heading: "Place", isName: true, value: (piece) => piece + 1 },
      { heading: `Area (${areaUnit.name})`, value: (piece) => areas[piece] / areaUnit.size },
      ...placeColumns(grid, rows, cols),
    ],
    count: areas.length,
    pageRows: RINGED,
    pick(piece) {
      choose(piece);
      map.visitAll(rows[piece], cols[piece], (index) => cells[index] === piece + 1);
    },
  });
}

function addNotes({ grid, run }) {
  const { depressions, stages } = run;
  if (!run.hasStarts)
    addNote(`The flood starts from the whole edge of the map${run.drainsVoids ? ", and from every void" : ""}.`);
  if (run.isFalling && run.asked.length === 0 && run.hasStarts && depressions.levels.includes(stages.levels[0])) {
    const height = valueText(grid, stages.levels[0]);
    addNote(`Levels stop at the start's own height, ${height}, so the higher ground around it counts as an island.`);
  }
  if (depressions.numbers.length < depressions.count) {
    addNote(`The table has the ${figure(depressions.numbers.length)} largest of ${figure(depressions.count)}.`);
  }
}

function showFlood(data, map) {
  const { grid, palettes, sites, run } = data;
  const { depressions } = run;
  const outletInk = cssColour(run.outletColour);
  const flood = inFloodOrder(data);
  const base = baseStage(data, flood.stages);
  const now = { stage: 0, level: 0, showsFull: run.asked.length === 0 };
  now.hasSea = run.hasStarts || run.standing !== null;
  now.waterColours = now.hasSea ? palettes.addedWater.toReversed() : palettes.water;
  const states = new Uint8Array(grid.values.length);
  const findStates = stateFinder(data, flood, flood.stages[base], now);
  const depths = Array.from({ length: DEPTHS }, (_, at) =>
    watered(now.waterColours[Math.round((255 * at) / (DEPTHS - 1))]),
  );
  const notJoined = washed(run.isFalling ? palettes.apart : palettes.lowAndDry, 0.85);
  const [joined, island] = [washed(palettes.addedLand, 0.85), washed(ISLAND, 0.6)];
  const washes = [BARE, watered(palettes.calmWater), notJoined, joined, island, ...depths];
  const paintRelief = reliefPainter(data, washes, { drawsSea: now.showsFull && !run.isFalling && !now.hasSea });

  let changed = [];

  map.layers = {
    paint(pixels) {
      tellDepth(findStates(states));
      paintRelief(pixels, states);
      const isChanged = (state) =>
        run.isFalling ? state === NEWLY_JOINED : now.hasSea && !now.showsFull && state >= SHALLOWEST;
      changed = upTo(states.length).filter((at) => isChanged(states[at]));
    },
    text: (index) => cellText(grid, grid.values[index]),
    describe: (index) => heightText(grid, grid.values[index]),
    readSite: (site) => ({ value: heightText(grid, sites.values[site]) }),
    detail(index) {
      if (Number.isNaN(grid.values[index])) return "";
      if (run.unreached[index]) return "Voids cut it off from every start";
      const level = heightText(grid, flood.levels[index] * run.storedDirection);
      const isReached = run.isFalling ? flood.levels[index] < now.level : flood.levels[index] <= now.level;
      if (run.isFalling) return `${isReached ? "Joined" : "Not joined"} now; joined in a sea below ${level}`;
      if (!isReached && states[index] >= SHALLOWEST) return `In a depression that fills to ${level}`;
      return `${isReached ? "Under water" : "Dry"} now; water reaches it at ${level}`;
    },
    overlay(pen) {
      if (changed.length <= FEW_CHANGED)
        enlarge(pen, map, changed, run.isFalling ? palettes.addedLand : now.waterColours[128]);
      const [row, piece] = [table.chosen, ofLand?.chosen ?? null];
      if (piece !== null) strokeOutlines(pen, map, (index) => run.changed.cells[index] === piece + 1, 1.5);
      const ringed = now.showsFull ? depressions : now.stage === run.asked.at(-1) && run.changed;
      if (ringed && row === null && piece === null && !map.hasText) drawLargest(pen, map, ringed, palettes.ring);
      if (row !== null) {
        strokeOutlines(pen, map, (index) => depressions.cells[index] === row + 1, 1.5);
        drawDot(
          pen,
          ...map.view.centre(depressions.outletRows[row], depressions.outletCols[row]),
          6,
          outletInk,
          MARK_INK,
        );
      }
      drawSites(pen, map, sites, () => MARK_INK);
    },
    pick(index) {
      if (run.changed?.cells[index] && now.stage === run.asked.at(-1)) choosePiece(run.changed.cells[index] - 1);
      else choose(depressions.cells[index] ? depressions.cells[index] - 1 : null);
    },
  };
  const toggleFull = (isOn) => {
    now.showsFull = isOn;
    seek(now.stage);
    map.repaint();
  };
  const tellDepth = addLegend(data, heightText(grid, run.stages.levels[base]), toggleFull, now);
  if (depressions.count > 0) addKey("dot", outletInk, `${run.isFalling ? "Land bridge" : "Outlet"} of the chosen one`);
  if (!map.hasText && (run.changed?.count || (now.showsFull && depressions.count)))
    addKey("ring", cssColour(palettes.ring), "The largest");
  addNotes(data);

  const isOnSlider = (row) =>
    depressions.levels[row] * run.storedDirection <= flood.stages.at(-1) &&
    depressions.levels[row] * run.storedDirection >= flood.stages[0];
  function choose(row) {
    table.choose(row);
    ofLand?.choose(null);
    const remark = row === null || isOnSlider(row) ? "" : " That level is beyond the slider.";
    showChosen(row === null ? "" : depressionInWords(data, map, row) + remark);
    map.redraw();
  }
  function choosePiece(piece) {
    choose(null);
    seek(run.asked.at(-1));
    ofLand.choose(piece);
    const { areas, areaUnit, rows, cols } = run.changed;
    showChosen(
      `Place ${piece + 1}: ${areaText(areas[piece], areaUnit)}, around ${map.place(rows[piece], cols[piece])}.`,
    );
  }
  const ofLand = run.changed && changedLandTable(data, map, choosePiece);
  const rows = [...upTo(depressions.numbers.length)];
  const beyond = rows.filter((row) => !isOnSlider(row));
  const table = new Table({
    title: run.isFalling ? "Islands" : "Depressions",
    ordered: `the largest ${run.isFalling ? "" : "volume "}first${beyond.length > 0 ? ", within the slider and then beyond" : ""}`,
    columns: depressionColumns(data),
    moreSaved: placeColumns(grid, depressions.outletRows, depressions.outletCols, run.isFalling ? "Bridge" : "Outlet"),
    order: [...rows.filter(isOnSlider), ...beyond],
    isFaint: (row) => !isOnSlider(row),
    pick(row) {
      choose(row);
      const box = map.boxAround((index) => depressions.cells[index] === row + 1);
      map.visit(depressions.rows[row], depressions.cols[row], box);
      // The level at which it is joined tells an island's story.
      const stage = flood.stages.indexOf(depressions.levels[row] * run.storedDirection);
      if (run.isFalling && stage >= 0) seek(stage);
    },
  });
  if (beyond.length > 0) addNote("Rows whose level is beyond the slider are faint, and come last.");
  const seek = startLevels(data, base, now, (stage) => {
    now.stage = stage;
    now.level = flood.stages[stage];
    map.repaint();
  });
  if (run.changed) map.openOn(map.boxAround((at) => run.changed.cells[at] > 0));
  else if (now.showsFull) map.openOn(map.boxAround((at) => depressions.cells[at] > 0));
}

await openPage("flood", showFlood);
