// What the page shows. The program writes it as one JSON value:
//   along, across  an axis: { label, count, first, step }, with `listed` if its steps are uneven.
//                  `across` is null if one size is swept.
//   kernels        the solutions. The number 1 stands for the first, and 0 for no solution.
//   devices        each has `bands`, and without `across` also `points` and `rows`.
//   bands          { lines, runs }: so many values across that have the same intervals along.
//   runs           [sizes, kernel, idle, refused]. The last two are [first size, last size] or 0.
//   points         [index of a size, workgroups, padding], or the index alone without a solution.
//   rows           the cells of each interval, as the terminal's table has them.

const data = JSON.parse($("#data").textContent);

// A size is drawn up to the next one, so an axis also has a size at the index `count`.
function sizeAt({ listed, count, first, step }, index) {
  if (!listed) return first + index * step;
  return index < count ? listed[index] : 2 * listed[count - 1] - listed[count - 2];
}

// Returns the index of the last size that is at most `size`, or 0 if none is.
function indexOf(axis, size) {
  let [low, high] = [0, axis.count - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    [low, high] = sizeAt(axis, middle) <= size ? [middle, high] : [low, middle - 1];
  }
  return low;
}

// A block is one run of one band. Its stretches are [first index, index after the last].
for (const device of data.devices) {
  const stretch = (ends) => ends && [indexOf(data.along, ends[0]), indexOf(data.along, ends[1]) + 1];
  let line = 0;
  device.blocks = device.bands.flatMap(({ lines, runs }) => {
    const across = [line, line += lines];
    let index = 0;
    return runs.map(([sizes, kernel, idle, refused]) =>
      ({ along: [index, index += sizes], across, kernel, idle: stretch(idle), refused: stretch(refused) }));
  });
}

const kernelOf = (block) => data.kernels[block.kernel - 1];
// Neighbouring numbers get hues that are far apart.
const hueOf = (kernel) => `--hue: ${(113 + kernel * 137.5) % 360}`;

function describeStretch(axis, [from, to]) {
  const [first, last] = [sizeAt(axis, from), sizeAt(axis, to - 1)];
  return `${axis.label} ${first === last ? first : `${first} to ${last}`}`;
}

// Says what serves the size with these indices.
function describePoint(device, index, line) {
  const within = ([from, to], value) => from <= value && value < to;
  const block = device.blocks.find((each) => within(each.along, index) && within(each.across, line));
  const kernel = kernelOf(block);
  const place = [describeStretch(data.along, [index, index + 1]),
                 data.across && describeStretch(data.across, [line, line + 1])].filter(Boolean);
  const name = kernel
    ? `K${block.kernel} ${kernel.tile} ${kernel.fallback ? "as a fallback" : `from ${kernel.source}`}`
    : "no solution";
  const [, workgroups, padding] = device.points?.find((point) => point[0] === index) ?? [];
  const counts = workgroups === undefined ? "" :
    ` ${counted(workgroups, "workgroup")}, ${(workgroups / device.cus).toFixed(2)} waves, ` +
    `${Math.round(100 * padding)}% padding.`;
  return `${place.join(", ")}: ${name}, for ${describeStretch(data.along, block.along)}.${counts}`;
}
