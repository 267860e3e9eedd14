// Which part of the grid the canvas shows: zoom and pan, by mouse, touch and keyboard.
import { byId, onKeys, pointOn } from "./dom.js";
import { clamp, significant } from "./numbers.js";

const LARGEST_CELL = 110;
const MARGIN = 8;
/** So many pixels of the map stay in sight, however far it is dragged. */
const LEAST_IN_SIGHT = 60;
/** Turns of the wheel that follow within so many milliseconds are one gesture. */
const GESTURE = 300;

/** Rows and columns here are the input's, even on a reduced map, and may have fractions. */
export class Viewport {
  zoom = 1;
  /** The point of the canvas that a mouse is on, if it is. */
  pointer = null;

  /** The point that stays in place when keys or buttons zoom. */
  anchor = () => this.middle();
  middle = () => [this.width / 2, this.height / 2];

  constructor(canvas, grid, changed) {
    Object.assign(this, { canvas, grid, changed, row: grid.rows / 2, col: grid.cols / 2 });
    this.measure();
    this.#followPointers();
    this.#followWheel();
    const zoomBy = (factor) => () => this.zoomAt(factor, ...this.anchor());
    const panBy = (right, down) => () => this.pan(-60 * right, -60 * down);
    const [closer, further, fit] = [zoomBy(2), zoomBy(0.5), zoomBy(0)];
    byId("zoom-in").addEventListener("click", closer);
    byId("zoom-out").addEventListener("click", further);
    byId("zoom-fit").addEventListener("click", fit);
    onKeys({ "+": closer, "=": closer, "-": further, 0: fit });
    onKeys({ ShiftArrowLeft: panBy(-1, 0), ShiftArrowRight: panBy(1, 0) });
    onKeys({ ShiftArrowUp: panBy(0, -1), ShiftArrowDown: panBy(0, 1) });
  }

  /** Works out the size of a cell on the canvas. The whole map is in the middle; a part of it may lie anywhere. */
  measure() {
    const { rows, cols, aspect, factor } = this.grid;
    ({ width: this.width, height: this.height } = this.canvas.getBoundingClientRect());
    const [across, down] = [this.width, this.height].map((side) => Math.max(1, side - 2 * MARGIN));
    const fitted = Math.min(down / rows, across / cols / aspect);
    this.zoom = clamp(this.zoom, 1, LARGEST_CELL / factor / fitted);
    if (this.zoom < 1.001) [this.zoom, this.row, this.col] = [1, rows / 2, cols / 2];
    this.cellHeight = fitted * this.zoom;
    this.cellWidth = this.cellHeight * aspect;
    this.cellSize = Math.min(this.cellWidth, this.cellHeight);
    // While the whole map shows, a finger on it scrolls the page.
    this.canvas.classList.toggle("zoomed", this.zoom > 1);
  }

  x = (col) => this.width / 2 + (col - this.col) * this.cellWidth;
  y = (row) => this.height / 2 + (row - this.row) * this.cellHeight;
  colAt = (x) => this.col + (x - this.width / 2) / this.cellWidth;
  rowAt = (y) => this.row + (y - this.height / 2) / this.cellHeight;
  centre = (row, col) => [this.x(col + 0.5), this.y(row + 0.5)];

  isInSight = (x, y) => x >= 0 && x <= this.width && y >= 0 && y <= this.height;

  /** The middle and the zoom, which mean the same on any screen. */
  get state() {
    return [this.row, this.col, this.zoom].map((part) => significant(part, 8));
  }

  set state([row, col, zoom]) {
    if (![row, col, zoom].every(Number.isFinite)) return;
    Object.assign(this, { row, col, zoom });
    this.measure();
    this.pan(0, 0);
  }

  /** Pans as little as will bring a cell well into sight. */
  reveal(row, col) {
    const [x, y] = this.centre(row, col);
    const room = Math.min(this.cellSize, 40);
    this.pan(clamp(x, room, this.width - room) - x, clamp(y, room, this.height - room) - y);
  }

  pan(right, down) {
    const inSight = (middle, count, side, cell) => {
      const slack = Math.max(0, side / 2 - LEAST_IN_SIGHT) / cell;
      return clamp(middle, -slack, count + slack);
    };
    this.col = inSight(this.col - right / this.cellWidth, this.grid.cols, this.width, this.cellWidth);
    this.row = inSight(this.row - down / this.cellHeight, this.grid.rows, this.height, this.cellHeight);
    this.measure();
    this.changed();
  }

