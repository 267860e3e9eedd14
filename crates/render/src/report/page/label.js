// The regions, with a slider that hides the small ones.
import { countAxis, startChart } from "./chart.js";
import { addKey, pixel, stripes } from "./colours.js";
import { addNote } from "./dom.js";
import { counted, countUpTo, grouped, significant, valueText } from "./numbers.js";
import { openPage } from "./page.js";
import { startPlayer } from "./player.js";
import { startTable } from "./table.js";

/** The places of the listed regions, largest first. There may be a million, of few sizes. */
function largestFirst({ sizes, distinctSizes }) {
  const ofSize = new Map([...distinctSizes].reverse().map((size) => [size, []]));
  for (let place = 1; place < sizes.length; place++) ofSize.get(sizes[place]).push(place);
  return [...ofSize.values()].flat();
}

function visitRegion(map, cells, place) {
  const [rows, cols] = [0, 1].map(() => [Infinity, 0]);
  const widen = (range, at) => range.splice(0, 2, Math.min(range[0], at), Math.max(range[1], at));
  for (let index = cells.indexOf(place); index >= 0; index = cells.indexOf(place, index + 1)) {
    widen(rows, Math.floor(index / map.cols) * map.grid.factor);
    widen(cols, (index % map.cols) * map.grid.factor);
  }
  map.view.visit(rows, cols);
}

function showRegions({ grid, palettes, run }, map) {
  const { cells, sizes, numbers, distinctSizes } = run;
  const [inks, nodata] = [palettes.categories.map(pixel), pixel(palettes.nodata)];
  let leastSize = 1;
  let chosen = 0;
  map.layers = {
    paint(pixels) {
      const inkOf = new Int32Array(sizes.length);
      for (let place = 1; place < sizes.length; place++) {
        const isShown = chosen ? place === chosen : sizes[place] >= leastSize;
        if (isShown) inkOf[place] = inks[run.colours[place]];
      }
      for (let at = 0; at < pixels.length; at++) pixels[at] = Number.isNaN(grid.values[at]) ? nodata : inkOf[cells[at]];
    },
    text: (index) => (Number.isNaN(grid.values[index]) ? "" : valueText(grid, grid.values[index], 4)),
    describe(index) {
      const place = cells[index];
      const region = place ? `in region ${numbers[place]} (${counted(sizes[place], "cell")})` : "in no region";
      return `${valueText(grid, grid.values[index])}, ${region}`;
    },
  };
  addKey("scale", stripes(palettes.categories), "Regions");
  addKey("area", "var(--blank)", "Background or hidden");
  if (run.count === 0) return;
  if (sizes.length <= run.count)
    addNote(`The table lists the ${grouped(sizes.length - 1)} regions on the reduced map.`);

  const atLeast = run.regionsOfSize.slice();
  for (let step = atLeast.length - 2; step >= 0; step--) atLeast[step] += atLeast[step + 1];
  const total = distinctSizes.reduce((sum, size, step) => sum + size * run.regionsOfSize[step], 0);
  const order = largestFirst(run);
  const refreshTable = startTable({
    title: "Regions, largest first",
    headings: ["Region", "Cells", "Share"],
    count: order.length,
    cells: (row) => [
      numbers[order[row]],
      grouped(sizes[order[row]]),
      `${significant((100 * sizes[order[row]]) / total, 3)}%`,
    ],
    isFaint: (row) => (chosen ? order[row] !== chosen : sizes[order[row]] < leastSize),
    pick(row) {
      chosen = chosen === order[row] ? 0 : order[row];
      if (chosen) visitRegion(map, cells, chosen);
      map.repaint();
      refreshTable();
    },
  });
  const mark = startChart({
    title: "Regions of at least each size",
    xTitle: "Size in cells",
    style: "steps",
    // The count drops just past each size.
    xs: [1, ...distinctSizes],
    ys: [...atLeast, atLeast.at(-1)],
    xAxis: { ...countAxis(distinctSizes), range: [1, distinctSizes.at(-1)] },
    yAxis: countAxis(atLeast),
    pick: (size) => seek(countUpTo(distinctSizes, Math.round(size) - 1)),
  });
  const seek = startPlayer({
    name: "Least size",
    first: 0,
    last: distinctSizes.length - 1,
    show(step) {
      [leastSize, chosen] = [distinctSizes[step], 0];
      map.repaint();
      mark({ cursor: [leastSize, atLeast[step]] });
      refreshTable();
      return `${counted(atLeast[step], "region")} of at least ${counted(leastSize, "cell")}`;
    },
  });
}

await openPage("label", showRegions);
