// The rounds: the regions of each, their sums and means, and the cells that change.
import { countAxis, startChart } from "#shell/chart.js";
import { addKey, addScale, cssColour, isDark, mix, pixel } from "#shell/colours.js";
import { addNote, font } from "#shell/dom.js";
import { MARK_INK, strokeOutlines } from "#shell/marks.js";
import { cellText, clamp, countUpTo, figure, upTo, valueText } from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { startPlayer } from "#shell/player.js";
import { Table } from "#shell/table.js";
import { say } from "#shell/words.js";

const JUST_CHANGED = [255, 96, 48];
const OUTSIDE = [228, 228, 228];
/** The least size of a cell, in pixels, at which regions are outlined, and at which their letters are written. */
const [FOR_OUTLINES, FOR_LETTERS] = [5, 14];
/** From this size a cell has room for its old value too. */
const FOR_OLD_VALUES = 40;

/** a to z, then aa, ab and so on, from 1, as --explain names the regions. */
const letters = (number) =>
  number === 0 ? "" : letters(Math.floor((number - 1) / 26)) + String.fromCharCode(97 + ((number - 1) % 26));

/** The grid at one frame, which moves to another by doing or undoing the changes between them. */
class Replay {
  frame = 0;

  constructor(values, run) {
    Object.assign(this, { values, run });
    /** The value that each cell had before this frame, or NaN if it is the same. */
    this.before = values.slice().fill(NaN);
    /** Each cell's region in the round that led to this frame, or 0. */
    this.regions = new Uint32Array(values.length);
  }

  goTo(frame) {
    const { values, before } = this;
    const { values: changes, asGains } = this.run;
    const gain = (sign) => (index, change) => (values[index] += sign * changes[change]);
    // A change that has been made holds the old value, so making it again undoes it.
    const swap = (index, change) => ([values[index], changes[change]] = [changes[change], values[index]]);
    while (this.frame < frame) this.#forEachChange(++this.frame, asGains ? gain(1) : swap);
    while (this.frame > frame) this.#forEachChange(this.frame--, asGains ? gain(-1) : swap);

    before.fill(NaN);
    this.#forEachChange(frame, (at, change) => (before[at] = asGains ? values[at] - changes[change] : changes[change]));
    this.regions.fill(0);
    if (!this.run.pools) return;
    const { memberEnds, gaps, regions } = this.run.pools;
    for (let member = memberEnds[frame - 1], index = 0; member < memberEnds[frame]; member++) {
      this.regions[(index += gaps[member])] = regions[member];
    }
  }

  /** The number of regions in this frame's round. */
  get regionCount() {
    const ends = this.run.pools?.poolEnds;
    return ends && this.frame > 0 ? ends[this.frame] - ends[this.frame - 1] : 0;
  }

  /** What the engine found of a region of this frame's round, counted from 1. */
  pool(region) {
    const { poolEnds, sums, cells, means, changed, roundedDown } = this.run.pools;
    const at = poolEnds[this.frame - 1] + region - 1;
    return { sum: sums[at], cells: cells[at], mean: means[at], changed: changed[at], isRoundedDown: roundedDown[at] };
  }

  /** Calls `visit(index, change)` for each cell that `frame` changes. */
  #forEachChange(frame, visit) {
    const { ends, gaps } = this.run;
    for (let change = ends[frame - 1], index = 0; change < ends[frame]; change++) {
      visit((index += gaps[change]), change);
    }
  }
}

/** A flag in the corner of each changed cell and, where there is room, its old value and its region's letter. */
function drawCellMarks(pen, map, replay, shown) {
  const { cellWidth, cellHeight, cellSize } = map.view;
  const hasChanged = (index) => shown.changes && !Number.isNaN(replay.before[index]);
  const side = Math.min(18, cellSize * (cellSize < FOR_LETTERS ? 0.55 : 0.38));
  pen.beginPath();
  map.forEachInSight((index, x, y) => {
    if (!hasChanged(index)) return;
    const [right, top] = [x + cellWidth / 2, y - cellHeight / 2];
    pen.moveTo(right - side, top);
    pen.lineTo(right, top);
    pen.lineTo(right, top + side);
  });
  Object.assign(pen, { fillStyle: cssColour(JUST_CHANGED) }).fill();
  if (cellSize < FOR_LETTERS) return;

  const size = clamp(cellSize / 4.2, 9, 17);
  const inset = Math.min(size / 2, cellSize / 9);
  pen.textBaseline = "middle";
  map.forEachInSight((index, x, y) => {
    pen.fillStyle = isDark(map.pixels[index]) ? "#fff" : MARK_INK;
    Object.assign(pen, { font: font(size, 700), textAlign: "left" });
    const letter = shown.regions ? letters(replay.regions[index]) : "";
    pen.fillText(letter, x - cellWidth / 2 + inset, y - cellHeight / 2 + inset + size / 2);
    if (cellSize < FOR_OLD_VALUES) return;
    Object.assign(pen, { font: font(size), textAlign: "center" });
    const old = hasChanged(index)
      ? say("page.settle.was-in-cell", { value: cellText(map.grid, replay.before[index]) })
      : "";
    pen.fillText(old, x, y + Math.min(cellHeight * 0.32, 30), cellWidth - 6);
  });
}

const meanText = ({ mean, isRoundedDown }) =>
  isRoundedDown ? say("page.settle.rounded", { mean: figure(mean) }) : figure(mean);

