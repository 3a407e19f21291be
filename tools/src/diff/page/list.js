// The list of groups under their sections, and the list of solutions. All that a group shows is
// worked out from the problems that pass the filters.

const ARROW = " \u2192 ";

function describeBytes(bytes) {
  if (bytes < 2 ** 10) return `${bytes} B`;
  if (bytes < 2 ** 20) return `${(bytes / 2 ** 10).toFixed(1)} KiB`;
  return `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

// Lists parameters, first those that the search names.
function parameterList(parameters, searched) {
  const words = searched.toLowerCase().match(/[a-z]\w\w+/g) ?? [];
  const named = (parameter) => words.some((word) => parameter.join().toLowerCase().includes(word));
  return parameters.length > 0 && listed(
    parameters.toSorted((a, b) => named(b) - named(a)), 8,
    ([name, ...values]) => `${name} ${values.map((value) => value || "unset").join(ARROW)}`);
}

const speedChange = ({ oldSpeed, newSpeed }) =>
  `${newSpeed < oldSpeed ? "" : "+"}${((newSpeed / oldSpeed - 1) * 100).toFixed(1)}%`;

// Takes points with speeds, the slowest first.
function speedLine(timed) {
  if (timed.length === 0) return null;
  const [worst, best] = [timed[0], timed.at(-1)];
  const speeds = (point) =>
    [point.oldSpeed, point.newSpeed].map((speed) => Number(speed.toPrecision(6))).join(ARROW);
  const text = timed.every((point) => speeds(point) === speeds(worst))
    ? `${speeds(worst)} (${speedChange(worst)})` : `${speedChange(worst)} to ${speedChange(best)}`;
  return line(isSlower(worst) ? "speed figure slower" : "speed", `recorded speed ${text}`);
}

// Shows what lies behind the first matching problem of each device. A line that may not hold for
// the whole group says which problem it is about.
function detailLines({ group, hits }, devices) {
  const chosen = devices.map((device) =>
    detailsOf(group, hits.find((hit) => hit.devices.includes(device)).point, device));
  const lines = (style, pick) => {
    const texts = new Set(chosen.flatMap(pick).filter(Boolean));
    return [...texts].map((text) => {
      const tells = (each) => [pick(each)].flat().includes(text);
      const telling = chosen.filter(tells);
      const { size } = telling[0].point;
      const general = group.details.every(tells) &&
        (style === "warning" || group.details.length === wholeProblems.get(group));
      const names = telling.filter((each) => each.point.size === size).map((each) => each.device.name);
      return line(style, [text, !general &&
        html("span", { class: "faint" }, ` (for ${size} on ${names.join(", ")})`)]);
    });
  };
  const workspace = ({ oldBytes, newBytes }) => oldBytes !== newBytes &&
    ![group.old, group.new].includes("none") &&
    `workspace ${describeBytes(oldBytes)}${ARROW}${describeBytes(newBytes)}`;
  return { reasons: lines("reason", (each) => each.reason), workspaces: lines("workspace", workspace),
           warnings: lines("warning", (each) => each.warnings) };
}

function groupElement(entry, { bySize, text }) {
  const { group } = entry;
  const present = new Set(distinct([entry], (hit) => hit.devices));
  const devices = data.devices.filter((device) => present.has(device));
  const timed = distinct([entry], ({ point }) => point.oldSpeed && point)
    .sort((a, b) => a.newSpeed / a.oldSpeed - b.newSpeed / b.oldSpeed);
  const slowest = new Map(timed.toReversed().map((point) => [point.size, speedChange(point)]));
  const sizes = new Set([...timed.map((point) => point.size),
                         ...distinct([entry], (hit) => hit.point.size)]);
  const answer = (side) =>
    side.split(/(?= \()/).map((part, i) => i ? html("span", { class: "faint code" }, part) : part);
  const { reasons, workspaces, warnings } = detailLines(entry, devices);
  return html("article", {},
    html("h3", {}, answer(group.old), ARROW, answer(group.new)),
    html("div", {},
      line("count", describeWeight([entry], bySize)),
      line("sizes code", listed([...sizes], 6, (size) =>
        sizes.size > 1 && slowest.has(size) ? `${size} (${slowest.get(size)})` : size)),
      group.sampled && line("faint", "Only some of this group's sizes are on the page."),
      line("where faint", [listed(distinct([entry], (hit) => hit.point.setting.kind), 3), " on ",
                           listed(devices, 8, (device) => device.name)])),
    html("div", {}, reasons, speedLine(timed),
      line("parameters code", parameterList(group.parameters, text)), line("", group.note),
      workspaces, warnings));
}

function sectionElement(section, entries, search) {
  const whole = entries.length === section.groups.length && entries.every(isWhole);
  const count = whole && section.whole ? section.count : describeWeight(entries, search.bySize);
  const files = section.old === section.new ? [["in", section.new]]
                                            : [["old", section.old], ["new", section.new]];
  const element = html("section", { class: entries[0].group.kind }, html("div", {},
    html("h2", {}, section.title.replace(section.count, count).replace(" -> ", ARROW)),
    files.map(([side, file]) => line("code faint", file && `${side} ${file}`))));
  const heaviest = entries.map((entry) => [weigh([entry]).calls, entry]).sort(([a], [b]) => b - a);
  appendSome(element, heaviest, 10, ([, entry]) => groupElement(entry, search));
  return element;
}

function drawSections(view, search) {
  const sections = new Map(view.map(({ group }) => [group.section, []]));
  for (const entry of view) sections.get(entry.group.section).push(entry);
  appendSome(refill($("#sections")), [...sections], 20, (each) => sectionElement(...each, search));
}

// Solutions belong to no problem, so only the search's words, tiles and parameters narrow them.
function drawSolutions(terms, text) {
  const tests = terms.map((term) => term.solution).filter(Boolean);
  const matching = solutionChanges.filter((change) => tests.every((test) => test(change)));
  $("#solutions summary").textContent = `Solutions: ${data.solutionCounts}` +
    (tests.length > 0 ? `; the search finds ${number(matching.length)}` : "");
  if (tests.length > 0 && matching.length > 0) $("#solutions").open = true;
  const files = new Map(matching.map(({ file }) => [file, []]));
  for (const change of matching) files.get(change.file).push(change);
  appendSome(refill($("#solutions div")), [...files], 20, ([file, changes]) => {
    const list = html("ul", { class: "code" });
    appendSome(list, changes, 10, ({ verb, place, parameters }) => html("li", {},
      html("b", {}, verb), ` ${place}`, parameters.length > 0 && ": ",
      parameterList(parameters, text)));
    return html("div", {}, line("code faint", file), list);
  });
}
