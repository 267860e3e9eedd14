// The relief, what a band connects while the reader moves its ends, and the route.
import { startChart } from "./chart.js";
import { addKey, addScale, BLACK, cssColour, mix, pixel, WHITE } from "./colours.js";
import { addNote, byId } from "./dom.js";
import { drawDot, drawSites, MARK_INK, strokeRimmed, traceCells } from "./marks.js";
import { brief, clamp, counted, countUpTo, distinct, extent, grouped, realValue, valueText } from "./numbers.js";
import { openPage } from "./page.js";
import { startPlayer } from "./player.js";
import { startTable } from "./table.js";

const [OUTSIDE, APART, CONNECTED] = [0, 1, 2];
const CORRIDOR = [24, 118, 210];
const ELSEWHERE = [150, 205, 240];
const ROUTE = "#d9480f";

/** Turns to CONNECTED the cells marked APART that join `start`, a run of a row at a time. */
function flood(states, cols, start, hasCorners) {
  const waiting = [start];
  while (waiting.length > 0) {
    let left = waiting.pop();
    if (states[left] !== APART) continue;
    const first = left - (left % cols);
    let right = left;
    while (left > first && states[left - 1] === APART) left--;
    while (right < first + cols - 1 && states[right + 1] === APART) right++;
    states.fill(CONNECTED, left, right + 1);
    const [from, to] = [Math.max(first, left - hasCorners), Math.min(first + cols - 1, right + hasCorners)];
    for (const shift of [-cols, cols].filter((shift) => first + shift >= 0 && first + shift < states.length)) {
      for (let at = from + shift; at <= to + shift; at++) {
        if (states[at] === APART && (at === from + shift || states[at - 1] !== APART)) waiting.push(at);
      }
    }
  }
}

/** Any band between two of the map's heights, flooded here. `connect` returns whether each site is reached. */
function floodedBands({ grid, sites, run }) {
  const heights = distinct(grid.values);
  const [low, high] = (run.best ?? [heights[0], heights.at(-1)]).map((height) => ({
    heights,
    start: countUpTo(heights, height) - 1,
    text: (step) => valueText(grid, heights[step]),
  }));
  const indices = [...sites.rows].map((row, site) => row * grid.cols + sites.cols[site]);
  const connect = (states) => {
    flood(states, grid.cols, indices[0], Number(run.hasCorners));
    return indices.map((index) => states[index] === CONNECTED);
  };
  return { low, high, connect };
}

/** The few bands that the engine tried on the whole grid. */
function triedBands({ run: { tried } }) {
  const [low, high] = [tried.low, tried.high].map((end) => ({ ...end, text: (step) => end.texts[step] }));
  const connect = (states, lowStep, highStep) => {
    const bit = 1 << (lowStep * high.heights.length + highStep);
    for (let at = 0; at < states.length; at++) if (tried.cells[at] & bit) states[at] = CONNECTED;
    return [...tried.sites].map((bits) => Boolean(bits & bit));
  };
  addNote("The handles stop only at a few heights, for which landbridge searched the whole grid.");
  return { low, high, connect };
}

/** Returns the function that paints the relief, tinted by each cell's state. */
function reliefPainter({ grid, palettes, run }, isSmall) {
  const { values } = grid;
  const placeOf = addScale(grid, palettes.heights, "Height");
  const shades = run.shades + 1;
  const inks = new Int32Array(3 * 256 * shades).map((_, at) => {
    const [state, place] = [Math.floor(at / shades / 256), Math.floor(at / shades) % 256];
    const colour = mix(palettes.heights[place], [WHITE, ELSEWHERE, CORRIDOR][state], [0, 0.7, 0.68][state]);
    // Shadows would only confuse a grid that is read cell by cell.
    const light = isSmall ? 0 : (at % shades) / run.shades - 0.5;
    return pixel(light < 0 ? mix(colour, BLACK, -light * 0.95) : mix(colour, WHITE, light * 0.7));
  });
  const nodata = pixel(palettes.nodata);
  return (pixels, states) => {
    for (let at = 0; at < pixels.length; at++) {
      const ink = (states[at] * 256 + placeOf(values[at])) * shades + run.shade[at];
      pixels[at] = Number.isNaN(values[at]) ? nodata : inks[ink];
    }
  };
}

/** Ties the two handles to `show(lowStep, highStep)`. */
function startHandles(bands, show) {
  const ends = ["low", "high"];
  const update = () => {
    for (const end of ends) byId(`${end}-value`).value = byId(end).ariaValueText = bands[end].text(byId(end).value);
    show(...ends.map((end) => byId(end).valueAsNumber));
  };
  const reset = () => {
    for (const end of ends) Object.assign(byId(end), { max: bands[end].heights.length - 1, value: bands[end].start });
    update();
  };
  for (const end of ends) byId(end).addEventListener("input", update);
  byId("best").addEventListener("click", reset);
  byId("handles").hidden = false;
  reset();
}

