// The relief, what a band connects while the reader moves its ends, and the route.
import { startChart } from "#shell/chart.js";
import { addKey, cssColour, mix, WHITE } from "#shell/colours.js";
import { addNote, byId } from "#shell/dom.js";
import { drawDot, drawSites, MARK_INK, siteName, strokeRimmed, traceCells } from "#shell/marks.js";
import {
  cellText,
  clamp,
  countUpTo,
  distinct,
  extent,
  figure,
  grouped,
  heightText,
  inHeights,
  realValue,
  someOf,
  valueText,
  withHeightUnit,
} from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { placeColumns } from "#shell/places.js";
import { startPlayer } from "#shell/player.js";
import { BARE, reliefPainter, washed, watered } from "#shell/relief.js";
import { Slider } from "#shell/slider.js";
import { Table } from "#shell/table.js";
import { say } from "#shell/words.js";

const [OUTSIDE, APART, CONNECTED, BELOW] = [0, 1, 2, 3];
const CORRIDOR = [24, 118, 210];
const ELSEWHERE = [150, 205, 240];

/** Turns to CONNECTED the cells marked APART that join `start`, a run of a row at a time. */
function flood(states, { cols, wraps }, start, hasCorners) {
  const waiting = [start];
  while (waiting.length > 0) {
    let left = waiting.pop();
    if (states[left] !== APART) continue;
    const first = left - (left % cols);
    let right = left;
    while (left > first && states[left - 1] === APART) left--;
    while (right < first + cols - 1 && states[right + 1] === APART) right++;
    states.fill(CONNECTED, left, right + 1);
    if (wraps) {
      const across = [left === first && first + cols - 1, right === first + cols - 1 && first];
      const shifts = hasCorners ? [-cols, 0, cols] : [0];
      for (const at of across.filter((at) => at !== false)) waiting.push(...shifts.map((shift) => at + shift));
    }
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
    flood(states, grid, indices[0], Number(run.hasCorners));
    return indices.map((index) => states[index] === CONNECTED);
  };
  return { low, high, connect };
}

/** The few bands that the engine tried on the whole grid. */
function triedBands({ run: { tried } }) {
  const [low, high] = [tried.low, tried.high].map((end) => ({ ...end, text: (step) => grouped(end.texts[step]) }));
  const connect = (states, lowStep, highStep) => {
    const bit = 1 << (lowStep * high.heights.length + highStep);
    for (let at = 0; at < states.length; at++) if (tried.cells[at] & bit) states[at] = CONNECTED;
    return [...tried.sites].map((bits) => Boolean(bits & bit));
  };
  addNote(say("page.band.few-stops"));
  return { low, high, connect };
}

/** Ties the two handles to `show(lowStep, highStep)`. One that meets the other takes it along. */
function startHandles(bands, show) {
  const ends = ["low", "high"];
  const heightOf = (end) => bands[end].heights[sliders[end].step];
  const update = () => {
    for (const end of ends) byId(`${end}-value`).value = byId(end).ariaValueText = bands[end].text(sliders[end].step);
    show(...ends.map((end) => sliders[end].step));
  };
  const reset = () => {
    for (const end of ends) sliders[end].set(bands[end].start);
    update();
  };
  const pushes = {
    low: () => sliders.high.set(bands.high.heights.findIndex((height) => height >= heightOf("low"))),
    high: () => sliders.low.set(countUpTo(bands.low.heights, heightOf("high")) - 1),
  };
  const sliderOf = (end) => {
    const moved = () => {
      if (heightOf("low") > heightOf("high")) pushes[end]();
      update();
    };
    return new Slider(byId(end), { last: bands[end].heights.length - 1, finestAt: bands[end].start, moved });
  };
  const sliders = { low: sliderOf("low"), high: sliderOf("high") };
  byId("best").addEventListener("click", reset);
  byId("handles").hidden = false;
  reset();
}

