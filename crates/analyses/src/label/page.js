// The regions, with a slider that hides the small ones.
import { countAxis, startChart } from "#shell/chart.js";
import { addClasses, addKey, cssColour, pixel } from "#shell/colours.js";
import { addNote, showChosen } from "#shell/dom.js";
import { drawDot, drawLabels, MARK_INK, strokeOutlines } from "#shell/marks.js";
import {
  areaText,
  cellText,
  counted,
  countUpTo,
  figure,
  percentInColumn,
  realValue,
  upTo,
  valueText,
} from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { startPlayer } from "#shell/player.js";
import { remember } from "#shell/state.js";
import { Table } from "#shell/table.js";

/** So many of the largest regions have their numbers on the map. */
const NAMED_REGIONS = 5;

/** The cell of a region that has as many of its cells before it as after. */
function middleOfRegion(map, cells, place) {
  const own = upTo(cells.length).filter((at) => cells[at] === place);
  return map.cellOf(own[own.length >> 1]);
}

/** A row is a place among the listed regions, from 1. Where a cell's area is 1, a column of areas would add nothing. */
function regionColumns({ grid, run: { cells, numbers, sizes, areaUnit, totalArea, isOfClasses } }, areas) {
  const classes = new Float64Array(numbers.length);
  cells.forEach((place, at) => (classes[place] = grid.values[at]));
  const ofClass = { heading: "Class", isName: true, value: (place) => realValue(grid, classes[place]) };
  const share = (place) => (100 * areas[place]) / totalArea;
  const area = { heading: `Area (${areaUnit.name})`, value: (place) => areas[place] / areaUnit.size };
  return [
    { heading: "Region", isName: true, value: (place) => numbers[place] },
    { heading: "Cells", value: (place) => sizes[place] },
    ...(isOfClasses && !grid.isRounded ? [ofClass] : []),
    ...(areaUnit.name === "cells" ? [] : [area]),
    { heading: "Share (%)", value: share, text: (place) => percentInColumn(share(place)) },
  ];
}

/** Returns the function from a cell to its region's pixel: in the raster's own colours, if it has them and they are on. */
function regionInks({ grid, palettes, run }, changed) {
  const inks = palettes.categories.map(pixel);
  const ofRegions = addKey("scale", palettes.categories, "Regions");
  const classes = run.classes && addClasses(run.classes);
  let isOwn = false;
  const useOwn = (isOn) => {
    ofRegions.hidden = isOwn = isOn;
    for (const key of classes.keys) key.hidden = !isOn;
    changed();
  };
  if (classes) {
    addKey("blank", "none", "The raster's own colours", useOwn);
    ofRegions.hidden = isOwn = true;
  }
  return (at) => (isOwn ? classes.inks.get(grid.values[at]) : inks[run.colours[run.cells[at]]]);
}

/** The slider of the least area. `changed(area)` is told that area. */
function startLeastArea(run, changed) {
  const { leastAreas, regionsLeft, areaUnit } = run;
  const shown = leastAreas.map((area) => area / areaUnit.size);
  const isWide = shown.at(-1) > 200 * shown[0];
  const mark = startChart({
    title: "Regions of at least each area",
    xTitle: `Area (${areaUnit.name})`,
    style: "steps",
    // The count drops just past each area.
    xs: [shown[0], ...shown],
    ys: [...regionsLeft, regionsLeft.at(-1)],
    xAxis: { range: [shown[0], shown.at(-1)], isLog: isWide, isWhole: areaUnit.name === "cells" },
    yAxis: countAxis(regionsLeft),
    pick: (area) => seek(countUpTo(shown, area) - 1),
  });
  const seek = startPlayer({
    name: "Least area",
    first: 0,
    last: leastAreas.length - 1,
    show(step) {
      changed(leastAreas[step]);
      mark({ cursor: [shown[step], regionsLeft[step]] });
      const least = step === 0 ? counted(run.fewestCells, "cell") : areaText(leastAreas[step], areaUnit);
      const whole = `All regions cover ${areaText(run.totalArea, areaUnit)}`;
      return [`${counted(regionsLeft[step], "region")} of at least ${least}`, whole];
    },
  });
}

function showRegions(data, map) {
  const { grid, palettes, run } = data;
  const { cells, sizes, numbers, areaUnit } = run;
  const areas = sizes.map((size, place) => size * run.cellAreas[place]);
  const [inkOf, nodata] = [regionInks(data, () => map.repaint()), pixel(palettes.nodata)];
  const sizeOf = (place) =>
    counted(sizes[place], "cell") + (areaUnit.name === "cells" ? "" : `, ${areaText(areas[place], areaUnit)}`);
  // Some of the regions' colours would be lost on the dark theme's.
  const blank = pixel(palettes.blank);
  let leastArea = 0;
  // Only a choice in the table hides the others, so that a tap to read a cell does not.
  let alone = null;

  map.layers = {
    paint(pixels) {
      for (let at = 0; at < pixels.length; at++) {
        const place = cells[at];
        const isShown = alone ? place === alone : place > 0 && areas[place] >= leastArea;
        if (Number.isNaN(grid.values[at])) pixels[at] = nodata;
        else pixels[at] = isShown ? inkOf(at) : blank;
      }
    },
    text: (index) => cellText(grid, grid.values[index]),
    describe(index) {
      const place = cells[index];
      const region = place ? `in region ${numbers[place]} (${sizeOf(place)})` : "in no region";
      return `${valueText(grid, grid.values[index])}, ${region}`;
    },
    overlay(pen) {
      if (table.chosen) return strokeOutlines(pen, map, (index) => cells[index] === table.chosen, 1);
      if (map.hasText) return;
      const labels = largest
        .filter(([place]) => areas[place] >= leastArea)
        .map(([place, cell]) => [String(numbers[place]), ...map.view.centre(...cell)]);
      for (const [, x, y] of labels) drawDot(pen, x, y, 2, MARK_INK);
      drawLabels(pen, map.view, labels, 6);
    },
    pick: (index) => choose(cells[index] || null, null),
  };
  addKey("area", cssColour(palettes.blank), "Background or hidden");
  if (sizes.length <= run.count) addNote(`The table lists the ${figure(sizes.length - 1)} regions on the reduced map.`);

  function choose(place, shownAlone) {
    alone = shownAlone;
    table.choose(place);
    showChosen(place ? `Region ${numbers[place]}: ${sizeOf(place)}.` : "");
    map.repaint();
  }
  const places = upTo(sizes.length).subarray(1);
  const table = new Table({
    title: "Regions",
    ordered: "the largest area first",
    columns: regionColumns(data, areas),
    order: places.sort((one, other) => areas[other] - areas[one] || one - other),
    isFaint: (place) => areas[place] < leastArea,
    pick(place) {
      if (place === alone && place === table.chosen) return choose(null, null);
      choose(place, place);
      const box = map.boxAround((index) => cells[index] === place);
      map.visit(...middleOfRegion(map, cells, place), box);
    },
  });
  const largest = Array.from(table.order.slice(0, NAMED_REGIONS), (place) => [
    place,
    middleOfRegion(map, cells, place),
  ]);
  if (run.count === 0) return;
  startLeastArea(run, (area) => {
    leastArea = area;
    choose(null, null);
  });
  remember(
    "alone",
    () => Number(alone !== null),
    (text) => choose(table.chosen, text === "1" ? table.chosen : null),
  );
}

await openPage("label", showRegions);
