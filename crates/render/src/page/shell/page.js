// Opens the page: what all analyses share.
import { addKey, cssColour } from "./colours.js";
import { addNote, byId } from "./dom.js";
import { CellMap } from "./map.js";
import { figure } from "./numbers.js";
import { unpack } from "./unpack.js";
import { say, sayMarkup } from "./words.js";

/** Fills in the heading, and calls `show(data, map)` for the rest. */
export async function openPage(command, show) {
  sayMarkup();
  const packed = JSON.parse(byId("data").textContent);
  const { name, sentence, grid, palettes } = packed;
  document.title = `landbridge ${command} ${name}`;
  byId("command").textContent = `landbridge ${command}`;
  byId("name").textContent = name;
  byId("shape").textContent = say("page.shape", { rows: figure(grid.rows), cols: figure(grid.cols) });
  byId("sentence").textContent = sentence.replace(/^[a-z]/, (letter) => letter.toUpperCase());
  byId("sentence").classList.toggle("long", sentence.length > 160);
  if (grid.factor > 1) addNote(say("page.reduced", { factor: grid.factor }));
  if (grid.isRounded) addNote(say("page.rounded"));

  const data = await unpack(packed);
  const hasNodata = data.grid.values.includes(NaN);
  show(data, new CellMap(data.grid, data.sites));
  if (!hasNodata) return;
  addKey("area", cssColour(palettes.nodata), data.run.sources ? "No data or blocked" : say("page.no-data"));
}