  /** The place under a point of the canvas stays there or, for a point beside the map, the nearest place on it. */
  zoomAt(factor, pointX, pointY) {
    const [row, col] = [clamp(this.rowAt(pointY), 0, this.grid.rows), clamp(this.colAt(pointX), 0, this.grid.cols)];
    const [x, y] = [this.x(col), this.y(row)];
    this.zoom *= factor;
    this.measure();
    this.col += (this.x(col) - x) / this.cellWidth;
    this.row += (this.y(row) - y) / this.cellHeight;
    this.measure();
    this.changed();
  }

  /** Zooms to the box around some rows and columns, each given as [least, greatest]. */
  visit([top, bottom], [left, right]) {
    const [high, wide] = [(bottom - top + 12) * this.cellHeight, (right - left + 12) * this.cellWidth];
    this.zoom *= 0.8 * Math.min(this.height / high, this.width / wide);
    this.measure();
    // As much of the canvas as can be is filled with the map.
    const filling = (middle, count, seen) => (seen >= count ? count / 2 : clamp(middle, seen / 2, count - seen / 2));
    this.row = filling((top + bottom + 1) / 2, this.grid.rows, (this.height - 2 * MARGIN) / this.cellHeight);
    this.col = filling((left + right + 1) / 2, this.grid.cols, (this.width - 2 * MARGIN) / this.cellWidth);
    this.changed();
  }

  /** Some events give only whole pixels, and half a pixel is many cells of a large map. */
  exactPoint(event) {
    const [x, y] = pointOn(this.canvas, event);
    return this.pointer && Math.hypot(x - this.pointer[0], y - this.pointer[1]) < 2 ? this.pointer : [x, y];
  }

  #followPointers() {
    const { canvas } = this;
    const held = new Map();
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      held.set(event.pointerId, pointOn(canvas, event));
    });
    canvas.addEventListener("lostpointercapture", (event) => held.delete(event.pointerId));
    canvas.addEventListener("pointerleave", () => (this.pointer = null));
    canvas.addEventListener("pointermove", (event) => {
      const [x, y] = pointOn(canvas, event);
      this.pointer = event.pointerType === "touch" ? null : [x, y];
      if (!held.has(event.pointerId)) return;
      const [lastX, lastY] = held.get(event.pointerId);
      const [, other] = [...held].find(([id]) => id !== event.pointerId) ?? [];
      held.set(event.pointerId, [x, y]);
      if (!other) return this.pan(x - lastX, y - lastY);
      const apart = (x, y) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
      this.zoomAt(apart(x, y) / apart(lastX, lastY), ...other);
    });
    canvas.addEventListener("dblclick", (event) => this.zoomAt(event.shiftKey ? 0.5 : 2, ...this.exactPoint(event)));
  }

  /** The wheel scrolls the page where the map can zoom out no further, and back again until the mouse is moved. */
  #followWheel() {
    let [zoomedAt, scrolledAt, scrolledFrom] = [-Infinity, -Infinity, null];
    const onWheel = (event) => {
      const point = this.exactPoint(event);
      const isGoingOn = (since) => event.timeStamp - since < GESTURE;
      const goesBack =
        scrollY > 0 && scrolledFrom && Math.hypot(event.clientX - scrolledFrom[0], event.clientY - scrolledFrom[1]) < 5;
      const isAtItsEnd = this.zoom === 1 && event.deltaY > 0 && !isGoingOn(zoomedAt);
      if (!event.ctrlKey && (isAtItsEnd || goesBack || isGoingOn(scrolledAt))) {
        [scrolledAt, scrolledFrom] = [event.timeStamp, [event.clientX, event.clientY]];
        return;
      }
      event.preventDefault();
      [zoomedAt, scrolledFrom, this.pointer] = [event.timeStamp, null, point];
      // Firefox counts in lines only for those who ask for the mode first.
      const turn = event.deltaY / (event.deltaMode ? 8 : 240);
      this.zoomAt(2 ** clamp(-turn, -1, 1), ...point);
    };
    this.canvas.addEventListener("wheel", onWheel, { passive: false });
  }
}
