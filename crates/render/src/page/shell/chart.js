// A chart of one series, with a cursor that follows the slider and can be dragged.
import { byId, font, freshCanvas, keepDrawn, themed } from "./dom.js";
import { drawDot } from "./marks.js";
import { clamp, extent, figure, significant } from "./numbers.js";
import { onDrag } from "./slider.js";
import { say } from "./words.js";

const tickText = (tick) => (Math.abs(tick) >= 1e9 ? tick.toExponential().replace("+", "") : figure(tick));

/** An axis over [least, most]: its ticks, and the share of its length at which a value lies, and back. */
function makeAxis({ range: [least, most], isLog, isWhole }) {
  if (most <= least) most = least + Math.max(1, Math.abs(least) / 1e6);
  const [warp, unwarp] = isLog ? [Math.log10, (power) => 10 ** power] : [Number, Number];
  const [start, length] = [warp(least), warp(most) - warp(least)];
  const power = 10 ** Math.floor(Math.log10(length / 5));
  const gap = Math.max(isLog || isWhole ? 1 : 0, [1, 2, 5, 10].find((times) => times * power >= length / 6) * power);
  const ticks = Array.from({ length: 8 }, (_, at) => significant(unwarp((Math.ceil(start / gap) + at) * gap), 13));
  return {
    ticks: ticks.filter((tick) => tick <= most),
    share: (value) => (warp(value) - start) / length,
    value: (share) => unwarp(start + share * length),
  };
}

/** An axis for counts from 0 or, if they span orders of magnitude, from 1. */
export function countAxis(counts) {
  const [, most] = extent(counts);
  return { range: [most > 200 ? 1 : 0, most], isLog: most > 200, isWhole: true };
}

/**
 * Draws `ys` against the ascending `xs` as "bars", "steps" or a "line". `pick(x)` is called when the reader drags.
 * Returns the function that sets `cursor`, an [x, y], or `shaded`, a range of y.
 */
export function startChart({ title, xTitle, style, xs, ys, xAxis, yAxis, pick }) {
  const canvas = byId("chart");
  const [across, up] = [makeAxis(xAxis), makeAxis(yAxis)];
  const marks = {};
  const plot = { left: 14 + 7 * Math.max(1, ...up.ticks.map((tick) => tickText(tick).length)), top: 10 };
  const x = (value) => plot.left + across.share(value) * (plot.right - plot.left);
  const y = (value) => plot.bottom - 4 * Boolean(yAxis.isLog) - up.share(value) * (plot.bottom - plot.top - 4);
  byId("charted").hidden = false;
  byId("chart-title").textContent = yAxis.isLog ? say("page.log-scale", { title }) : title;

  function drawAxes(pen) {
    Object.assign(pen, { font: font(11), fillStyle: themed("rule"), textAlign: "right", textBaseline: "middle" });
    for (const tick of up.ticks) pen.fillRect(plot.left, Math.round(y(tick)), plot.right - plot.left, 1);
    pen.fillStyle = themed("quiet");
    pen.fillRect(plot.left, plot.bottom, plot.right - plot.left, 1);
    for (const tick of up.ticks) pen.fillText(tickText(tick), plot.left - 7, y(tick));
    pen.textAlign = "center";
    let freeFrom = 0;
    for (const tick of across.ticks) {
      pen.fillRect(Math.round(x(tick)), plot.bottom, 1, 4);
      const half = pen.measureText(tickText(tick)).width / 2;
      const middle = Math.min(x(tick), plot.right + 16 - half);
      if (middle - half < freeFrom) continue;
      pen.fillText(tickText(tick), middle, plot.bottom + 13);
      freeFrom = middle + half + 6;
    }
    pen.fillText(xTitle, (plot.left + plot.right) / 2, plot.bottom + 30);
  }

  function drawSeries(pen) {
    Object.assign(pen, { fillStyle: themed("accent"), strokeStyle: themed("accent"), lineWidth: 1.6 });
    pen.beginPath();
    if (style === "bars") {
      const width = Math.min(40, (x(1) - x(0)) * 0.75);
      xs.forEach((at, index) => pen.rect(x(at) - width / 2, y(ys[index]), width, plot.bottom - y(ys[index])));
      return pen.fill();
    }
    xs.forEach((at, index) => {
      if (style === "steps" && index > 0) pen.lineTo(x(at), y(ys[index - 1]));
      pen.lineTo(x(at), y(ys[index]));
    });
    pen.stroke();
  }

  const redraw = keepDrawn(canvas, () => {
    const { pen, width, height } = freshCanvas(canvas);
    Object.assign(plot, { right: width - 18, bottom: height - 38 });
    if (marks.shaded) {
      const [low, high] = marks.shaded.map((value) => clamp(y(value), plot.top, plot.bottom));
      pen.fillStyle = themed("wash");
      pen.fillRect(plot.left, high, plot.right - plot.left, Math.max(0, low - high));
    }
    drawAxes(pen);
    drawSeries(pen);
    pen.fillStyle = themed("cursor");
    pen.fillRect(x(marks.cursor[0]) - 0.75, plot.top, 1.5, plot.bottom - plot.top);
    drawDot(pen, x(marks.cursor[0]), y(marks.cursor[1]), 3.5, themed("cursor"), themed("paper"));
  });

  onDrag(canvas, (offset) => pick(across.value(clamp((offset - plot.left) / (plot.right - plot.left), 0, 1))));
  return (changes) => {
    Object.assign(marks, changes);
    redraw();
  };
}