/** Walks the route, calling `moved(step)`. Returns the functions that mark the profile and suspend the player. */
function startProfile({ grid, run: { route } }, moved) {
  const heights = route.heights.map((height) => realValue(grid, height));
  const [least, most] = extent(heights);
  const margin = (most - least) / 8 || 1;
  // On a grid with no size, a diagonal is one move like any other.
  const inMoves = route.unit === "cells";
  const places = inMoves ? route.distances.map((_, step) => step) : route.distances;
  const whole = inMoves
    ? say("page.band.moves", { moves: figure(places.at(-1)) })
    : `${figure(places.at(-1))} ${route.unit}`;
  const mark = startChart({
    title: inHeights(grid, say("page.band.chart")),
    xTitle: inMoves ? say("page.band.move-axis") : `Distance (${route.unit})`,
    style: "line",
    xs: places,
    ys: heights,
    xAxis: { range: [0, places.at(-1)], isWhole: inMoves },
    yAxis: { range: [least - margin, most + margin] },
    pick: (place) => seek(countUpTo(places, place) - 1),
  });
  const seek = startPlayer({
    name: say("page.band.slider"),
    first: 0,
    last: heights.length - 1,
    show(step) {
      moved(step);
      mark({ cursor: [places[step], heights[step]] });
      const height = heightText(grid, route.heights[step]);
      return [say("page.band.status", { done: figure(places[step]), whole, height })];
    },
  });
  return { mark, suspend: seek.suspend };
}

/** The verdict on a band that holds the first site, and the sites that it cuts off. */
function connectionWords(names, reached) {
  const cutOff = names.filter((_, site) => !reached[site]);
  const [sites, houses] = [figure(names.length), figure(names.length - 1)];
  if (cutOff.length === 0 && names.length > 1) return [say("page.band.all", { sites }), ""];
  const count = names.length - cutOff.length;
  const counts = { sites, houses, reached: figure(count), reached_houses: figure(count - 1), first: names[0] };
  return [say("page.band.some", counts), cutOff.length ? say("page.band.cut-off", { names: someOf(cutOff, 8) }) : ""];
}

/** The same for a band that leaves out the first site, and perhaps others. */
function outsideWords(names, heights, [low, high]) {
  const outside = names.filter((_, site) => site === 0 || heights[site] < low || heights[site] > high);
  const counts = { sites: figure(outside.length), houses: figure(outside.length - 1), first: names[0] };
  return [
    say(outside.length > 1 ? "page.band.several-outside" : "page.band.first-outside", counts),
    say("page.band.outside", { names: someOf(outside, 8) }),
  ];
}

/** Says which sites a band connects, and how its width compares with the best. */
function judgeBand({ grid, sites, run }, reached, band) {
  const names = reached.map((_, site) => siteName(sites, site));
  const [verdict, lost] = reached[0] ? connectionWords(names, reached) : outsideWords(names, run.siteHeights, band);
  byId("verdict").textContent = verdict;
  byId("cut-off").textContent = lost;
  if (grid.isRounded) return;
  const widthOf = ([low, high]) => withHeightUnit(grid, figure((high - low) * (grid.scaling?.scale ?? 1)));
  const widths = { width: widthOf(band), best: run.best && widthOf(run.best) };
  byId("width").textContent = say(run.best ? "page.band.width-and-best" : "page.band.width", widths);
}

/** Returns the washes of the states. Under the highest band lies a sea, so there the corridor is land. */
function addLegend({ palettes, run }) {
  const [connected, apart] = run.isRidge ? [palettes.ridge, palettes.apart] : [CORRIDOR, ELSEWHERE];
  addKey("area", cssColour(mix(connected, WHITE, 0.25)), say("page.band.connected-key"));
  addKey("area", cssColour(apart), say("page.band.elsewhere-key"));
  if (run.isRidge) addKey("area", cssColour(palettes.calmWater), say("page.band.sea-key"));
  addKey("dot", MARK_INK, say("page.band.site-key"));
  addKey("dot", "#fff", say("page.band.cut-off-key"));
  if (run.pass) addKey("dot", "#ffd43b", say("page.band.pass-key"));
  return [BARE, washed(apart, 0.7), washed(connected, 0.62), run.isRidge ? watered(palettes.calmWater) : BARE];
}

