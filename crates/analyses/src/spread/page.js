// The growth, the groups that it forms and the links that join them.
import { countAxis, startChart } from "#shell/chart.js";
import { addRootedBar, addKey, addScale, BLACK, cssColour, mix, pixel, WHITE } from "#shell/colours.js";
import { addNote, byId, showChosen } from "#shell/dom.js";
import { Paths } from "#shell/links.js";
import { drawSites, MARK_INK } from "#shell/marks.js";
import { brief, countUpTo, distinct, figure, percentText, significant, upTo } from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { setStatus, startPlayer } from "#shell/player.js";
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
import { say, unitName } from "#shell/words.js";

/** The source that leads each one's group once `closed` links have closed, from the merges that the engine made. */
function groupLeaders({ sources, links }, closed) {
  const leaders = upTo(sources.count + 1);
  for (let link = closed - 1; link >= 0; link--) leaders[links.ended[link]] = leaders[links.survivors[link]];
  return leaders;
}

/** Each source's colour: the largest groups have one each, and the rest share the last. */
function groupColours(leaders, colours) {
  const members = new Uint32Array(leaders.length);
  for (const leader of leaders.subarray(1)) members[leader]++;
  const largest = leaders.filter((leader, source) => leader === source && source > 0);
  largest.sort((one, other) => members[other] - members[one] || one - other);
  const own = new Map([...largest.subarray(0, colours.length)].map((leader, place) => [leader, colours[place]]));
  return Array.from(leaders, (leader) => own.get(leader) ?? colours.at(-1));
}

const lengthText = (length, unit) =>
  unit === "steps" ? say("page.spread.steps", { length: figure(length) }) : `${figure(length)} ${unitName(unit)}`;

/** The slider's stops: the `length` up to which links have closed, how far sources have grown, and a name. */
function growthStops({ inYears, within, unit, links: { lengths } }) {
  const longest = lengths.at(-1) ?? 0;
  const atLength = (length) => ({
    length,
    reach: length / 2,
    name: say("page.spread.links-up-to", { length: lengthText(length, unit) }),
  });
  if (!inYears) {
    const stride = Math.ceil(lengths.length / 100);
    const even = Array.from({ length: 100 }, (_, step) => significant((longest * step) / 100, 3));
    const some = lengths.filter((_, link) => link % stride === 0);
    return Array.from(distinct([...even, ...some, longest, within ?? 0]), atLength);
  }
  // Groups merge as soon as they touch, a step before they would overlap.
  const inYear = (year) => ({
    length: 2 * year + 1,
    reach: year,
    name: say("page.spread.in-year", { year: figure(year) }),
  });
  const stops = Array.from(upTo(Math.floor(longest / 2) + 1), inYear);
  if (within !== null && stops.every(({ length }) => length !== within)) stops.push(atLength(within));
  return stops.sort((one, other) => one.length - other.length);
}

/** Returns the function that paints the sources and, with `now.showsOwners`, the ground that each has reached. */
function growthPainter(data, now) {
  const { palettes, sites, run } = data;
  const { owners, distances } = run;
  const ground = paintGround(data);
  const lengthInks = Int32Array.from(palettes.distances, pixel);
  // A reduced map shows a patch in every block that holds any of it.
  const patchAt = (at) => run.sourceInBlock?.[at] ?? (distances[at] === 0 ? owners[at] : 0);
  const grownInks = palettes.categories.map((rgb) => pixel(mix(rgb, WHITE, 0.35)));
  const sourceInks = palettes.categories.map((rgb) => pixel(mix(rgb, BLACK, 0.2)));
  const hasPatches = sites.names.length === 0;
  return (pixels) => {
    pixels.set(ground);
    if (!now.showsOwners) {
      const inks = Int32Array.from(now.colours, pixel);
      for (let at = 0; at < pixels.length; at++) {
        if (hasPatches && patchAt(at)) pixels[at] = inks[patchAt(at)];
        else if (now.showsLengths && owners[at]) pixels[at] = lengthInks[now.placeOfLength(distances[at])];
      }
      return;
    }
    const leaders = now.mergesColours ? now.leaders : upTo(now.leaders.length);
    const [grown, source] = [grownInks, sourceInks].map((inks) => leaders.map((leader) => inks[run.colours[leader]]));
    const { reach } = now;
    for (let at = 0; at < pixels.length; at++) {
      if (patchAt(at)) pixels[at] = source[patchAt(at)];
      else if (distances[at] <= reach) pixels[at] = grown[owners[at]];
    }
  };
}

