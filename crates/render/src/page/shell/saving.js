// Saving what the page shows: the view as a PNG with its caption and legend, and a table as CSV.
import { cssColour, swatchColours } from "./colours.js";
import { byId, font, themed } from "./dom.js";
import { MARK_INK } from "./marks.js";

const [PAPER_MARGIN, LEAST_PAPER_WIDTH, TEXT_LINE] = [16, 480, 22];

function download(blob, part, extension) {
  const stem = `${byId("name").textContent.replace(/\.\w+$/, "")} ${byId("command").textContent.split(" ")[1]} ${part}`;
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob) });
  link.download = `${stem.match(/[\p{L}\p{Nd}]+/gu).join("-")}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** A text is quoted and, as in the command's tables, kept from being read as a formula. */
function csvField(field) {
  if (typeof field === "number") return Number.isNaN(field) ? "" : field;
  return `"${/^\s*[=+\-@]/.test(field) ? "'" : ""}${field.replaceAll('"', '""')}"`;
}

/** The mark at the start tells spreadsheets that the text is UTF-8. */
export function saveCsv(title, lines) {
  const text = lines.map((line) => `${line.map(csvField).join()}\n`);
  download(new Blob(["\ufeff", ...text], { type: "text/csv" }), title.toLowerCase(), "csv");
}

/** Sets things side by side, and goes on in the next line where they do not fit. */
class Flow {
  x = 0;
  y = 0;

  constructor(pen, width) {
    Object.assign(this, { pen, width });
  }

  newLine() {
    if (this.x > 0) [this.x, this.y] = [0, this.y + TEXT_LINE];
  }

  needs(width) {
    if (this.x + width > this.width) this.newLine();
  }

  write(text, style = font(13)) {
    Object.assign(this.pen, { font: style, fillStyle: themed("ink"), textAlign: "left", textBaseline: "middle" });
    for (const word of text.split(/(?<= )/)) {
      const { width } = this.pen.measureText(word);
      this.needs(width);
      this.pen.fillText(word, this.x, this.y + TEXT_LINE / 2, this.width);
      this.x += width;
    }
  }
}

/** The corners of the swatches that are not boxes or discs, in a unit square. */
const SWATCH_CORNERS = { summit: [0.5, 0, 1, 1, 0, 1], pit: [0, 0, 1, 0, 0.5, 1], corner: [0, 0, 1, 0, 1, 1] };

function drawSwatch(flow, swatch) {
  const { pen } = flow;
  const [shape, colours] = [swatch.className, swatchColours.get(swatch)];
  const [width, height] = [{ scale: 81, line: 20 }[shape] ?? 14, shape === "line" ? 3 : 14];
  const [left, top] = [flow.x, flow.y + (TEXT_LINE - height) / 2];
  pen.fillStyle = shape === "outline" ? themed("paper") : getComputedStyle(swatch).backgroundColor;
  if (Array.isArray(colours)) {
    const stripes = (pen.fillStyle = pen.createLinearGradient(left, 0, left + width, 0));
    colours.forEach((rgb, at) =>
      [at, at + 1].forEach((end) => stripes.addColorStop(end / colours.length, cssColour(rgb))),
    );
  }
  pen.beginPath();
  const corners = SWATCH_CORNERS[shape];
  if (corners) for (const at of [0, 2, 4]) pen.lineTo(left + width * corners[at], top + height * corners[at + 1]);
  else pen.roundRect(left, top, width, height, shape === "dot" || shape === "ring" ? 7 : 0);
  pen.closePath();
  if (shape !== "ring") pen.fill();
  const rim = { ring: pen.fillStyle, outline: MARK_INK }[shape];
  Object.assign(pen, { strokeStyle: rim ?? "#8888", lineWidth: rim ? 2 : 1 }).stroke();
  Object.assign(pen, { font: font(11), fillStyle: getComputedStyle(swatch).color, textAlign: "center" });
  pen.fillText(swatch.textContent, left + width / 2, top + height / 2);
  flow.x += width;
}

function drawLegend(flow) {
  for (const key of byId("legend").querySelectorAll("li:not([hidden], :has(.blank, input:not(:checked)))")) {
    flow.pen.font = font(13);
    flow.needs(flow.pen.measureText(key.textContent).width + (key.querySelector(".scale") ? 93 : 26));
    for (const part of key.querySelectorAll("span, i")) {
      if (part.matches("i")) drawSwatch(flow, part);
      else flow.write(part.textContent);
      flow.x += 6;
    }
    flow.x += 12;
  }
  flow.newLine();
}

function drawScaleBar(pen, bottom) {
  const bar = byId("scale");
  if (bar.hidden) return;
  const length = parseFloat(bar.style.width);
  Object.assign(pen, { fillStyle: "#fffd" }).fillRect(10, bottom - 28, length, 18);
  Object.assign(pen, { fillStyle: MARK_INK, font: font(12), textAlign: "center" }).fillRect(10, bottom - 12, length, 2);
  pen.fillText(bar.textContent, 10 + length / 2, bottom - 19);
}

/** Returns the height that it fills. */
function drawSheet(pen, width, view) {
  const flow = new Flow(pen, width);
  const paragraph = (text, style) => {
    flow.write(text, style);
    flow.newLine();
  };
  paragraph(document.title);
  paragraph(byId("sentence").textContent, font(15, 600));
  pen.drawImage(view.canvas, 0, (flow.y += 6), view.width, view.height);
  drawScaleBar(pen, (flow.y += view.height));
  flow.y += 6;
  for (const said of document.querySelectorAll(".status, #chosen")) paragraph(said.textContent);
  drawLegend(flow);
  return flow.y;
}

export function savePicture(view) {
  const paper = document.createElement("canvas");
  const [pen, width] = [paper.getContext("2d"), Math.max(LEAST_PAPER_WIDTH, view.width)];
  // The first drawing only measures.
  const sides = [width, drawSheet(pen, width, view)];
  [paper.width, paper.height] = sides.map((side) => Math.ceil((side + 2 * PAPER_MARGIN) * devicePixelRatio));
  Object.assign(pen, { fillStyle: themed("paper") }).fillRect(0, 0, paper.width, paper.height);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(PAPER_MARGIN, PAPER_MARGIN);
  drawSheet(pen, width, view);
  paper.toBlob((blob) => download(blob, "", "png"));
}