/** Walks the route, calling `moved(step)`. Returns the function that marks the profile. */
function startProfile({ grid, run: { route } }, moved) {
  const heights = route.heights.map((height) => realValue(grid, height));
  const [least, most] = extent(heights);
  const margin = (most - least) / 8 || 1;
  const mark = startChart({
    title: "Height along the route, with the band shaded",
    xTitle: `Distance (${route.unit})`,
    style: "line",
    xs: route.distances,
    ys: heights,
    xAxis: { range: [0, route.distances.at(-1)] },
    yAxis: { range: [least - margin, most + margin] },
    pick: (distance) => seek(countUpTo(route.distances, distance) - 1),
  });
  const seek = startPlayer({
    name: "Place on the route",
    first: 0,
    last: heights.length - 1,
    show(step) {
      moved(step);
      mark({ cursor: [route.distances[step], heights[step]] });
      const [walked, whole] = [route.distances[step], route.distances.at(-1)].map((length) => brief(length, 5));
      return `Route: ${walked} of ${whole} ${route.unit}, at height ${valueText(grid, route.heights[step])}`;
    },
  });
  return mark;
}

function showBand(data, map) {
  const { grid, sites, run } = data;
  const { route } = run;
  const bands = run.tried ? triedBands(data) : floodedBands(data);
  const states = new Uint8Array(grid.values.length);
  const paintRelief = reliefPainter(data, Math.max(map.rows, map.cols) <= 50);
  const nameOf = (site) => sites.names[site] || `Site ${site + 1}`;
  const now = { reached: [], step: 0, hasRoute: run.best !== null };

  map.layers = {
    paint: (pixels) => paintRelief(pixels, states),
    text: (index) => (Number.isNaN(grid.values[index]) ? "" : valueText(grid, grid.values[index], 4)),
    describe: (index) => valueText(grid, grid.values[index]) + ["", ", in the band", ", connected"][states[index]],
    overlay(pen) {
      const { view } = map;
      const width = clamp(view.cellSize / 10, 1.8, 4);
      if (now.hasRoute) {
        pen.beginPath();
        traceCells(pen, view, route, 0, route.rows.length);
        strokeRimmed(pen, ROUTE, width);
      }
      if (run.pass) drawDot(pen, ...view.centre(...run.pass), 8, "#ffd43b", MARK_INK);
      drawSites(pen, map, sites, (site) => now.reached[site]);
      if (now.step === 0) return;
      pen.beginPath();
      pen.arc(...view.centre(route.rows[now.step], route.cols[now.step]), Math.max(7, view.cellSize / 4), 0, 7);
      strokeRimmed(pen, ROUTE, 3);
    },
  };
  addKey("area", cssColour(mix(CORRIDOR, WHITE, 0.25)), "Connected to the first site");
  addKey("area", cssColour(ELSEWHERE), "Elsewhere in the band");
  addKey("dot", MARK_INK, "Site");
  addKey("dot", "#fff", "Site cut off");
  if (run.pass) addKey("dot", "#ffd43b", "Pass");
  const toggleRoute = (isOn) => {
    now.hasRoute = isOn;
    map.redraw();
  };
  if (run.best) addKey("line", ROUTE, "Route in the best band", toggleRoute);
  else byId("best").textContent = "Back to all heights";

  const refreshTable = startTable({
    title: "Sites",
    headings: ["Site", "Row", "Column", "Height", "Connected"],
    count: sites.names.length,
    cells: (site) => [
      nameOf(site),
      sites.rows[site],
      sites.cols[site],
      valueText(grid, run.siteHeights[site]),
      now.reached[site] ? "yes" : "no",
    ],
    isFaint: (site) => !now.reached[site],
    pick: (site) => map.view.visit(...[sites.rows, sites.cols].map((all) => [all[site] - 20, all[site] + 20])),
  });
  const walk = (step) => {
    now.step = step;
    map.redraw();
  };
  const mark = route.rows.length > 0 ? startProfile(data, walk) : null;
  startHandles(bands, (lowStep, highStep) => {
    const [low, high] = [bands.low.heights[lowStep], bands.high.heights[highStep]];
    const { values } = grid;
    for (let at = 0; at < states.length; at++) states[at] = values[at] >= low && values[at] <= high ? APART : OUTSIDE;
    now.reached = bands.connect(states, lowStep, highStep);
    const [reached, all] = [now.reached.filter(Boolean).length, now.reached.length];
    const some = `${grouped(reached)} of ${counted(all, "site")} connected to ${nameOf(0)}`;
    const verdict = reached === all ? `All ${grouped(all)} sites connect` : some;
    byId("verdict").textContent = reached === 0 ? `${nameOf(0)} is outside the band` : all === 1 ? some : verdict;
    mark?.({ shaded: [low, high].map((height) => realValue(grid, height)) });
    refreshTable();
    map.repaint();
  });
}

await openPage("band", showBand);
