// The map: a pixel for each cell, enlarged, with the cells' values where they fit.
import { colourOf, cssColour, isDark, pixel } from "./colours.js";
import { Cursor } from "./cursor.js";
import { byId, font, freshCanvas, keepDrawn, themed } from "./dom.js";
import { clamp } from "./numbers.js";
import { placeName } from "./places.js";
import { showScaleBar } from "./scale_bar.js";
import { stateChanged } from "./state.js";
import { Viewport } from "./viewport.js";

/** An index counts the map's cells row by row. On a reduced map, each stands for a block of the input's. */
export class CellMap {
  #canvas = byId("map");
  #isStale = true;
  #inside = null;

  /**
   * Set by the analysis: `paint(pixels)`, `text(index)` to print in a cell and `describe(index)` to say of it. It may add
   * `detail(index, cell)` for a second line, `overlay(pen)`, and `pick(index, x, y, cell)` for a click, a tap or Enter.
   * For a cell that a reduced map lacks, `readSite(site)` and `readCell(row, col)` may give a `value` and a `detail`.
   * `textDrop` lowers the printed values by a share of a cell.
   */
  layers = null;
  /** The sites whose names are on the map as it is drawn. */
  namedSites = new Set();

  /** The cells whose marks are on the map as it is drawn, and which the pointer finds from nearby. */
  marks = [];

