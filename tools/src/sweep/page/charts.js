// Draws a device's chart: with two axes the map of kernels, and with one their bands behind the
// curves of waves and padding. All the blocks of a kernel are one path, so many cost little.

const MARGIN = { left: 64, right: 12, top: 14, bottom: 36 };
const PLOT = { names: 20, waves: 110, gap: 12, padding: 44 };  // The heights of a plot's parts.
const LETTER = 6.5;  // About the width of a letter of a label.

// Places the sizes of an axis between two pixels. The size 0 stands where 1/2 would.
function makeScale(axis, logarithmic, from, to) {
  const [warp, unwarp] = logarithmic
    ? [(size) => Math.log2(Math.max(size, 0.5)), (value) => 2 ** value]
    : [(size) => size, (value) => value];
  const [first, end] = [sizeAt(axis, 0), sizeAt(axis, axis.count)];
  const pixels = (to - from) / (warp(end) - warp(first));
  const at = (size) => from + (warp(size) - warp(first)) * pixels;
  // Ticks are powers of two, or multiples of one, and at least this far apart.
  const SPACING = 48;
  const ticks = [];
  const byPowers = logarithmic && end >= 4 * first;
  const step = byPowers ? 2 ** Math.ceil(SPACING / Math.abs(pixels))
    : 2 ** Math.max(Math.ceil(Math.log2((end - first) * 2 * SPACING / Math.abs(to - from))), 0);
  for (let size = byPowers ? 1 : Math.ceil(first / step) * step; size < end;
       size = byPowers ? size * step : size + step) {
    if (size >= first) ticks.push(size);
  }
  return { at, ticks: ticks.length > 0 ? ticks : [first],
           edge: (index) => at(sizeAt(axis, index)),
           indexAt: (pixel) => indexOf(axis, unwarp(warp(first) + (pixel - from) / pixels)) };
}

const label = (x, y, anchor, text, style = "") =>
  svg("text", { x, y, "text-anchor": anchor, class: style }, text);
const rule = (x1, y1, x2, y2, style) => svg("line", { x1, y1, x2, y2, class: style });
const shape = (style, parts, attributes = {}) =>
  parts.length > 0 && svg("path", { class: style, d: parts.join(""), ...attributes });
const rectangle = (x1, y1, x2, y2) => {
  const [left, top, right, bottom] = [x1, y1, x2, y2].map((pixel) => pixel.toFixed(2));
  return `M${left} ${top}H${right}V${bottom}H${left}z`;
};
const diamond = (x, y) => `M${x} ${y - 4}l4 4l-4 4l-4-4z`;

// Returns the blocks in their kernels' colours with their hatching. `rowsOf` gives the two pixels
// between which a block lies across.
function drawBlocks(device, x, rowsOf) {
  const box = (block, along) => {
    const [top, bottom] = rowsOf(block);
    return rectangle(x.edge(along[0]), top, x.edge(along[1]), bottom);
  };
  const served = device.blocks.filter(kernelOf);
  const boxes = data.kernels.map(() => []);
  for (const block of served) boxes[block.kernel - 1].push(box(block, block.along));
  const hatch = (style, stretchOf) =>
    shape(style, served.filter(stretchOf).map((block) => box(block, stretchOf(block))));
  return [boxes.map((parts, i) => shape("kernel", parts, { style: hueOf(i + 1), "data-kernel": i + 1 })),
          hatch("idle", (block) => block.idle),
          hatch("fallback", (block) => kernelOf(block).fallback && block.along),
          hatch("refused", (block) => block.refused)];
}

// Returns each kernel's largest region of a map. A region is blocks that lie exactly on top of one
// another.
function largestRegions(blocks, areaOf) {
  const growing = new Map();
  const largest = new Map();
  for (const block of blocks) {
    const key = `${block.kernel} ${block.along}`;
    const below = growing.get(key);
    const start = below?.across[1] === block.across[0] ? below.across[0] : block.across[0];
    const region = { ...block, across: [start, block.across[1]] };
    const rival = largest.get(block.kernel);
    growing.set(key, region);
    if (!rival || areaOf(region) > areaOf(rival)) largest.set(block.kernel, region);
  }
  return [...largest.values()];
}

// Names each of the blocks that has room for it, `lower` pixels below its middle.
function drawNames(blocks, x, rowsOf, lower) {
  return blocks.map((block) => {
    const [left, right] = block.along.map(x.edge);
    const [top, bottom] = rowsOf(block);
    const kernel = kernelOf(block);
    const texts = kernel ? [`K${block.kernel} ${kernel.tile}`, `K${block.kernel}`] : ["no solution"];
    const text = texts.find((each) => (each.length + 1) * LETTER < right - left);
    return text && bottom - top > 2 * (LETTER + lower(block)) &&
      label((left + right) / 2, (top + bottom) / 2 + 4 + lower(block), "middle", text, "name");
  });
}

// Marks the tuned blocks, which are often too thin to see, at the height that `heightOf` gives.
function drawTuned(device, x, heightOf) {
  const marks = device.blocks.filter((block) => kernelOf(block)?.tuned).map((block) =>
    diamond(Math.round((x.edge(block.along[0]) + x.edge(block.along[1])) / 2), Math.round(heightOf(block))));
  return shape("tuned", [...new Set(marks)]);
}

function drawFrame(x, width, bottom) {
  const right = width - MARGIN.right;
  const anchorAt = (pixel) => pixel > right - 3 * LETTER ? "end" : "middle";
  return [shape("frame", [rectangle(MARGIN.left, MARGIN.top, right, bottom)]),
          x.ticks.map((size) => [rule(x.at(size), bottom, x.at(size), bottom + 4, "tick"),
                                 label(x.at(size), bottom + 16, anchorAt(x.at(size)), `${size}`)]),
          label((MARGIN.left + right) / 2, bottom + 31, "middle", data.along.label)];
}

