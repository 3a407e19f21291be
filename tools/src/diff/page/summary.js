// The parts of the page that sum up: the verdict, the changed files, and the counts of a view.

// The verdict is about the whole comparison, and no filter changes it.
function drawHeader() {
  const { verdict, verdict_scope: scope, verdict_device: newDevice, unproved = [] } = data.summary;
  const device = [data.summary.old.device, newDevice].filter(Boolean).join(ARROW);
  document.title = `gemmlogic diff ${data.old} ${data.new}`;
  const badge = verdict && html("span", { class: `verdict ${verdict}` }, verdict,
                                scope === "shapes" ? " for these shapes" : device && ` on ${device}`);
  refill($("header"), html("h1", {}, badge, " ", data.headline),
    line("code", `${data.old}${ARROW}${data.new}`),
    unproved.length > 0 &&
      html("ul", { id: "unproved" }, unproved.map((text) => html("li", {}, text))),
    [...data.remarks, data.leftOut].map((text) => line("faint", text)));
}

const headings = (names) =>
  html("thead", {}, html("tr", {}, names.map((name) => html("th", {}, name))));
const figureCell = (count, kind, attributes = {}) => html("td",
  { class: count === 0 ? "faint" : kind ? `figure ${kind}` : "", ...attributes }, number(count));

// `search` gets the path of a file that is pressed.
function drawFiles(search) {
  const COLUMNS = [["rows_added", "Rows added"], ["rows_retuned", "Retuned"],
                   ["rows_removed", "Removed"], ["picked", "Picked", "gained"],
                   ["shadowed", "Shadowed", "unproved"], ["rejected", "Rejected", "lost"]];
  const idle = (file) => file.shadowed + file.rejected;
  const files = (data.summary.file_summaries ?? []).toSorted((a, b) => idle(b) - idle(a));
  if (files.length === 0) return;
  Object.assign($("#files"), { hidden: false, open: files.length <= 5 });
  $("#files summary").textContent = counted(files.length, "changed file");
  refill($("#files div"), html("table", {}, headings(["File", ...COLUMNS.map(([, name]) => name)]),
    html("tbody", {}, files.map((file) => html("tr", {},
      html("td", { class: "code" },
           groups.length > 0 ? button(file.path, () => search(file.path)) : file.path),
      COLUMNS.map(([field, name, kind]) =>
        figureCell(file[field], kind, { "data-label": name.toLowerCase() })))))));
}

// Returns each device's count of problems by kind.
function tallies(view) {
  const counts = new Map(data.devices.map((device) => [device, { lost: 0, changed: 0, gained: 0 }]));
  for (const { group, hits } of view) {
    for (const { point, devices } of hits) {
      for (const device of devices) counts.get(device)[group.kind] += point.count;
    }
  }
  return counts;
}

// Draws the table of `devices`. `countsOf` returns a device's problems by kind.
function drawDevices(devices, countsOf) {
  refill($("#devices"), headings(["Device", "Lost", "Changed", "Gained", "All compared"]),
    html("tbody", {}, devices.map((device) => html("tr", {}, html("td", {}, device.name),
      KINDS.map((kind) => figureCell(countsOf(device)[kind], kind)), figureCell(device.compared)))));
}

// Says how much matches, and where the page holds too little to tell.
function drawStatus(view, { bySize, filtered }) {
  const { lost, changed, gained } = data.summary.summary;
  const partial = weigh(everything).problems < lost + changed + gained ||
    (bySize && groups.some((group) => group.sampled));
  const share = filtered ? `${number(view.length)} of ` : "";
  refill($("#shown"),
    view.length === 0
      ? "Nothing on this page matches the filters."
      : `${describeWeight(view, bySize)}, in ${share}${counted(groups.length, "group")}.`,
    partial && html("span", { class: "figure unproved" },
                    " The page holds only part of the changes; --format json has them all."));
}
