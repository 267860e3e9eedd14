// The map: a pixel for each cell, enlarged, with the cells' values where they fit and under the pointer.
import { isDark } from "./colours.js";
import { byId, font, freshCanvas, keepDrawn, themed } from "./dom.js";
import { clamp, significant } from "./numbers.js";
import { Viewport } from "./viewport.js";

/** An index counts the map's cells row by row. On a reduced map, each stands for a block of the input's. */
export class CellMap {
  #canvas = byId("map");
  #pointer = null;
  #isStale = true;

  /** Set by the analysis: `paint(pixels)`, `text(index)`, `describe(index)` and `overlay(pen)`. */
  layers = null;

  constructor(grid) {
    this.grid = grid;
    this.rows = Math.ceil(grid.rows / grid.factor);
    this.cols = Math.ceil(grid.cols / grid.factor);
    this.image = new ImageData(this.cols, this.rows);
    this.pixels = new Int32Array(this.image.data.buffer);
    this.sheet = Object.assign(document.createElement("canvas"), { width: this.cols, height: this.rows });
    byId("frame").style.aspectRatio = clamp((grid.cols * grid.aspect) / grid.rows, 0.8, 4);
    this.redraw = keepDrawn(this.#canvas, () => this.#draw());
    this.view = new Viewport(this.#canvas, grid, this.redraw);
    for (const type of ["pointermove", "pointerdown"]) {
      this.#canvas.addEventListener(type, (event) => {
        this.#pointer = [event.offsetX, event.offsetY];
        this.#readCell();
      });
    }
  }

  /** Asks for the cells to be painted again. */
  repaint() {
    this.#isStale = true;
    this.#readCell();
    this.redraw();
  }

  /** Names a cell of the input. */
  place = (row, col) => `Row ${row}, column ${col}`;

  /** Calls `visit(index, x, y)` with the middle of each cell in sight. */
  forEachInSight(visit) {
    const { view, grid } = this;
    const span = (from, to, count) => [from, to].map((end) => clamp(Math.floor(end / grid.factor), 0, count - 1));
    const [top, bottom] = span(view.rowAt(0) - 1, view.rowAt(view.height), this.rows);
    const [left, right] = span(view.colAt(0) - 1, view.colAt(view.width) + 1, this.cols);
    for (let row = top; row <= bottom; row++) {
      for (let col = left; col <= right; col++) {
        visit(row * this.cols + col, view.x((col + 0.5) * grid.factor), view.y((row + 0.5) * grid.factor));
      }
    }
  }

  /** Whether the cells are large enough to have their values printed in them. */
  get hasText() {
    return this.view.cellSize * this.grid.factor >= 17;
  }

  #readCell() {
    if (!this.#pointer) return;
    const { rows, cols, factor, transform } = this.grid;
    const [down, across] = [this.view.rowAt(this.#pointer[1]), this.view.colAt(this.#pointer[0])];
    if (down < 0 || down >= rows || across < 0 || across >= cols) return;
    const [mapRow, mapCol] = [Math.floor(down / factor), Math.floor(across / factor)];
    const sampled = (block, count) => Math.min(block * factor + Math.floor(factor / 2), count - 1);
    const [row, col] = [sampled(mapRow, rows), sampled(mapCol, cols)];
    const along = (at) => transform[at] + (col + 0.5) * transform[at + 1] + (row + 0.5) * transform[at + 2];
    const point = transform ? ` (x ${significant(along(0), 7)}, y ${significant(along(3), 7)})` : "";
    byId("cell").textContent = `${this.place(row, col)}${point}: ${this.layers.describe(mapRow * this.cols + mapCol)}`;
  }

  #draw() {
    if (this.#isStale) {
      this.layers.paint(this.pixels);
      this.sheet.getContext("2d").putImageData(this.image, 0, 0);
      this.#isStale = false;
    }
    const { pen } = freshCanvas(this.#canvas);
    const { view, grid } = this;
    view.measure();
    const [left, top] = [view.x(0), view.y(0)];
    const [width, height] = [view.cellWidth * grid.factor, view.cellHeight * grid.factor];
    pen.save();
    pen.beginPath();
    pen.rect(left, top, grid.cols * view.cellWidth, Math.max(1, grid.rows * view.cellHeight));
    pen.fillStyle = themed("blank");
    pen.fill();
    pen.clip();
    pen.imageSmoothingEnabled = Math.min(width, height) * devicePixelRatio < 1.5;
    pen.imageSmoothingQuality = "medium";
    pen.drawImage(this.sheet, left, top, this.cols * width, Math.max(1, this.rows * height));
    if (Math.min(width, height) >= 11) {
      pen.beginPath();
      this.forEachInSight((_, x, y) => pen.rect(x - width / 2, y - height / 2, width, height));
      pen.strokeStyle = themed("seam");
      pen.stroke();
    }
    pen.restore();
    this.layers.overlay?.(pen);
    if (this.hasText) this.#printValues(pen, width, height);
    this.#readCell();
    document.body.removeAttribute("aria-busy");
  }

  #printValues(pen, width, height) {
    const cells = [];
    this.forEachInSight((index, x, y) => cells.push([this.layers.text(index), this.pixels[index], x, y]));
    const longest = Math.max(1, ...cells.map(([text]) => text.length));
    const size = Math.min(24, Math.max(9, height * 0.34), (width * 1.35) / longest);
    if (size < 7) return;
    Object.assign(pen, { font: font(size, 500), textAlign: "center", textBaseline: "middle", lineWidth: size / 2.2 });
    const [blank, ink] = [themed("blank"), themed("ink")];
    for (const [text, word, x, y] of cells) {
      // A rim in the cell's own colour keeps the digits clear of any line beneath.
      pen.strokeStyle = word ? `rgb(${word & 255} ${(word >> 8) & 255} ${(word >> 16) & 255})` : blank;
      pen.fillStyle = word ? (isDark(word) ? "#fff" : "#111") : ink;
      pen.strokeText(text, x, y + size / 16);
      pen.fillText(text, x, y + size / 16);
    }
  }
}
