// Unpacks the data that html_format.cc writes, and filters and counts it.
//
// A section holds groups, and a group the problems that go from one solution to another:
//   points    [m, n, batch, k, setting], then the old and new speed if both are recorded. A setting
//             is a kind of problem with its calls and devices, so a point is a problem for each.
//   unlisted  [setting, count] for the points that the page has no room for.
//   details   [point, device, old workspace, new workspace, reason, warnings...] for some problems,
//             among them each device's first. Reasons and warnings are indexes into `texts`.

const data = JSON.parse($("#data").textContent);
const KINDS = ["lost", "changed", "gained"];  // The most pressing comes first.

const settings = data.settings.map((setting) =>
  ({ ...setting, devices: setting.devices.map((i) => data.devices[i]) }));

function unpackGroup(group, section) {
  const points = group.points.map(([m, n, batch, k, setting, oldSpeed, newSpeed]) => ({
    m, n, batch, k, oldSpeed, newSpeed, setting: settings[setting], count: 1,
    size: `${m}x${n}x${k}${batch === 1 ? "" : ` batch ${batch}`}`,
  }));
  const details = group.details.map(([point, device, oldBytes, newBytes, ...texts]) => {
    const [reason, ...warnings] = texts.map((i) => data.texts[i]);
    return { point: points[point], device: data.devices[device], oldBytes, newBytes, reason, warnings };
  });
  for (const each of details) each.point.details = [...each.point.details ?? [], each];
  // These have no size, so they pass only the filters that do not ask for one.
  const unlisted = group.unlisted.map(([setting, count]) => ({ setting: settings[setting], count }));
  const heading = section.title.replace(section.count, "");
  const note = group.note?.replace(/(; )?workspace .*/, "");  // Details have each problem's own.
  return { ...group, section, details, note,
           points: [...points, ...unlisted], sampled: unlisted.length > 0,
           text: [heading, section.old, section.new, group.old, group.new, note,
                  ...group.parameters.flat()].join("\n").toLowerCase() };
}

const groups = data.sections.flatMap((section) =>
  section.groups.map((group) => unpackGroup(group, section)));
const sizedPoints = groups.flatMap((group) => group.points.filter((point) => point.size));
const isSlower = (point) => point.newSpeed < point.oldSpeed;

// Returns the details of a problem, or else those of the group's first problem on its device.
function detailsOf(group, point, device) {
  const onDevice = (each) => each.device === device;
  return point.details?.find(onDevice) ?? group.details.find(onDevice);
}

// A view is a list of { group, hits }, and a hit is { point, devices }. A filter takes a group, and
// returns true or false for all its problems, or else a function of a point and a device.
const everything = groups.map((group) =>
  ({ group, hits: group.points.map((point) => ({ point, devices: point.setting.devices })) }));

// Returns the part of a view that passes all the filters. What loses nothing stays the same object.
function narrow(view, filters) {
  return view.flatMap((entry) => {
    const tests = filters.map((filter) => filter(entry.group)).filter((test) => test !== true);
    if (tests.length === 0) return [entry];
    if (tests.includes(false)) return [];
    const hits = [];
    for (const { point, devices } of entry.hits) {
      const left = devices.filter((device) => tests.every((test) => test(point, device)));
      if (left.length > 0) hits.push({ point, devices: left });
    }
    return hits.length > 0 ? [{ group: entry.group, hits }] : [];
  });
}

// Counts a view's problems and calls.
function weigh(view) {
  const weight = { problems: 0, calls: 0 };
  for (const { hits } of view) {
    for (const { point, devices } of hits) {
      weight.problems += point.count * devices.length;
      weight.calls += point.count * devices.length * point.setting.calls;
    }
  }
  return weight;
}

const wholeProblems = new Map(everything.map((entry) => [entry.group, weigh([entry]).problems]));
const isWhole = (entry) => weigh([entry]).problems === wholeProblems.get(entry.group);

// Returns the distinct values that `pick` gives for the hits of a view, in order. It may give arrays.
function distinct(view, pick) {
  const values = new Set();
  for (const { hits } of view) {
    for (const hit of hits) for (const value of [pick(hit)].flat()) if (value) values.add(value);
  }
  return [...values];
}

// Words a view's weight as the other formats do. A figure that unlisted points could raise has a
// "+". `bySize` says whether a filter asks for a size, which leaves those points out.
function describeWeight(view, bySize) {
  const sampled = view.some((entry) => entry.group.sampled);
  const figure = (count, noun, open) => open ? `${number(count)}+ ${noun}s` : counted(count, noun);
  const weight = weigh(view);
  const problems = figure(weight.problems, "problem", sampled && bySize);
  if (!data.derived) return `${figure(weight.calls, "call", sampled && bySize)} in ${problems}`;
  const sizes = view.length === 1 && isWhole(view[0])
    ? counted(view[0].group.sizes, "size")
    : figure(distinct(view, (hit) => hit.point.size).length, "size", sampled);
  return `${sizes}, ${problems}`;
}
