// Which part of the grid the canvas shows: zoom and pan, by mouse, touch and keyboard.
import { byId, onKeys } from "./dom.js";
import { clamp } from "./numbers.js";

const LARGEST_CELL = 110;
const MARGIN = 8;

/** Rows and columns here are the input's, even on a reduced map, and may have fractions. */
export class Viewport {
  zoom = 1;

  /** The point that stays in place when keys or buttons zoom. */
  anchor = () => this.middle();
  middle = () => [this.width / 2, this.height / 2];

  constructor(canvas, grid, changed) {
    Object.assign(this, { canvas, grid, changed, row: grid.rows / 2, col: grid.cols / 2 });
    this.measure();
    this.#followPointers();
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

  /** Works out the size of a cell on the canvas, and keeps the grid in sight. */
  measure() {
    const { rows, cols, aspect, factor } = this.grid;
    ({ width: this.width, height: this.height } = this.canvas.getBoundingClientRect());
    const [across, down] = [this.width, this.height].map((side) => Math.max(1, side - 2 * MARGIN));
    const fitted = Math.min(down / rows, across / cols / aspect);
    this.zoom = clamp(this.zoom, 1, LARGEST_CELL / factor / fitted);
    this.cellHeight = fitted * this.zoom;
    this.cellWidth = this.cellHeight * aspect;
    this.cellSize = Math.min(this.cellWidth, this.cellHeight);
    const inSight = (middle, count, seen) => (seen >= count ? count / 2 : clamp(middle, seen / 2, count - seen / 2));
    this.row = inSight(this.row, rows, down / this.cellHeight);
    this.col = inSight(this.col, cols, across / this.cellWidth);
    // While the whole map shows, a finger on it scrolls the page.
    this.canvas.classList.toggle("zoomed", this.zoom > 1);
  }

  x = (col) => this.width / 2 + (col - this.col) * this.cellWidth;
  y = (row) => this.height / 2 + (row - this.row) * this.cellHeight;
  colAt = (x) => this.col + (x - this.width / 2) / this.cellWidth;
  rowAt = (y) => this.row + (y - this.height / 2) / this.cellHeight;
  centre = (row, col) => [this.x(col + 0.5), this.y(row + 0.5)];

  isInSight = (x, y) => x >= 0 && x <= this.width && y >= 0 && y <= this.height;

  /** Pans as little as will bring a cell well into sight. */
  reveal(row, col) {
    const [x, y] = this.centre(row, col);
    const room = Math.min(this.cellSize, 40);
    this.pan(clamp(x, room, this.width - room) - x, clamp(y, room, this.height - room) - y);
  }

  pan(right, down) {
    this.col -= right / this.cellWidth;
    this.row -= down / this.cellHeight;
    this.measure();
    this.changed();
  }

  zoomAt(factor, x, y) {
    const [row, col] = [this.rowAt(y), this.colAt(x)];
    this.zoom *= factor;
    this.measure();
    this.pan(x - this.x(col), y - this.y(row));
  }

  /** Zooms to the box around some rows and columns, each given as [least, greatest]. */
  visit([top, bottom], [left, right]) {
    const [high, wide] = [(bottom - top + 12) * this.cellHeight, (right - left + 12) * this.cellWidth];
    this.zoom *= 0.8 * Math.min(this.height / high, this.width / wide);
    [this.row, this.col] = [(top + bottom + 1) / 2, (left + right + 1) / 2];
    this.measure();
    this.changed();
    this.canvas.scrollIntoView({ block: "nearest" });
  }

  #followPointers() {
    const held = new Map();
    this.canvas.addEventListener("pointerdown", (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      held.set(event.pointerId, [event.offsetX, event.offsetY]);
    });
    this.canvas.addEventListener("lostpointercapture", (event) => held.delete(event.pointerId));
    this.canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
      if (!held.has(pointerId)) return;
      const [lastX, lastY] = held.get(pointerId);
      const [, other] = [...held].find(([id]) => id !== pointerId) ?? [];
      held.set(pointerId, [x, y]);
      if (!other) return this.pan(x - lastX, y - lastY);
      const apart = (x, y) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
      this.zoomAt(apart(x, y) / apart(lastX, lastY), ...other);
    });
    const onWheel = (event) => {
      event.preventDefault();
      this.zoomAt(2 ** clamp(-event.deltaY / (event.deltaMode ? 8 : 240), -1, 1), event.offsetX, event.offsetY);
    };
    this.canvas.addEventListener("wheel", onWheel, { passive: false });
  }
}