  constructor({ grid, sites, palettes }) {
    this.grid = grid;
    this.seaInk = pixel(palettes.calmWater);
    this.rows = Math.ceil(grid.rows / grid.factor);
    this.cols = Math.ceil(grid.cols / grid.factor);
    this.image = new ImageData(this.cols, this.rows);
    this.pixels = new Int32Array(this.image.data.buffer);
    this.sheet = Object.assign(document.createElement("canvas"), { width: this.cols, height: this.rows });
    byId("frame").style.setProperty("--aspect", clamp((grid.cols * grid.aspect) / grid.rows, 0.8, 2));
    this.redraw = keepDrawn(this.#canvas, () => this.#draw());
    this.view = new Viewport(this.#canvas, grid, () => {
      this.cursor.follow();
      this.redraw();
    });
    this.cursor = new Cursor(this.#canvas, this, sites);
  }

  /** The index of the map's cell that covers one of the input's. */
  indexOf = (row, col) => Math.floor(row / this.grid.factor) * this.cols + Math.floor(col / this.grid.factor);

  /** The [row, column] of the input whose value one of the map's cells has, as `representative` in reduction.rs. */
  cellOf(index) {
    const { rows, cols, factor } = this.grid;
    const middle = (block, count) => Math.min(block * factor + Math.floor(factor / 2), count - 1);
    return [middle(Math.floor(index / this.cols), rows), middle(index % this.cols, cols)];
  }

  /** A number for each cell of the input. */
  keyOf = (row, col) => row * this.grid.cols + col;
  isSampled = (row, col) => this.keyOf(...this.cellOf(this.indexOf(row, col))) === this.keyOf(row, col);

  /** The top left of a box of this size around the middle of a cell's block. */
  cornerOf(row, col, width, height) {
    const middle = (at) => (Math.floor(at / this.grid.factor) + 0.5) * this.grid.factor;
    return [this.view.x(middle(col)) - width / 2, this.view.y(middle(row)) - height / 2];
  }

  /** The rows and the columns of the input, each as [least, greatest], that some of the map's cells cover. */
  boxAround(isWanted) {
    const [rows, cols] = [0, 1].map(() => [Infinity, 0]);
    const widen = (range, at) => range.splice(0, 2, Math.min(range[0], at), Math.max(range[1], at));
    for (let index = 0; index < this.pixels.length; index++) {
      if (!isWanted(index)) continue;
      widen(rows, Math.floor(index / this.cols) * this.grid.factor);
      widen(cols, (index % this.cols) * this.grid.factor);
    }
    return rows[0] === Infinity ? null : [rows, cols];
  }

  /** Puts the cursor on a cell of the input, and zooms to a box or else to the ground around that cell. */
  visit(row, col, box) {
    this.cursor.pin(row, col);
    this.view.visit(...(box ?? [row, col].map((middle) => [middle - 20, middle + 20])));
  }

  /** `visit`, with a box around the map's cells that are wanted and the ground beside them. */
  visitAll(row, col, isWanted) {
    this.visit(
      row,
      col,
      this.boxAround(isWanted)?.map(([from, to]) => [from - 20, to + 20]),
    );
  }

  /** Opens on the box around what matters, if the whole map would leave that small. */
  openOn(box) {
    if (!box || !box.flat().every(Number.isFinite) || this.view.cellSize > 5) return;
    this.view.visit(...box.map(([from, to]) => [from - 20, to + 20]));
    if (this.view.zoom < 1.25) this.view.zoomAt(0, ...this.view.middle());
  }

  /** Asks for the cells to be painted again. */
  repaint() {
    this.#isStale = true;
    this.cursor.read();
    this.redraw();
  }

  /** Names a cell of the input with its coordinates, within a sentence. */
  place = (row, col) => placeName(this.grid, row, col).toLowerCase();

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

  #draw() {
    if (this.#isStale) {
      this.layers.paint(this.pixels);
      this.grid.gaps?.forEach((gap, at) => gap && (this.pixels[at] = gap === 1 ? 0 : this.seaInk));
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
    pen.clip();
    pen.imageSmoothingEnabled = Math.min(width, height) * devicePixelRatio < 1.5;
    pen.imageSmoothingQuality = "medium";
    this.#drawBlank(pen, left, top, this.cols * width, Math.max(1, this.rows * height));
    pen.drawImage(this.sheet, left, top, this.cols * width, Math.max(1, this.rows * height));
    if (Math.min(width, height) >= 11) {
      pen.beginPath();
      this.forEachInSight((_, x, y) => pen.rect(x - width / 2, y - height / 2, width, height));
      pen.strokeStyle = themed("seam");
      pen.stroke();
    }
    pen.restore();
    this.namedSites.clear();
    this.marks = [];
    this.layers.overlay?.(pen);
    if (this.hasText) this.#printValues(pen, width, height);
    this.cursor.draw(pen);
    showScaleBar(this);
    stateChanged();
    document.body.removeAttribute("aria-busy");
  }

  /** Cells with no colour of their own show the theme's blank, but for those outside the mask. */
  #drawBlank(pen, ...box) {
    pen.fillStyle = themed("blank");
    if (!this.grid.gaps) return pen.fillRect(...box);
    if (!this.#inside) {
      const inside = new ImageData(this.cols, this.rows);
      new Int32Array(inside.data.buffer).set(this.grid.gaps.map((gap) => (gap === 1 ? 0 : -1)));
      this.#inside = Object.assign(document.createElement("canvas"), { width: this.cols, height: this.rows });
      this.#inside.getContext("2d").putImageData(inside, 0, 0);
    }
    pen.drawImage(this.#inside, ...box);
    Object.assign(pen, { globalCompositeOperation: "source-in" }).fillRect(...box);
    pen.globalCompositeOperation = "source-over";
  }

  #printValues(pen, width, height) {
    const [cells, drop] = [[], height * (this.layers.textDrop ?? 0)];
    this.forEachInSight((index, x, y) => cells.push([this.layers.text(index), this.pixels[index], x, y + drop]));
    const longest = Math.max(1, ...cells.map(([text]) => text.length));
    const size = Math.min(24, Math.max(9, height * 0.34), (width * 1.35) / longest);
    if (size < 7) return;
    Object.assign(pen, { font: font(size, 500), textAlign: "center", textBaseline: "middle", lineWidth: size / 2.2 });
    const [blank, ink] = [themed("blank"), themed("ink")];
    for (const [text, word, x, y] of cells) {
      // A rim in the cell's own colour keeps the digits clear of any line beneath.
      pen.strokeStyle = word ? cssColour(colourOf(word)) : blank;
      pen.fillStyle = word ? (isDark(word) ? "#fff" : "#111") : ink;
      pen.strokeText(text, x, y + size / 16);
      pen.fillText(text, x, y + size / 16);
    }
  }
}