function addLegend({ palettes, sites, isContest, run }, now, changed) {
  const longest = run.links.lengths.at(-1) ?? 0;
  const ofSources = [
    ...addGroupKeys(palettes, run.sources.count),
    ...(longest > 0 ? [addRootedBar(palettes.links, "Link", longest, lengthText(longest, run.unit))] : []),
  ];
  now.placeOfLength = addScale(run.distanceScale, palettes.distances, `From the nearest source (${run.unit})`);
  const ofLengths = byId("legend").lastElementChild;
  const toggle = (setting) => (isOn) => {
    now[setting] = isOn;
    showKeys();
    changed();
  };
  if (!isContest) {
    addKey("blank", "none", "Colour the ground by its nearest source", toggle("showsOwners"), now.showsOwners);
    ofSources.push(addKey("blank", "none", "Show distances", toggle("showsLengths"), now.showsLengths));
  }
  const ofOwners = [
    addKey("blank", "none", say("page.spread.one-colour"), toggle("mergesColours")),
    addKey("line", MARK_INK, say("page.spread.closed-link"), toggle("hasLinks")),
    addKey("area", isContest ? "var(--blank)" : cssColour(palettes.blank), say("page.spread.not-reached")),
  ];
  if (run.links.lengths.length > 0) addKey("line", cssColour(palettes.critical), say("page.spread.last-link"));
  if (sites.names.length > 0) ofOwners.push(addKey("dot", MARK_INK, say("page.spread.site")));
  function showKeys() {
    for (const key of ofSources) key.hidden = now.showsOwners;
    ofLengths.hidden = now.showsOwners || !now.showsLengths;
    for (const key of ofOwners) key.hidden = !now.showsOwners;
  }
  showKeys();
  if (isContest) {
    addNote(say("page.spread.shades"));
    addNote(say("page.spread.axes"));
  }
  if (run.links.lengths.length > 20000 || sites.names.length > 3000) addNote(say("page.spread.zoom-in"));
  if (run.paths.isStraightened) addNote(say("page.spread.straightened"));
}

function linkColumns({ links, sources, unit, inYears }, nameOf) {
  const year = { heading: say("page.spread.year"), value: (link) => Math.floor(links.lengths[link] / 2) };
  return [
    { heading: say("page.spread.from"), isName: true, value: (link) => nameOf(links.from[link]) },
    { heading: say("page.spread.to"), isName: true, value: (link) => nameOf(links.to[link]) },
    { heading: `${say("page.spread.length")} (${unitName(unit)})`, value: (link) => links.lengths[link] },
    ...(inYears ? [year] : []),
    { heading: say("page.spread.left"), value: (link) => sources.count - link - 1 },
  ];
}

