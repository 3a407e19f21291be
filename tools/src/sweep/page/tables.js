// The parts of the page that say in words what the charts show.

const swatch = (style, attributes = {}) =>
  svg("svg", { class: "swatch", width: 14, height: 14, "aria-hidden": true },
      shape(style, [style === "tuned" ? diamond(7, 7) : rectangle(0, 0, 14, 14)], attributes));

function drawHeader() {
  const sampled = data.devices[0].points?.length < data.along.count &&
    `The curves are drawn from ${number(data.devices[0].points.length)} of the sizes, and the bands from all.`;
  document.title = `gemmlogic sweep ${data.library}`;
  refill($("header"), html("h1", {}, data.headline), line("code", data.library),
         [data.remarks.join(" "), sampled].map((text) => line("faint", text)));
  refill($("#key"), [["tuned", "tuned"], ["idle", "idle"], ["fallback", "fallback"], ["refused", "cannot launch"]]
    .map(([style, text]) => html("span", {}, swatch(style), text)));
}

// `choose` gets the number of a kernel that is pressed.
function drawKernels(choose) {
  const count = (tag, text) => html(tag, { class: "count" }, text);
  refill($("#kernels"),
    html("thead", {}, html("tr", {}, html("th", {}, "Kernel"), html("th", {}, "From"),
      data.devices.map((device) => count("th", `Sizes on ${device.name}`)), html("th", {}, "Solution"))),
    html("tbody", {}, data.kernels.map((kernel, i) => html("tr", {},
      html("td", {}, swatch("kernel", { style: hueOf(i + 1) }),
           fill(button(`K${i + 1} ${kernel.tile}`, () => choose(i + 1)), { "aria-pressed": false })),
      html("td", {}, kernel.source),
      kernel.sizes.map((sizes) => count("td", sizes > 0 && number(sizes))),
      html("td", {}, html("div", { class: "code faint", title: kernel.name }, kernel.place),
           kernel.warnings.map((text) => line("warning", text)))))));
}

function drawIntervals() {
  const SHOWN = 100;
  const NAMES = [data.along.label, "Kernel", "From", "Workgroups", "Waves", "Padding", "Tuned", "Flags"];
  refill($("#intervals"), data.devices.filter((device) => device.rows).map(({ name, rows }) => {
    const body = html("tbody", {});
    appendSome(body, rows, SHOWN, (cells) => html("tr", {}, cells.map((text) => html("td", {}, text))));
    return html("details", { open: "" }, html("summary", {}, `${counted(rows.length, "interval")} on ${name}`),
      html("div", { class: "wide" }, html("table", {},
        html("thead", {}, html("tr", {}, NAMES.map((text) => html("th", {}, text)))), body)));
  }));
}
