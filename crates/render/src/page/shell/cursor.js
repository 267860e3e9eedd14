// The cell that the reader points at, taps, walks to with the arrows or chooses in a table, and what is said of it.
import { byId, pointOn } from "./dom.js";
import { drawLabels, MARK_INK, siteName, strokeRimmed } from "./marks.js";
import { clamp, valueText } from "./numbers.js";
import { placeName } from "./places.js";
import { say } from "./words.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
/** Within this many pixels, a finger is on a mark, and a press that moves is still a click. */
const NEAR = 10;
const NEAR_FOR_A_MOUSE = 5;
/** An arrow moves at least this many pixels, so that a large map can be crossed. */
const LEAST_STEP = 4;
/** By the numbers of `Gap` in blocks.rs. */
const GAPS = [null, "outside the mask", "sea"];

/** A cell here is a [row, column] of the input. */
export class Cursor {
  pinned = null;
  /** The cell under the mouse, which goes before the pinned one. */
  #hovered = null;
  #hint = byId("cell").textContent;
  #sitesByCell;

  constructor(canvas, map, sites) {
    Object.assign(this, { map, sites });
    this.#sitesByCell = new Map([...sites.rows].map((row, site) => [map.keyOf(row, sites.cols[site]), site]).reverse());
    map.view.anchor = () => {
      const point = map.view.pointer ?? (this.pinned && map.view.centre(...this.pinned));
      return point && map.view.isInSight(...point) ? point : map.view.middle();
    };
    this.#followPointer(canvas);
    this.#followKeys(canvas);
  }

  siteAt = (row, col) => this.#sitesByCell.get(this.map.keyOf(row, col)) ?? null;

  /** Takes a cell, or nothing for none. */
  pin(...cell) {
    this.pinned = cell.length ? cell : null;
    this.#hovered = this.map.view.pointer = null;
    this.read();
    this.map.redraw();
  }

  /** Finds the cell under the mouse again, after either of them has moved. */
  follow() {
    const { pointer } = this.map.view;
    const hadSite = this.#hovered && this.siteAt(...this.#hovered) !== null;
    this.#hovered = pointer && this.#cellAt(...pointer, NEAR_FOR_A_MOUSE);
    this.read();
    if (hadSite || (this.#hovered && this.siteAt(...this.#hovered) !== null)) this.map.redraw();
  }

  /** Says what is known of the cell. */
  read() {
    const cell = this.#hovered ?? this.pinned;
    if (!cell) return this.tell(this.#hint);
    const { value, detail } = this.#readingOf(cell);
    const name = this.#siteName(cell);
    const isNamed = detail?.includes(`Source ${name}:`);
    const more = [isNamed ? null : name, detail].filter(Boolean).join(". ");
    this.tell([placeName(this.map.grid, ...cell), value].filter(Boolean).join(": "), more);
  }

  /** Puts some words where the reading stands. */
  tell(words, more = "") {
    byId("cell").textContent = words;
    byId("detail").textContent = more;
    byId("detail").hidden = byId("chosen").textContent.startsWith(more);
  }

  draw(pen) {
    const { view, grid } = this.map;
    if (this.pinned) {
      const [x, y] = view.centre(...this.pinned);
      const side = this.map.isSampled(...this.pinned) ? grid.factor : 1;
      const [width, height] = [view.cellWidth, view.cellHeight].map((size) => Math.max(9, size * side));
      const [left, top] = side > 1 ? this.map.cornerOf(...this.pinned, width, height) : [x - width / 2, y - height / 2];
      pen.beginPath();
      pen.rect(left, top, width, height);
      strokeRimmed(pen, MARK_INK, 2);
    }
    const cell = this.#hovered ?? this.pinned;
    const name = cell && this.#siteName(cell);
    if (name && !this.map.namedSites.has(this.siteAt(...cell)))
      drawLabels(pen, view, [[name, ...view.centre(...cell)]], 9);
  }

  /** A reduced map has the values of one cell in each block, of the sites, and of what the analysis knows besides. */
  #readingOf(cell) {
    const { map, sites } = this;
    const { grid, layers } = map;
    const [index, site] = [map.indexOf(...cell), this.siteAt(...cell)];
    const value = GAPS[grid.gaps?.[index]] ?? layers.describe(index);
    if (map.isSampled(...cell)) return { value, detail: layers.detail?.(index, cell) };
    if (site !== null) return layers.readSite?.(site) ?? { value: valueText(grid, sites.values[site]) };
    const place = placeName(grid, ...map.cellOf(index)).toLowerCase();
    return layers.readCell?.(...cell) ?? { detail: say("page.not-on-reduced", { place, value }) };
  }

  #siteName(cell) {
    const site = this.siteAt(...cell);
    return site === null ? null : siteName(this.sites, site);
  }

  /** The cell at a point of the canvas or, where cells are too small to hit, that of a mark within reach. */
  #cellAt(x, y, reach) {
    const { map } = this;
    const { view, grid } = map;
    const [row, col] = [Math.floor(view.rowAt(y)), Math.floor(view.colAt(x))];
    const isOnMap = row >= 0 && row < grid.rows && col >= 0 && col < grid.cols;
    let nearest = { cell: isOnMap ? map.cellOf(map.indexOf(row, col)) : null, gap: view.cellSize > NEAR ? 0 : reach };
    for (const mark of map.marks) {
      if (mark[0] === row && mark[1] === col) return mark;
      const gap = Math.hypot(view.x(mark[1] + 0.5) - x, view.y(mark[0] + 0.5) - y);
      if (gap < nearest.gap) nearest = { cell: mark, gap };
    }
    return nearest.cell;
  }