function showGrowth(data, map) {
  const { grid, palettes, sites, isContest, run } = data;
  const { owners, distances, links, sources } = run;
  const stops = growthStops(run);
  const paths = new Paths(map, run.paths);
  const nameOf = sourceNames(data);
  const now = { closed: 0, reach: 0, hasLinks: true, mergesColours: true, showsOwners: isContest || run.showsOwners };
  now.showsLengths = run.showsDistances;
  const all = links.lengths.length;
  const distanceWords = (length, source) =>
    say("page.spread.distance", { length: lengthText(length, run.unit), name: nameOf(source) });

  map.layers = {
    paint: growthPainter(data, now),
    text: (index) => (now.showsOwners && distances[index] <= now.reach ? brief(distances[index], 3) : ""),
    describe(index) {
      const value = isContest ? "" : `${groundText(grid, index)}, `;
      if (owners[index] === 0) return `${value}never reached`;
      return value + distanceWords(distances[index], owners[index]);
    },
    detail(index) {
      const source = distances[index] === 0 ? 0 : run.sourceInBlock?.[index];
      return source ? ofTheBlock(grid, `source ${nameOf(source)}`) : "";
    },
    readSite: (site) => ({ value: distanceWords(0, sources.ofSites[site]) }),
    overlay(pen) {
      if (!now.showsOwners) {
        const strengthOf = (link) => Math.sqrt(links.lengths[link] / links.lengths.at(-1)) || 0;
        paths.drawByStrength(pen, now.closed, strengthOf, palettes.links);
      } else if (now.hasLinks) {
        paths.stroke(pen, now.closed, () => true, MARK_INK, paths.thinnest(all));
      }
      if (all > 0 && now.closed === all && now.hasLinks) {
        paths.stroke(pen, all, (link) => link === all - 1, cssColour(palettes.critical), 3, false);
        paths.ringShort(pen, [all - 1], cssColour(palettes.critical));
      }
      if (table.chosen !== null) paths.highlight(pen, [table.chosen]);
      if (sites.names.length === 0) namePatches(pen, map, sources, upTo(sources.count + 1).subarray(1), nameOf);
      const fillOf = (site) => (now.showsOwners ? MARK_INK : cssColour(now.colours[sources.ofSites[site]]));
      drawSites(pen, map, sites, fillOf);
    },
    pick: (_, x, y) => choose(paths.at((link) => link < now.closed, x, y)),
  };
  addLegend(data, now, () => map.repaint());

  const table = new Table({
    title: say("page.spread.table"),
    ordered: say("page.spread.table-order"),
    columns: linkColumns(run, nameOf),
    count: all,
    isFaint: (link) => link >= now.closed,
    pick(link) {
      closeUpTo(link);
      paths.visit(link);
    },
  });
  // The chart counts as the slider does.
  const onChart = (length) => (run.inYears ? Math.floor(length / 2) : length);
  const closings = links.lengths.map(onChart);
  const moments = distinct([0, ...closings, onChart(stops.at(-1).length)]);
  const mark = startChart({
    title: say("page.spread.left"),
    xTitle: run.inYears ? say("page.spread.year") : say("page.spread.link-length", { unit: unitName(run.unit) }),
    style: "steps",
    xs: moments,
    ys: moments.map((moment) => sources.count - countUpTo(closings, moment)),
    xAxis: { range: [0, moments.at(-1)], isWhole: run.inYears },
    yAxis: countAxis([sources.count]),
    pick: (moment) => seek(stopAt(run.inYears ? 2 * Math.round(moment) + 1 : moment)),
  });

  /** Shows the map with so many links closed, and returns that in words. */
  function show(closed, stop, name) {
    const leaders = groupLeaders(run, closed);
    Object.assign(now, { closed, leaders, colours: groupColours(leaders, palettes.groups) });
    now.reach = Math.fround(stop.reach);
    map.repaint();
    mark({ cursor: [onChart(stop.length), sources.count - closed] });
    const status = say("page.spread.status", { when: name, count: figure(sources.count - closed) });
    if (all === 0) return [say("page.spread.no-links", { count: figure(sources.count) })];
    return [
      status,
      say("page.spread.done", { done: figure(closed), all: figure(all), share: percentText((100 * closed) / all) }),
    ];
  }

  /** Other links may close at the same stop, so the map stops at this one, as its row does. */
  function closeUpTo(link) {
    const step = stopAt(links.lengths[link]);
    seek(step);
    const stop = { length: links.lengths[link], reach: run.inYears ? stops[step].reach : links.lengths[link] / 2 };
    const [from, to] = [links.from[link], links.to[link]].map(nameOf);
    const key = run.inYears ? "page.spread.after-in-year" : "page.spread.after";
    setStatus(...show(link + 1, stop, say(key, { from, to, year: figure(Math.floor(stop.length / 2)) })));
    choose(link);
  }

  function choose(link) {
    table.choose(link);
    map.redraw();
    if (link === null) return showChosen("");
    const [from, to] = [links.from[link], links.to[link]].map(nameOf);
    const words = { from, to, length: lengthText(links.lengths[link], run.unit), year: figure(closings[link]) };
    showChosen(say(run.inYears ? "page.spread.chosen-in-year" : "page.spread.chosen", words));
  }

  const stopAt = (length) => Math.min(stops.length - 1, stops.findLastIndex((stop) => stop.length < length) + 1);
  const seek = startPlayer({
    name: say(run.inYears ? "page.spread.year" : "page.spread.length"),
    first: stopAt(run.within ?? Infinity),
    last: stops.length - 1,
    show(step) {
      const words = show(countUpTo(links.lengths, stops[step].length), stops[step], stops[step].name);
      table.turnTo(Math.max(0, now.closed - 1));
      return words;
    },
  });
  if (!now.showsLengths && !now.showsOwners)
    map.openOn(boxOfSources(data, map, (at) => distances[at] === 0, run.paths));
}

await openPage("spread", showGrowth);
