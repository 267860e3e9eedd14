// The cell that the reader points at, taps, walks to with the arrows or chooses in a table, and what is said of it.
import { byId } from "./dom.js";
import { drawLabels, MARK_INK, siteName, strokeRimmed } from "./marks.js";
import { clamp, significant } from "./numbers.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
/** Within this many pixels, the pointer is on a site, and a press that moves is still a click. */
const NEAR = 9;
/** An arrow moves at least this many pixels, so that a large map can be crossed. */
const LEAST_STEP = 4;

/** A cell here is a [row, column] of the input. */
export class Cursor {
  /** The cell under the mouse, which goes before the pinned one. */
  #hovered = null;
  #pinned = null;
  #hint = byId("cell").textContent;

  constructor(canvas, map, sites) {
    Object.assign(this, { map, sites });
    this.siteAt = new Map([...sites.rows].map((row, site) => [map.indexOf(row, sites.cols[site]), site]).reverse());
    map.view.anchor = () => {
      const point = this.#pinned && map.view.centre(...this.#pinned);
      return point && map.view.isInSight(...point) ? point : map.view.middle();
    };
    this.#followPointer(canvas);
    this.#followKeys(canvas);
  }

  pin(row, col) {
    [this.#pinned, this.#hovered] = [[row, col], null];
    this.read();
    this.map.redraw();
  }

  /** Says what is known of the cell. */
  read() {
    const { map } = this;
    const cell = this.#hovered ?? this.#pinned;
    if (!cell) {
      byId("cell").textContent = this.#hint;
      byId("detail").textContent = "";
      return;
    }
    const { rows, cols, factor, transform } = map.grid;
    const index = map.indexOf(...cell);
    const sampled = (at, count) => Math.min(at - (at % factor) + Math.floor(factor / 2), count - 1);
    const [row, col] = [sampled(cell[0], rows), sampled(cell[1], cols)];
    const along = (at) => transform[at] + (col + 0.5) * transform[at + 1] + (row + 0.5) * transform[at + 2];
    const point = transform ? ` (x ${significant(along(0), 7)}, y ${significant(along(3), 7)})` : "";
    byId("cell").textContent = `${map.place(row, col)}${point}: ${map.layers.describe(index)}`;
    const [name, detail] = [this.#siteName(cell), map.layers.detail?.(index)];
    const isNamed = detail?.startsWith(`Source ${name}:`);
    byId("detail").textContent = isNamed ? detail : [name, detail].filter(Boolean).join(". ");
  }

  draw(pen) {
    const { view, grid } = this.map;
    if (this.#pinned) {
      const [x, y] = view.centre(...this.#pinned);
      const [width, height] = [view.cellWidth, view.cellHeight].map((side) => Math.max(9, side * grid.factor));
      pen.beginPath();
      pen.rect(x - width / 2, y - height / 2, width, height);
      strokeRimmed(pen, MARK_INK, 2);
    }
    const cell = this.#hovered ?? this.#pinned;
    const name = cell && this.#siteName(cell);
    if (name && !this.map.namedSites.has(this.siteAt.get(this.map.indexOf(...cell)))) {
      drawLabels(pen, view, [[name, ...view.centre(...cell)]], 9);
    }
  }

  #siteName(cell) {
    const site = this.siteAt.get(this.map.indexOf(...cell));
    return site === undefined ? null : siteName(this.sites, site);
  }

  /** The cell at a point of the canvas or, where cells are too small to hit, a site that is near. */
  #cellAt(x, y) {
    const { view, grid } = this.map;
    const [row, col] = [Math.floor(view.rowAt(y)), Math.floor(view.colAt(x))];
    let nearest = { cell: row >= 0 && row < grid.rows && col >= 0 && col < grid.cols ? [row, col] : null, gap: NEAR };
    if (view.cellSize > NEAR) return nearest.cell;
    this.sites.rows.forEach((row, site) => {
      const col = this.sites.cols[site];
      const gap = Math.hypot(view.x(col + 0.5) - x, view.y(row + 0.5) - y);
      if (gap < nearest.gap) nearest = { cell: [row, col], gap };
    });
    return nearest.cell;
  }

  #hover(cell) {
    const hadSite = this.#hovered && this.#siteName(this.#hovered);
    this.#hovered = cell;
    this.read();
    if (hadSite || (cell && this.#siteName(cell))) this.map.redraw();
  }

  #choose(cell, x, y) {
    this.pin(...cell);
    this.map.layers.pick?.(this.map.indexOf(...cell), x, y);
  }

  #followPointer(canvas) {
    let pressed = null;
    canvas.addEventListener("pointerdown", (event) => (pressed = [event.offsetX, event.offsetY]));
    canvas.addEventListener("pointermove", ({ pointerType, offsetX, offsetY }) => {
      if (pointerType !== "touch") this.#hover(this.#cellAt(offsetX, offsetY));
    });
    canvas.addEventListener("pointerleave", () => this.#hover(null));
    canvas.addEventListener("pointerup", ({ offsetX: x, offsetY: y }) => {
      const cell = this.#cellAt(x, y);
      if (cell && pressed && Math.hypot(x - pressed[0], y - pressed[1]) < NEAR) this.#choose(cell, x, y);
      pressed = null;
    });
  }

  #followKeys(canvas) {
    const { view, grid } = this.map;
    const start = () => {
      if (this.#pinned && view.isInSight(...view.centre(...this.#pinned))) return;
      const [x, y] = view.middle();
      this.pin(clamp(Math.floor(view.rowAt(y)), 0, grid.rows - 1), clamp(Math.floor(view.colAt(x)), 0, grid.cols - 1));
    };
    canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && start());
    canvas.addEventListener("keydown", (event) => {
      if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key !== "Enter" && !Object.hasOwn(ARROWS, event.key)) return;
      event.preventDefault();
      start();
      if (event.key === "Enter") return this.#choose(this.#pinned, ...view.centre(...this.#pinned));
      const step = Math.max(grid.factor, Math.floor(LEAST_STEP / view.cellSize));
      const [row, col] = this.#pinned.map((at, axis) => at + step * ARROWS[event.key][axis]);
      this.pin(clamp(row, 0, grid.rows - 1), clamp(col, 0, grid.cols - 1));
      view.reveal(...this.#pinned);
    });
  }
}
