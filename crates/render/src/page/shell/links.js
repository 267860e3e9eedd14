// The paths of links: drawing them, and finding the one under the pointer.
import { cssColour } from "./colours.js";
import { MARK_INK, crossesSeam, strokeRimmed, traceCells } from "./marks.js";
import { clamp, extent } from "./numbers.js";

/** Links are stroked in this many classes of strength, since each stroke is slow. */
const CLASSES = 8;
const WIDEST = 4.5;
const HIGHLIGHT = "#00e5ff";
const RING = 9;
/** A click this many pixels from a link is on it. */
const REACH = 6;

export class Paths {
  constructor(map, paths) {
    Object.assign(this, { map, paths, starts: [0] });
    paths.corners.forEach((corners, link) => this.starts.push(this.starts[link] + corners));
    this.boxes = Array.from(paths.corners, (_, link) =>
      [paths.rows, paths.cols].map((all) => extent(all.subarray(this.starts[link], this.starts[link + 1]))),
    );
  }

  /** The width of the weakest of `count` links: the more there are in sight, the thinner. */
  thinnest(count) {
    const { width, height, zoom } = this.map.view;
    return clamp((zoom * Math.sqrt((width * height) / count)) / 32, 0.35, 2);
  }

  /** Strokes those of the first `count` links that are wanted and in sight. */
  stroke(pen, count, isWanted, colour, width, isCrowded = count > 20000) {
    const { view } = this.map;
    const [top, bottom, left, right] = [view.rowAt(0), view.rowAt(view.height), view.colAt(0), view.colAt(view.width)];
    // In a crowd, links shorter than a few pixels would only hide the colours.
    const least = isCrowded ? 3 / view.cellSize : 0;
    pen.beginPath();
    for (let link = 0; link < count; link++) {
      if (!isWanted(link)) continue;
      const [rows, cols] = this.boxes[link];
      const isInSight = rows[1] + 1 >= top && rows[0] <= bottom && cols[1] + 1 >= left && cols[0] <= right;
      if (isInSight && rows[1] - rows[0] + cols[1] - cols[0] >= least) this.#trace(pen, link);
    }
    if (width < 1.8) Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
    else strokeRimmed(pen, colour, width);
  }

  /** Draws the first `count` links by their `strengthOf`, from 0 to 1, the strong ones on top. */
  drawByStrength(pen, count, strengthOf, colours) {
    const thinnest = this.thinnest(count);
    const classOf = (link) => Math.min(CLASSES - 1, Math.floor(strengthOf(link) * CLASSES));
    for (let place = 0; place < CLASSES; place++) {
      const strength = place / (CLASSES - 1);
      const colour = cssColour(colours[Math.round(strength * 255)]);
      this.stroke(
        pen,
        count,
        (link) => classOf(link) === place,
        colour,
        thinnest + (WIDEST - thinnest) * strength ** 2,
      );
    }
  }

  /** Rings those of some links that are too short to be seen. */
  ringShort(pen, links, colour) {
    const { view } = this.map;
    pen.beginPath();
    for (const link of links) {
      const [[top, bottom], [left, right]] = this.boxes[link];
      if (Math.hypot(bottom - top, right - left) * view.cellSize > 1.5 * RING) continue;
      const [x, y] = view.centre((top + bottom) / 2, (left + right) / 2);
      pen.moveTo(x + RING, y);
      pen.arc(x, y, RING, 0, 2 * Math.PI);
    }
    strokeRimmed(pen, colour, 1.8);
  }

  /** Makes some links stand out from all others. */
  highlight(pen, links, width = 4) {
    pen.beginPath();
    for (const link of links) this.#trace(pen, link);
    Object.assign(pen, { strokeStyle: MARK_INK, lineWidth: width * 1.5 + 1.5 }).stroke();
    Object.assign(pen, { strokeStyle: HIGHLIGHT, lineWidth: width }).stroke();
  }

  /** Zooms to a link, with the cursor on its first cell. */
  visit(link) {
    const first = this.starts[link];
    this.map.visit(this.paths.rows[first], this.paths.cols[first], this.boxes[link]);
  }

  /** The nearest of the links that are shown to a point of the canvas, or null if none is near. */
  at(isShown, x, y) {
    const { rows, cols } = this.paths;
    let nearest = { link: null, gap: REACH };
    for (let link = 0; link < this.boxes.length; link++) {
      if (!isShown(link)) continue;
      for (let corner = this.starts[link] + 1; corner < this.starts[link + 1]; corner++) {
        if (crossesSeam(this.map.view.grid, cols[corner - 1], cols[corner])) continue;
        const ends = [corner - 1, corner].map((end) => this.map.view.centre(rows[end], cols[end]));
        const gap = gapToLine(x, y, ...ends);
        if (gap < nearest.gap) nearest = { link, gap };
      }
    }
    return nearest.link;
  }

  #trace(pen, link) {
    traceCells(pen, this.map.view, this.paths, this.starts[link], this.starts[link + 1]);
  }
}

function gapToLine(x, y, [fromX, fromY], [toX, toY]) {
  const [right, down] = [toX - fromX, toY - fromY];
  const along = clamp(((x - fromX) * right + (y - fromY) * down) / (right * right + down * down || 1), 0, 1);
  return Math.hypot(x - fromX - along * right, y - fromY - along * down);
}
