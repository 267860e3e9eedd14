// Opens the page: what all analyses share.
import { addKey, cssColour } from "./colours.js";
import { addNote, append, byId } from "./dom.js";
import { startGoTo } from "./go_to.js";
import { CellMap } from "./map.js";
import { figure } from "./numbers.js";
import { savePicture } from "./saving.js";
import { indexIn, linkToState, remember, restoreState } from "./state.js";
import { unpack } from "./unpack.js";
import { say, sayMarkup } from "./words.js";

/** The answer stands out from the sentences after it. A full stop within a quoted name ends none. */
function showSentences(text) {
  const sentences = text.replace(/^[a-z]/, (letter) => letter.toUpperCase());
  const [answer] = sentences.match(/^(?:"[^"]*"|[^"])*?\.(?= )/) ?? [sentences];
  append(byId("sentence"), "strong", answer).classList.toggle("long", answer.length > 130);
  byId("sentence").append(sentences.slice(answer.length));
}

function addGapKeys({ grid, palettes, run }, lacksValue) {
  const has = (gap) => lacksValue.some((lacks, at) => lacks && (grid.gaps?.[at] ?? 0) === gap);
  if (has(2)) addKey("area", cssColour(palettes.calmWater), "Sea");
  if (has(1)) addKey("area", "var(--paper)", "Outside the mask");
  if (has(0)) addKey("area", cssColour(palettes.nodata), run.sources ? "No data or blocked" : say("page.no-data"));
}

function startLinks({ grid, cursor, view }) {
  remember(
    "cursor",
    () => cursor.pinned,
    (text) => {
      const cell = [grid.rows, grid.cols].map((count, axis) => indexIn(text.split(",")[axis], count));
      cursor.pin(...(cell.includes(null) ? [] : cell));
    },
  );
  remember(
    "view",
    () => view.state,
    (text) => (view.state = text.split(",").map(Number)),
  );
  restoreState();
  byId("link").addEventListener("click", async () => {
    const link = linkToState();
    try {
      await navigator.clipboard.writeText(link);
      cursor.tell(say("page.copied"));
    } catch {
      cursor.tell(say("page.not-copied"));
    }
  });
}

/** Fills in the heading, and calls `show(data, map)` for the rest. */
export async function openPage(command, show) {
  sayMarkup();
  const packed = JSON.parse(byId("data").textContent);
  const { name, sentence, grid } = packed;
  document.title = `landbridge ${command} ${name}`;
  byId("command").textContent = `landbridge ${command}`;
  byId("name").textContent = name;
  byId("shape").textContent = say("page.shape", { rows: figure(grid.rows), cols: figure(grid.cols) });
  showSentences(sentence);
  if (grid.factor > 1) addNote(say("page.reduced", { factor: grid.factor }));
  if (grid.isRounded) addNote(say("page.rounded"));
  // A page within another has no address of its own.
  byId("link").hidden = window !== parent;

  const data = await unpack(packed);
  const map = new CellMap(data);
  show(data, map);
  addGapKeys(data, data.grid.blocked ?? data.grid.values.map(Number.isNaN));
  startGoTo(data, map);
  byId("save").addEventListener("click", () => savePicture(map.view));
  if (!byId("link").hidden) startLinks(map);
}
