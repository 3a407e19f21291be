// Puts the page together, and keeps it in step with the scale, the window and the chosen kernel.

let chosen = 0;  // The number of the kernel that stands out, or 0.

function showChosen() {
  for (const path of document.querySelectorAll("[data-kernel]")) {
    path.classList.toggle("dimmed", chosen !== 0 && Number(path.dataset.kernel) !== chosen);
  }
  document.querySelectorAll("#kernels button").forEach((each, i) =>
    fill(each, { "aria-pressed": i + 1 === chosen }));
}

function drawCharts() {
  for (const device of data.devices) drawChart(device, $("select").value === "log");
  showChosen();
}

drawHeader();
drawKernels((kernel) => {
  chosen = chosen === kernel ? 0 : kernel;
  showChosen();
});
drawIntervals();
$("main").classList.toggle("maps", Boolean(data.across));
for (const device of data.devices) {
  device.figure = html("figure", {},
    html("h2", {}, `${device.name}, ${device.cus} ${device.cus === 1 ? "CU" : "CUs"} `, html("span", { class: "faint" }, device.summary)),
    svg("svg", { role: "img", "aria-label": `The kernels on ${device.name}` }),
    html("figcaption", { class: "faint" }, "Point at a size to see its kernel."));
  $("main").append(device.figure);
}
drawCharts();
$("select").onchange = window.onresize = drawCharts;