  /** Chooses what is at a cell, as a click on it would. */
  chooseAt = (cell) => this.#choose(cell, ...this.map.view.centre(...cell));

  #choose(cell, x, y) {
    this.pinned = cell;
    this.map.layers.pick?.(this.map.indexOf(...cell), x, y, cell);
    this.read();
    this.map.redraw();
  }

  #followPointer(canvas) {
    let press = null;
    canvas.addEventListener("pointerdown", (event) => {
      press = { point: pointOn(canvas, event), reach: event.pointerType === "touch" ? NEAR : NEAR_FOR_A_MOUSE };
    });
    for (const change of ["pointermove", "pointerleave"]) canvas.addEventListener(change, () => this.follow());
    canvas.addEventListener("click", (event) => {
      const [x, y] = pointOn(canvas, event);
      // The second click of two belongs to the zoom, and would undo a choice that toggles.
      if (!press || event.detail > 1 || Math.hypot(x - press.point[0], y - press.point[1]) > NEAR) return;
      const cell = this.#cellAt(...press.point, press.reach);
      if (cell) this.#choose(cell, ...press.point);
    });
  }

  #followKeys(canvas) {
    const { map } = this;
    const { view, grid } = map;
    const pinNear = (row, col) =>
      this.pin(
        ...map.cellOf(map.indexOf(clamp(Math.floor(row), 0, grid.rows - 1), clamp(Math.floor(col), 0, grid.cols - 1))),
      );
    const start = () => {
      if (!this.pinned || !view.isInSight(...view.centre(...this.pinned))) pinNear(view.row, view.col);
    };
    canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && start());
    canvas.addEventListener("keydown", (event) => {
      if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key !== "Enter" && !Object.hasOwn(ARROWS, event.key)) return;
      event.preventDefault();
      start();
      if (event.key === "Enter") return this.chooseAt(this.pinned);
      const step = Math.max(grid.factor, Math.floor(LEAST_STEP / view.cellSize));
      pinNear(...this.pinned.map((at, axis) => at + step * ARROWS[event.key][axis]));
      view.reveal(...this.pinned);
    });
  }
}
