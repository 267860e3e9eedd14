// Which sources and links hold a network together: a map and two ranked tables that lead to each other.
import { startChart } from "#shell/chart.js";
import { addRootedBar, addKey, addScale, cssColour, pixel } from "#shell/colours.js";
import { addNote, showChosen } from "#shell/dom.js";
import { Paths } from "#shell/links.js";
import { drawSites, strokeOutlines } from "#shell/marks.js";
import {
  areaText,
  counted,
  countUpTo,
  distinct,
  extent,
  figure,
  percentInColumn,
  percentText,
  upTo,
  valueText,
} from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { startPlayer } from "#shell/player.js";
import {
  addGroupKeys,
  boxOfSources,
  groundText,
  namePatches,
  ofTheBlock,
  paintGround,
  sourceNames,
} from "#shell/sources.js";
import { Table } from "#shell/table.js";

const CHOSEN_PATCH = [0, 229, 255];
/** Of many patches, so many of the most important are named at any zoom. */
const FEW_NAMES = 5;
/** So many links of a chosen source are drawn. */
const OWN_LINKS = 10;

const yesOrNothing = (flags) => ({ value: (row) => flags[row], text: (row) => (flags[row] ? "yes" : "") });

/** A row is a source, counted from 0. */
function sourceColumns(run, nameOf) {
  const { importance, areaUnit } = run;
  const loss = importance && {
    value: (row) => importance.sources[row],
    text: (row) => percentInColumn(importance.sources[row]),
  };
  return [
    { heading: "Source", isName: true, value: (row) => nameOf(row + 1) },
    ...(importance ? [{ heading: `d${importance.index} (%)`, ...loss }] : []),
    { heading: `Area (${areaUnit.name})`, value: (row) => run.areas[row] / areaUnit.size },
    { heading: "Group", value: (row) => run.groups[row], text: (row) => String(run.groups[row]) },
    { heading: "Critical", ...yesOrNothing(run.critical) },
  ];
}

function linkColumns({ links, importance, unit }, nameOf) {
  const loss = { value: (link) => links.importance[link], text: (link) => percentInColumn(links.importance[link]) };
  return [
    { heading: "From", isName: true, value: (link) => nameOf(links.from[link]) },
    { heading: "To", isName: true, value: (link) => nameOf(links.to[link]) },
    ...(importance ? [{ heading: `d${importance.index} (%)`, ...loss }] : []),
    { heading: `Length (${unit})`, value: (link) => links.lengths[link] },
    { heading: "Critical", ...yesOrNothing(links.critical) },
  ];
}

function sourceInWords(run, row, name) {
  const { importance } = run;
  const words = [`Source ${name}: ${areaText(run.areas[row], run.areaUnit)}, in group ${run.groups[row]}.`];
  if (importance) {
    const [loss, connector] = [importance.sources[row], importance.connector[row]].map(percentText);
    words.push(`Without it, ${importance.index} falls by ${loss}; ${connector} as a stepping stone.`);
  }
  if (run.critical[row]) words.push("Its loss splits the group.");
  return words.join(" ");
}

function linkInWords({ links, importance, unit }, link, nameOf) {
  const words = [`${nameOf(links.from[link])} to ${nameOf(links.to[link])}: ${figure(links.lengths[link])} ${unit}.`];
  if (importance) words.push(`Without it, ${importance.index} falls by ${percentText(links.importance[link])}.`);
  if (links.critical[link]) words.push("Its loss splits the group.");
  return words.join(" ");
}

/** The ground with the corridors on it, strongest where the detour is least. Their scale goes in the legend. */
function withCorridors(ground, { palettes, run: { detours, detourScale, unit } }) {
  const placeOf = addScale(detourScale, palettes.detours, `A corridor's detour (${unit})`);
  const inks = Int32Array.from(palettes.detours, pixel);
  return ground.map((ink, at) => (Number.isNaN(detours[at]) ? ink : inks[placeOf(detours[at])]));
}

