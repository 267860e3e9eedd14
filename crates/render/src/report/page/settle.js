// The rounds, and the borders that are open after each.
import { countAxis, startChart } from "./chart.js";
import { addKey, addScale, cssColour, mix, pixel } from "./colours.js";
import { addNote } from "./dom.js";
import { MARK_INK } from "./marks.js";
import { counted, countUpTo, grouped, valueText } from "./numbers.js";
import { openPage } from "./page.js";
import { startPlayer } from "./player.js";

const JUST_CHANGED = [255, 96, 48];
const LEAST_CELL_FOR_BORDERS = 6;

/** The grid at one frame, which moves to another by doing or undoing the changes between them. */
class Replay {
  frame = 0;

  constructor(values, run) {
    Object.assign(this, { values, run });
  }

  /** Calls `visit(index, change)` for each cell that `frame` changes. */
  forEachChange(frame, visit) {
    const { ends, gaps } = this.run;
    for (let change = ends[frame - 1], index = 0; change < ends[frame]; change++) {
      visit((index += gaps[change]), change);
    }
  }

  goTo(frame) {
    const [{ values }, { values: changes, asGains }] = [this, this.run];
    const gain = (sign) => (index, change) => (values[index] += sign * changes[change]);
    // A change that has been made holds the old value, so making it again undoes it.
    const swap = (index, change) => ([values[index], changes[change]] = [changes[change], values[index]]);
    while (this.frame < frame) this.forEachChange(++this.frame, asGains ? gain(1) : swap);
    while (this.frame > frame) this.forEachChange(this.frame--, asGains ? gain(-1) : swap);
  }
}

/** The offsets [down, right] of the later neighbours with which a cell has an open border. */
function openBorders(map, { storedLimits: [least, most], hasCorners }, index) {
  const { values } = map.grid;
  const col = index % map.cols;
  const isOpen = ([down, right]) => {
    const difference = Math.abs(values[index] - values[index + down * map.cols + right]);
    return col + right >= 0 && col + right < map.cols && difference >= least && difference <= most;
  };
  const later = [1, -1, 0].slice(hasCorners ? 0 : 2).map((right) => [1, right]);
  return [[0, 1], ...later].filter(isOpen);
}

function drawBorders(pen, map, run) {
  const { cellWidth, cellHeight, cellSize } = map.view;
  if (cellSize < LEAST_CELL_FOR_BORDERS) return;
  const gap = map.hasText ? 0.38 : 0;
  pen.beginPath();
  map.forEachInSight((index, x, y) => {
    for (const [down, right] of openBorders(map, run, index)) {
      pen.moveTo(x + right * cellWidth * gap, y + down * cellHeight * gap);
      pen.lineTo(x + right * cellWidth * (1 - gap), y + down * cellHeight * (1 - gap));
    }
  });
  const width = Math.min(8, cellSize / 8);
  Object.assign(pen, { strokeStyle: MARK_INK, lineWidth: width + Math.min(2, width) }).stroke();
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: width }).stroke();
}

function showRounds({ grid, palettes, run }, map) {
  const { values } = grid;
  const { frames, changed } = run;
  const rounds = changed.length;
  const replay = new Replay(values, run);
  const placeOf = addScale(grid, palettes.sequential, "Value");
  const [inks, nodata] = [Int32Array.from(palettes.sequential, pixel), pixel(palettes.nodata)];
  const changedInks = Int32Array.from(palettes.sequential, (rgb) => pixel(mix(rgb, JUST_CHANGED, 0.85)));
  const isLarge = Math.max(map.rows, map.cols) > 50;
  const shown = { borders: run.storedLimits !== null, changes: isLarge };
  const toggle = (layer) => (isOn) => {
    shown[layer] = isOn;
    map.repaint();
  };

  map.layers = {
    paint(pixels) {
      for (let at = 0; at < pixels.length; at++) {
        pixels[at] = Number.isNaN(values[at]) ? nodata : inks[placeOf(values[at])];
      }
      if (shown.changes) replay.forEachChange(replay.frame, (at) => (pixels[at] = changedInks[placeOf(values[at])]));
    },
    text: (index) => (Number.isNaN(values[index]) ? "" : valueText(grid, values[index], 4)),
    describe: (index) => valueText(grid, values[index]),
    overlay: (pen) => shown.borders && drawBorders(pen, map, run),
  };
  if (isLarge) addKey("area", cssColour(JUST_CHANGED), "Just changed", toggle("changes"));
  const rule = `Open border: a difference of ${run.limits.join(" to ")}`;
  if (shown.borders) addKey("bridge", "#fff", rule + (isLarge ? " (zoom in)" : ""), toggle("borders"));
  else addNote("Open borders are left out, since the page lacks the exact value of every cell.");
  if (frames.length <= rounds) {
    const kept = `${grouped(frames.length - 1)} of the ${counted(rounds, "round")}`;
    addNote(`Rounds are skipped to keep the page small: the map shows ${kept}. The chart has them all.`);
  }

  const yAxis = countAxis(changed);
  const mark = startChart({
    title: "Cells changed in each round",
    xTitle: "Round",
    style: rounds > 60 ? "line" : "bars",
    xs: changed.map((_, before) => before + 1),
    ys: changed,
    xAxis: { range: [0, rounds + 0.5], isWhole: true },
    yAxis,
    pick: (round) => seek(countUpTo(frames, Math.round(round)) - 1),
  });
  const seek = startPlayer({
    name: "Round",
    first: 0,
    last: frames.length - 1,
    show(frame) {
      const round = frames[frame];
      replay.goTo(frame);
      map.repaint();
      mark({ cursor: [round, changed[round - 1] ?? yAxis.range[0]] });
      if (round === 0) return `At the start, with ${counted(rounds, "round")} to come`;
      return `Round ${grouped(round)} of ${grouped(rounds)} changed ${counted(changed[round - 1], "cell")}`;
    },
  });
}

await openPage("settle", showRounds);