const sideLabel = (y, text) =>
  fill(label(0, 0, "middle", text), { transform: `translate(10 ${y}) rotate(-90)` });

// Each of these two returns { height, parts, lineAt }, where `lineAt` turns a pixel into an index
// across.
function drawMap(device, x, width, logarithmic) {
  const bottom = Math.round(width * 0.75);
  const y = makeScale(data.across, logarithmic, bottom, MARGIN.top);
  const rowsOf = (block) => [y.edge(block.across[1]), y.edge(block.across[0])];
  const middleOf = (block) => (rowsOf(block)[0] + rowsOf(block)[1]) / 2;
  const areaOf = (block) =>
    (x.edge(block.along[1]) - x.edge(block.along[0])) * (rowsOf(block)[1] - rowsOf(block)[0]);
  const belowMark = (block) => kernelOf(block)?.tuned ? 2 * LETTER : 0;
  return { height: bottom + MARGIN.bottom, lineAt: y.indexAt, parts: [
    drawBlocks(device, x, rowsOf), drawFrame(x, width, bottom), drawTuned(device, x, middleOf),
    drawNames(largestRegions(device.blocks, areaOf), x, rowsOf, belowMark),
    y.ticks.map((size) => [rule(MARGIN.left - 4, y.at(size), MARGIN.left, y.at(size), "tick"),
                           label(MARGIN.left - 7, y.at(size) + 4, "end", `${size}`)]),
    sideLabel((MARGIN.top + bottom) / 2, data.across.label)] };
}

function drawPlot(device, x, width) {
  const wavesTop = MARGIN.top + PLOT.names;
  const wavesBottom = wavesTop + PLOT.waves;
  const bottom = wavesBottom + PLOT.gap + PLOT.padding;
  // All devices share one logarithmic scale of waves, which always shows where idling starts.
  const powers = data.devices.flatMap(({ points, cus }) =>
    points.filter((point) => point[1] > 0).map((point) => Math.log2(point[1] / cus)));
  const low = Math.floor(powers.reduce((a, b) => Math.min(a, b), Math.log2(data.idleWaves)));
  const high = Math.ceil(powers.reduce((a, b) => Math.max(a, b), 1));
  const wavesAt = (waves) => wavesBottom - (Math.max(Math.log2(waves), low) - low) / (high - low) * PLOT.waves;
  const paddingAt = (share) => bottom - share * PLOT.padding;
  const stride = Math.ceil((high - low) / 5);
  const waveTicks = [];
  for (let power = Math.ceil(low / stride) * stride; power <= high; power += stride) waveTicks.push(2 ** power);

  // A curve is a staircase, with gaps where there is no solution.
  const curve = (heightOf) => shape("curve", device.points.map((point, i, points) => {
    if (point.length === 1) return "";
    const [y, end] = [heightOf(point).toFixed(1), x.edge(points[i + 1]?.[0] ?? data.along.count).toFixed(1)];
    return `${points[i - 1]?.length > 1 ? "V" : `M${x.edge(point[0]).toFixed(1)} `}${y}H${end}`;
  }));
  const tick = (y, text) => [rule(MARGIN.left - 4, y, MARGIN.left, y, "tick"),
                             label(MARGIN.left - 7, y + 4, "end", text)];
  const limit = (y) => rule(MARGIN.left, y, width - MARGIN.right, y, "limit");
  return { height: bottom + MARGIN.bottom, lineAt: () => 0, parts: [
    drawBlocks(device, x, () => [wavesTop, bottom]),
    drawBlocks({ blocks: device.blocks.map(({ along, kernel }) => ({ along, kernel })) }, x,
               () => [MARGIN.top, wavesTop]),
    svg("rect", { x: MARGIN.left, y: wavesBottom + PLOT.gap / 3, width: width - MARGIN.left - MARGIN.right,
                  height: PLOT.gap * 2 / 3, fill: "var(--page)" }),
    drawFrame(x, width, bottom),
    drawNames(device.blocks, x, () => [MARGIN.top, wavesTop], () => 0),
    drawTuned(device, x, () => MARGIN.top / 2),
    waveTicks.map((waves) => tick(wavesAt(waves), waves < 1 ? `1/${1 / waves}` : `${waves}`)),
    tick(paddingAt(0), "0%"), label(MARGIN.left - 7, paddingAt(1) + 6, "end", "100%"),
    limit(wavesAt(data.idleWaves)), limit(paddingAt(data.heavyPadding)),
    curve((point) => wavesAt(point[1] / device.cus)), curve((point) => paddingAt(point[2])),
    sideLabel((wavesTop + wavesBottom) / 2, "waves"), sideLabel(bottom - PLOT.padding / 2, "padding")] };
}

// Draws into the device's figure, whose caption then tells what is under the pointer.
function drawChart(device, logarithmic) {
  const width = device.figure.clientWidth;
  const x = makeScale(data.along, logarithmic, MARGIN.left, width - MARGIN.right);
  const { height, parts, lineAt } = (data.across ? drawMap : drawPlot)(device, x, width, logarithmic);
  const chart = refill(device.figure.querySelector("svg"), parts);
  fill(chart, { viewBox: `0 0 ${width} ${height}` });
  chart.onpointermove = chart.onpointerdown = (event) => {
    const { left, top } = chart.getBoundingClientRect();
    device.figure.querySelector("figcaption").textContent =
      describePoint(device, x.indexAt(event.clientX - left), lineAt(event.clientY - top));
  };
}
