// The map of changes by M and N. Its plane is cut into cells, and the sizes in a cell share one
// mark, so that no mark covers another. A mark stands for the box of M and N around its sizes, which
// holds no other mark's: 256x16 and 257x17 give { m: [256, 257], n: [16, 17] }.

const [LEFT, RIGHT, TOP, BOTTOM] = [52, 424, 10, 340];
const CELL = 16;  // The least width of a cell, unless the axis has too many powers of two for that.
const SHAPES = { lost: "M0 6l6-11h-12z", changed: "M0-6l6 6l-6 6l-6-6z", gained: "M0-6l6 11h-12z" };

// A logarithmic axis over all the changes, so that filters leave the marks where they are.
function axis(field, from, to) {
  const power = (value) => Math.log2(Math.max(value, 1));
  const powers = sizedPoints.map((point) => power(point[field]));
  const low = Math.floor(powers.reduce((a, b) => Math.min(a, b), 64) - 0.3);
  const high = Math.ceil(powers.reduce((a, b) => Math.max(a, b), 0) + 0.3);
  const octave = (to - from) / (high - low);
  const cell = octave / Math.max(Math.floor(Math.abs(octave) / CELL), 1);
  const ticks = [];
  for (let p = Math.max(low, 0); p <= high; p += Math.ceil((high - low) / 8)) ticks.push(2 ** p);
  return { ticks, cell: Math.abs(cell),
           at: (value) => from + cell * Math.round((power(value) - low) * octave / cell) };
}
const [xAxis, yAxis] = [axis("m", LEFT, RIGHT), axis("n", BOTTOM, TOP)];

function grid() {
  const [K, M, G] = [2 ** 10, 2 ** 20, 2 ** 30];
  const tick = (v) => v >= G ? `${v / G}G` : v >= M ? `${v / M}M` : v >= 16 * K ? `${v / K}K` : `${v}`;
  const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);
  return svg("g", { "aria-hidden": true },
    xAxis.ticks.map((m) => [svg("line", { x1: xAxis.at(m), x2: xAxis.at(m), y1: TOP, y2: BOTTOM }),
                            label(xAxis.at(m), BOTTOM + 17, "middle", tick(m))]),
    yAxis.ticks.map((n) => [svg("line", { x1: LEFT, x2: RIGHT, y1: yAxis.at(n), y2: yAxis.at(n) }),
                            label(LEFT - 8, yAxis.at(n) + 4, "end", tick(n))]),
    label((LEFT + RIGHT) / 2, BOTTOM + 34, "middle", "M"), label(6, (TOP + BOTTOM) / 2, "middle", "N"));
}

// In the page's address a box is "256-257x16-17".
const writeBox = ({ m, n }) => `${m.join("-")}x${n.join("-")}`;
function readBox(text) {
  const ends = /^(\d+)-(\d+)x(\d+)-(\d+)$/.exec(text)?.slice(1).map(Number);
  return ends && { m: ends.slice(0, 2), n: ends.slice(2) };
}
function describeBox({ m, n }) {
  const range = ([low, high]) => low === high ? low : `${low} to ${high}`;
  return `M ${range(m)}, N ${range(n)}`;
}
const inBox = ({ m, n }, point) =>
  point.m >= m[0] && point.m <= m[1] && point.n >= n[0] && point.n <= n[1];

function marksOf(view) {
  const marks = new Map();
  for (const { group, hits } of view) {
    for (const { point } of hits) {
      if (!point.size) continue;
      const [x, y] = [xAxis.at(point.m), yAxis.at(point.n)];
      const key = Math.round(x) * 1000 + Math.round(y);
      if (!marks.has(key)) {
        marks.set(key, { key, x, y, m: [Infinity, 0], n: [Infinity, 0], kinds: new Set() });
      }
      const mark = marks.get(key);
      mark.m = [Math.min(mark.m[0], point.m), Math.max(mark.m[1], point.m)];
      mark.n = [Math.min(mark.n[0], point.n), Math.max(mark.n[1], point.n)];
      mark.kinds.add(group.kind);
    }
  }
  return [...marks.values()].sort((a, b) => a.key - b.key);
}

// Returns the nearest mark in a direction, with a liking for those straight ahead, or else `from`.
function neighbour(marks, from, [dx, dy]) {
  let [best, least] = [from, Infinity];
  for (const mark of marks) {
    const [x, y] = [mark.x - from.x, mark.y - from.y];
    const ahead = x * dx + y * dy;
    const cost = ahead + 3 * Math.abs(x * dy - y * dx);
    if (ahead > 0 && cost < least) [best, least] = [mark, cost];
  }
  return best;
}

// Draws a view, with a ring around the mark of the box `chosen`. `choose` gets the box of a mark that
// is pressed, or null if that was the chosen one. The map is one stop for the Tab key.
function drawMap(view, chosen, choose) {
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const focused = document.activeElement.closest(".mark")?.dataset.key;
  const marks = marksOf(view);
  const side = Math.min(xAxis.cell, yAxis.cell);
  const isChosen = (mark) => Boolean(chosen) &&
    mark.x === xAxis.at(chosen.m[0]) && mark.y === yAxis.at(chosen.n[0]);
  let stop = marks.find((mark) => `${mark.key}` === focused) ?? marks.find(isChosen) ?? marks[0];
  for (const mark of marks) {
    const kinds = KINDS.filter((kind) => mark.kinds.has(kind));
    const press = () => choose(isChosen(mark) ? null : mark);
    mark.node = svg("g", { class: `mark ${kinds[0]}`, role: "button", "data-key": mark.key,
                           tabindex: mark === stop ? 0 : -1, "aria-pressed": isChosen(mark),
                           transform: `translate(${mark.x} ${mark.y})` },
      svg("title", {}, `${describeBox(mark)}: ${kinds.join(", ")}`),
      svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side, rx: 3 }),
      svg("path", { d: SHAPES[kinds[0]], transform: `scale(${Math.min(side / 14, 1)})` }));
    mark.node.onclick = press;
    mark.node.onkeydown = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;  // Alt+Left is Back.
      if (event.key in ARROWS) {
        stop.node.tabIndex = -1;
        stop = neighbour(marks, mark, ARROWS[event.key]);
        fill(stop.node, { tabindex: 0 }).focus();
      } else if (event.key === "Enter" || event.key === " ") {
        press();
      } else {
        return;
      }
      event.preventDefault();
    };
  }
  refill($("svg"), grid(), marks.map((mark) => mark.node));
  if (focused) stop?.node.focus({ preventScroll: true });
}