function addLegend({ palettes, run }, now, changed) {
  const { importance, links } = run;
  const toggle = (setting) => (isOn) => {
    now[setting] = isOn;
    showKeys();
    changed();
  };
  const addLosses = (colours, whose, losses) => {
    const [, most] = extent(losses);
    return addRootedBar(colours, `${importance.index} lost without a ${whose} (%)`, most, figure(most, 3));
  };
  const ofGroups = addGroupKeys(palettes, extent(run.groups)[1]);
  const ofLosses = importance ? [addLosses(palettes.habitat, "source", importance.sources)] : [];
  if (importance) addLosses(palettes.links, "link", links.importance);
  else if (links.count > 0) addKey("line", cssColour(palettes.links[128]), "Link, the shorter the darker");
  if (links.critical.includes(1))
    addKey("line", cssColour(palettes.critical), "Critical link", toggle("marksCritical"));
  addKey("area", cssColour(CHOSEN_PATCH), "Chosen");
  if (run.detours) addKey("area", cssColour(palettes.detours[128]), "Corridor", toggle("hasCorridors"));
  if (importance) addKey("blank", "none", "Colour sources by group", toggle("byGroup"), false);
  function showKeys() {
    for (const key of ofGroups) key.hidden = !now.byGroup;
    for (const key of ofLosses) key.hidden = now.byGroup;
  }
  showKeys();
  if (importance)
    addNote(`d${importance.index} is the share of ${importance.index} that is lost without a source or a link.`);
  if (links.isRinged.includes(1)) addKey("ring", cssColour(palettes.links[255]), "A short link that matters");
  if (links.hasBackbone) addNote("The backbone is the shortest set of links that holds each group together.");
  addNote("The loss of what is critical splits its group. Choose a source or a link on the map, or in a table.");
  if (links.lengths.length < links.count)
    addNote(`The page has ${figure(links.lengths.length)} of the ${figure(links.count)} links.`);
  if (links.paths.isStraightened) addNote("Links are drawn straight, to keep the page small.");
}

function whichLinks(links, importance, count) {
  if (count === links.count) return "All";
  if (!links.hasBackbone) return `The ${figure(count)} ${importance ? "most important" : "shortest"} of`;
  if (count === links.mattering) return `The backbone: ${figure(count)} of`;
  return `${count < links.mattering ? "Part of the backbone" : "The backbone and the shortest others"}: ${figure(count)} of`;
}

/** Lets the reader keep only the first links. `changed(count)` is told how many. */
function startRanking({ links, importance, groups, unit }, changed) {
  const all = links.lengths.length;
  // The first few matter most, so they get the most stops.
  const stops = distinct([
    links.mattering,
    ...Array.from(upTo(201), (step) => Math.round((all + 1) ** (step / 200)) - 1),
  ]);
  const measures = links.importance ?? links.lengths;
  const mark = startChart({
    title: importance ? `d${importance.index} of each link (%)` : `Length of each link (${unit})`,
    xTitle: "Rank",
    style: "line",
    xs: stops.subarray(1),
    ys: stops.subarray(1).map((count) => measures[count - 1]),
    xAxis: { range: [1, all], isLog: all > 50, isWhole: true },
    yAxis: { range: [0, extent(measures)[1]] },
    pick: (rank) => seek(countUpTo(stops, Math.round(rank)) - 1),
  });
  const seek = startPlayer({
    name: "Links shown",
    first: stops.indexOf(links.mattering),
    last: stops.length - 1,
    show(step) {
      const count = stops[step];
      changed(count);
      mark({ cursor: [Math.max(1, count), measures[Math.max(1, count) - 1] ?? 0] });
      return [
        `${whichLinks(links, importance, count)} ${counted(links.count, "link")}`,
        `All links together form ${counted(extent(groups)[1], "group")}`,
      ];
    },
  });
}