/** A row is a region of the round, counted from 0. */
function poolColumns(replay) {
  const part = (key, name) => ({ heading: say(key), value: (row) => replay.pool(row + 1)[name] });
  return [
    { heading: say("page.settle.union"), isName: true, value: (row) => row, text: (row) => letters(row + 1) },
    part("page.settle.sum", "sum"),
    part("page.settle.countries", "cells"),
    { ...part("page.settle.mean", "mean"), text: (row) => meanText(replay.pool(row + 1)) },
    part("page.settle.changed", "changed"),
  ];
}

function describeRound(grid, replay, index) {
  const [region, old] = [replay.regions[index], replay.before[index]];
  const words = Number.isNaN(old) ? [] : [say("page.settle.was", { value: valueText(grid, old) })];
  if (region) {
    const pool = replay.pool(region);
    const division = `${figure(pool.sum)} / ${figure(pool.cells)} = ${meanText(pool)}`;
    words.push(`${say("page.settle.union")} ${letters(region)}: ${division}`);
  }
  return words.join(". ");
}

function addNotes({ pools, frames, changed, limits }) {
  addNote(say("page.settle.rule", { min: limits[0], max: limits[1] }));
  if (!pools) addNote(say("page.settle.no-unions"));
  if (frames.length <= changed.length) {
    addNote(say("page.settle.skipped", { kept: figure(frames.length - 1), days: figure(changed.length) }));
  }
}

function showRounds({ grid, palettes, run }, map) {
  const { values } = grid;
  const { frames, changed } = run;
  const rounds = changed.length;
  const replay = new Replay(values, run);
  const placeOf = addScale(grid.valueScale, palettes.sequential, say("page.settle.value"));
  const inksOver = (colour, share) => Int32Array.from(palettes.sequential, (rgb) => pixel(mix(rgb, colour, share)));
  const [inks, outsideInks, changedInks] = [
    inksOver(OUTSIDE, 0),
    inksOver(OUTSIDE, 0.78),
    inksOver(JUST_CHANGED, 0.85),
  ];
  const nodata = pixel(palettes.nodata);
  // Cells too small for a flag take its colour.
  const isLarge = Math.max(map.rows, map.cols) > 50;
  const shown = { regions: run.pools !== null, changes: true };
  const toggle = (layer) => (isOn) => {
    shown[layer] = isOn;
    map.repaint();
  };

  map.layers = {
    paint(pixels) {
      const dims = shown.regions && !isLarge && replay.frame > 0;
      for (let at = 0; at < pixels.length; at++) {
        let scale = dims && !replay.regions[at] ? outsideInks : inks;
        if (isLarge && shown.changes && !Number.isNaN(replay.before[at])) scale = changedInks;
        pixels[at] = Number.isNaN(values[at]) ? nodata : scale[placeOf(values[at])];
      }
    },
    text: (index) => cellText(grid, values[index]),
    describe: (index) => valueText(grid, values[index]),
    detail: (index) => describeRound(grid, replay, index),
    overlay(pen) {
      const { cellSize } = map.view;
      // In a small cell the letter needs the top.
      map.layers.textDrop = shown.regions && replay.frame > 0 && cellSize < FOR_OLD_VALUES ? 0.17 : 0;
      if (cellSize < FOR_OUTLINES || grid.factor > 1) return;
      const width = Math.min(3.5, cellSize / 18);
      const isChosen = (index) => replay.regions[index] === table.chosen + 1;
      if (shown.regions) strokeOutlines(pen, map, (index) => replay.regions[index], width);
      if (table.chosen !== null) strokeOutlines(pen, map, isChosen, width + 2, "#00e5ff");
      drawCellMarks(pen, map, replay, shown);
    },
    pick: (index) => table.choose(replay.regions[index] ? replay.regions[index] - 1 : null),
  };
  addKey(isLarge ? "area" : "corner", cssColour(JUST_CHANGED), say("page.settle.changed-key"), toggle("changes"));
  const key = say("page.settle.union-key");
  if (run.pools) addKey("outline", "none", isLarge ? say("page.settle.zoom-in", { key }) : key, toggle("regions"));
  addNotes(run);

  const table = new Table({
    title: say("page.settle.unions"),
    columns: poolColumns(replay),
    count: 0,
    pick(row) {
      table.choose(row);
      const first = replay.regions.indexOf(row + 1);
      const box = map.boxAround((index) => replay.regions[index] === row + 1);
      map.visit(...map.cellOf(first), box);
    },
  });
  const yAxis = countAxis(changed);
  const mark = startChart({
    title: say("page.settle.chart"),
    xTitle: say("page.settle.day"),
    style: rounds > 60 ? "line" : "bars",
    xs: changed.map((_, before) => before + 1),
    ys: changed,
    xAxis: { range: [0, rounds + 0.5], isWhole: true },
    yAxis,
    pick: (round) => seek(countUpTo(frames, Math.round(round)) - 1),
  });
  const seek = startPlayer({
    name: say("page.settle.day"),
    first: frames.length - 1,
    last: frames.length - 1,
    show(frame) {
      const round = frames[frame];
      replay.goTo(frame);
      table.fill(say("page.settle.unions-of", { day: figure(round) }), upTo(replay.regionCount));
      map.repaint();
      mark({ cursor: [round, changed[round - 1] ?? yAxis.range[0]] });
      const days = figure(rounds);
      if (round === 0) return [say("page.settle.start", { days })];
      const status = say("page.settle.status", { day: figure(round), days, count: figure(changed[round - 1]) });
      return [status, run.pools ? say("page.settle.more", { count: figure(replay.regionCount) }) : ""];
    },
  });
}

await openPage("settle", showRounds);