function siteColumns({ grid, sites, run }, isReached) {
  return [
    { heading: say("page.band.site"), isName: true, value: (site) => siteName(sites, site) },
    ...placeColumns(grid, sites.rows, sites.cols),
    {
      heading: inHeights(grid, say("page.height")),
      isExact: true,
      value: (site) => realValue(grid, run.siteHeights[site]),
      text: (site) => valueText(grid, run.siteHeights[site]),
    },
    { heading: say("page.band.joined"), value: (site) => say(isReached(site) ? "page.band.yes" : "page.band.no") },
  ];
}

function showBand(data, map) {
  const { grid, sites, run } = data;
  const { route } = run;
  const routeInk = cssColour(data.palettes.route);
  const bands = run.tried ? triedBands(data) : floodedBands(data);
  const states = new Uint8Array(grid.values.length);
  const paintRelief = reliefPainter(data, addLegend(data), { drawsSea: !run.isRidge });
  const now = { reached: [], step: 0, wantsRoute: true, holdsRoute: false };

  map.layers = {
    paint: (pixels) => paintRelief(pixels, states),
    text: (index) => cellText(grid, grid.values[index]),
    describe(index) {
      const height = heightText(grid, grid.values[index]);
      if (states[index] === CONNECTED) return say("page.band.connected", { height });
      return states[index] === APART ? say("page.band.in-range", { height }) : height;
    },
    overlay(pen) {
      const { view } = map;
      const hasRoute = now.wantsRoute && now.holdsRoute;
      if (hasRoute) {
        pen.beginPath();
        traceCells(pen, view, route, 0, route.rows.length);
        strokeRimmed(pen, routeInk, clamp(view.cellSize / 10, 1.8, 4));
      }
      if (run.pass) drawDot(pen, ...view.centre(...run.pass), 8, "#ffd43b", MARK_INK);
      drawSites(pen, map, sites, (site) => (now.reached[site] ? MARK_INK : "#fff"));
      if (now.step === 0 || !hasRoute) return;
      pen.beginPath();
      pen.arc(...view.centre(route.rows[now.step], route.cols[now.step]), Math.max(7, view.cellSize / 4), 0, 7);
      strokeRimmed(pen, routeInk, 3);
    },
    readSite: (site) => ({ value: heightText(grid, run.siteHeights[site]) }),
    pick: (_index, _x, _y, cell) => table.choose(map.cursor.siteAt(...cell)),
  };
  const toggleRoute = (isOn) => {
    now.wantsRoute = isOn;
    map.redraw();
  };
  if (run.best) addKey("line", routeInk, say("page.band.route-key"), toggleRoute);
  else byId("best").textContent = say("page.band.all-heights");

  const table = new Table({
    title: say("page.band.table"),
    columns: siteColumns(data, (site) => now.reached[site]),
    count: sites.names.length,
    isFaint: (site) => !now.reached[site],
    pick(site) {
      table.choose(site);
      map.visit(sites.rows[site], sites.cols[site]);
    },
  });
  const walk = (step) => {
    now.step = step;
    map.redraw();
  };
  const profile = route.rows.length > 0 ? startProfile(data, walk) : null;
  startHandles(bands, (lowStep, highStep) => {
    const [low, high] = [bands.low.heights[lowStep], bands.high.heights[highStep]];
    const { values } = grid;
    const under = run.isRidge ? BELOW : OUTSIDE;
    for (let at = 0; at < states.length; at++) {
      states[at] = values[at] < low ? under : values[at] <= high ? APART : OUTSIDE;
    }
    now.reached = bands.connect(states, lowStep, highStep);
    now.holdsRoute = profile !== null && route.heights.every((height) => height >= low && height <= high);
    judgeBand(data, now.reached, [low, high]);
    profile?.suspend(now.holdsRoute ? null : say("page.band.no-route"));
    profile?.mark({ shaded: [low, high].map((height) => realValue(grid, height)) });
    table.refresh();
    map.repaint();
  });
  map.openOn(["rows", "cols"].map((axis) => extent([...sites[axis], ...route[axis]])));
}

await openPage("band", showBand);