function showNetwork(data, map) {
  const { grid, palettes, sites, run } = data;
  const { sources, links, cells, importance } = run;
  const paths = new Paths(map, links.paths);
  const nameOf = sourceNames(data);
  const hasPatches = sites.names.length === 0;
  const now = { shown: 0, byGroup: !importance, hasCorridors: true, marksCritical: true };
  const ground = paintGround(data);
  const corridors = run.detours ? withCorridors(ground, data) : ground;
  const colourOfSource = (row) =>
    now.byGroup ? palettes.groups[run.groupColours[run.groups[row]]] : palettes.habitat[importance.strengths[row]];
  const ringed = upTo(links.from.length).filter((link) => links.isRinged[link]);
  const ranked = run.order.map((row) => row + 1);
  const linksOf = (source) =>
    upTo(links.from.length).filter((at) => links.from[at] === source || links.to[at] === source);
  const isMarked = (link) => now.marksCritical && links.critical[link] === 1;
  const isShown = (link) => link < now.shown || isMarked(link);
  const readSource = (source) => sourceInWords(run, source - 1, nameOf(source));

  map.layers = {
    paint(pixels) {
      pixels.set(now.hasCorridors ? corridors : ground);
      const inks = upTo(sources.count).map((row) =>
        pixel(row === ofSources.chosen ? CHOSEN_PATCH : colourOfSource(row)),
      );
      for (let at = 0; hasPatches && at < pixels.length; at++) if (cells[at]) pixels[at] = inks[cells[at] - 1];
    },
    text: () => "",
    describe: (index) => groundText(grid, index),
    detail(index) {
      if (cells[index]) return ofTheBlock(grid, readSource(cells[index]));
      return run.detours?.[index] >= 0 ? `In a corridor, by a detour of ${figure(run.detours[index])} ${run.unit}` : "";
    },
    readSite: (site) => ({ value: valueText(grid, sites.values[site]), detail: readSource(sources.ofSites[site]) }),
    overlay(pen) {
      paths.drawByStrength(pen, now.shown, (link) => links.strengths[link] / 255, palettes.links);
      const [red, width] = [cssColour(palettes.critical), Math.max(1.8, paths.thinnest(now.shown) + 1)];
      if (now.marksCritical) paths.stroke(pen, links.from.length, (link) => links.critical[link], red, width, false);
      const rings = (isRed) => ringed.filter((link) => isShown(link) && isMarked(link) === isRed);
      paths.ringShort(pen, rings(false), cssColour(palettes.links[255]));
      paths.ringShort(pen, rings(true), red);
      if (ofLinks.chosen !== null) paths.highlight(pen, [ofLinks.chosen]);
      if (ofSources.chosen !== null) {
        const source = ofSources.chosen + 1;
        paths.highlight(pen, linksOf(source).slice(0, OWN_LINKS), 1.2);
        if (hasPatches) strokeOutlines(pen, map, (index) => cells[index] === source, 1.2);
      }
      if (hasPatches) namePatches(pen, map, sources, ranked, nameOf, importance ? FEW_NAMES : 0);
      drawSites(pen, map, sites, (site) => cssColour(colourOfSource(sources.ofSites[site] - 1)));
    },
    pick: (index, x, y) => (cells[index] ? choose(cells[index] - 1, null) : choose(null, paths.at(isShown, x, y))),
  };
  addLegend(data, now, () => map.repaint());

  function choose(row, link) {
    ofSources.choose(row);
    ofLinks.choose(link);
    const hasMore = row !== null && linksOf(row + 1).length > OWN_LINKS;
    if (row !== null) showChosen(readSource(row + 1) + (hasMore ? ` Its first ${OWN_LINKS} links are marked.` : ""));
    else showChosen(link === null ? "" : linkInWords(run, link, nameOf));
    map.repaint();
  }
  const ofSources = new Table({
    title: "Sources",
    ordered: `the ${importance ? "most important" : "largest"} first`,
    columns: sourceColumns(run, nameOf),
    order: run.order,
    pick(row) {
      choose(row, null);
      map.visitAll(sources.rows[row], sources.cols[row], (index) => hasPatches && cells[index] === row + 1);
    },
  });
  const ofLinks = new Table({
    name: "links",
    title: "Links",
    ordered: `the ${importance ? "most important" : links.hasBackbone ? "backbone" : "shortest"} first`,
    columns: linkColumns(run, nameOf),
    count: links.lengths.length,
    pageRows: 5,
    isFaint: (link) => !isShown(link),
    pick(link) {
      choose(null, link);
      paths.visit(link);
    },
  });
  startRanking(run, (count) => {
    now.shown = count;
    ofLinks.refresh();
    map.redraw();
  });
  const isPartOfIt = (at) => cells[at] > 0 || run.detours?.[at] >= 0;
  map.openOn(boxOfSources(data, map, isPartOfIt, links.paths));
}

await openPage("network", showNetwork);
