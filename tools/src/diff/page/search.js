// Turns the text of the search field into terms, all of which a problem has to match. For example,
// "MI300A 4096 x 4096 DepthU=64" has three: a device, M and N, and a parameter with its old or new
// value. docs/diff.md lists the spellings.
//
// A term is a filter as model.js describes it. Those that ask for a size have `bySize` set, and
// those that also apply to the list of solutions have `solution`, a test of one of its entries.

const solutionChanges = data.solutions.flatMap(({ file, changes }) => changes.map((change) => ({
  ...change, file,
  text: [file, change.verb, change.place, ...change.parameters.flat()].join("\n").toLowerCase(),
})));
const parameterNames = new Set([...groups, ...solutionChanges].flatMap((each) =>
  each.parameters.map(([name]) => name.toLowerCase())));
const wordsOfKind = new Map(settings.map(({ kind }) => [kind, kind.toLowerCase().split(/[ ,]+/)]));

const sizeFilter = (test) => Object.assign(() => test, { bySize: true });
const fieldsFilter = (wanted) =>
  sizeFilter((point) => wanted.every(([field, value]) => point[field] === value));

// Reads "4096", "4,096" or "4k".
function readNumber(text) {
  return parseInt(text.replaceAll(",", ""), 10) * (text.endsWith("k") ? 1024 : 1);
}

function tileTerm(numbers) {
  const tile = new RegExp(`^${numbers.join("x")}(?!\\d)`);
  return Object.assign((group) => tile.test(group.old) || tile.test(group.new),
                       { solution: (change) => tile.test(change.place) });
}

// Four numbers are in the order of a logic file's rows. Numbers that are no problem's size are taken
// for a tile.
function sizeTerm(numbers) {
  const fields = numbers.length === 4 ? ["m", "n", "batch", "k"] : ["m", "n", "k"];
  const term = fieldsFilter(numbers.map((value, i) => [fields[i], value]));
  if (sizedPoints.some(term())) return term;
  const tile = tileTerm(numbers);
  return groups.some(tile) || solutionChanges.some(tile.solution) ? tile : term;
}

function parameterTerm(name, value) {
  const plain = (text) => text.toLowerCase().replaceAll(" ", "");
  const has = ({ parameters }) => parameters.some(([own, ...values]) =>
    plain(own) === name && values.some((each) => plain(each) === plain(value)));
  return Object.assign((group) => has(group), { solution: has });
}

// The whole name of a device, a target or a type means just that one: "mi300a" is not mi300a-cpx,
// and "f16_r" is not bf16_r. Any other word is looked for everywhere.
function wordTerm(word) {
  const isDevice = (device) => device.name === word || device.target === word;
  if (data.devices.some(isDevice)) return () => (point, device) => isDevice(device);
  if ([...wordsOfKind.values()].some((words) => words.includes(word))) {
    return () => (point) => wordsOfKind.get(point.setting.kind).includes(word);
  }
  const holds = (text) => text.toLowerCase().includes(word);
  const term = (group) => {
    if (group.text.includes(word)) return true;
    const told = new Set(group.details.filter((each) => [each.reason, ...each.warnings].some(holds)));
    return (point, device) => holds(device.name) || holds(point.setting.kind) ||
      (told.size > 0 && told.has(detailsOf(group, point, device)));
  };
  return Object.assign(term, { solution: (change) => change.text.includes(word) });
}

const NUMBER = String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+k?)`;
const numbersIn = (text, pattern) => text.match(new RegExp(pattern, "g")).map(readNumber);

// The first spelling that fits the start of the text, and gives a term, is taken.
const SPELLINGS = [
  [String.raw`-*(m|n|k|batch)(?:_count)?\s*[=:]?\s*(${NUMBER})`,
   (field, value) => fieldsFilter([[field, readNumber(value)]])],
  [String.raw`(?:mt|tile)\s*(\d+(?:x\d+)*)x?`, (tile) => tileTerm(numbersIn(tile, "\\d+"))],
  [String.raw`(${NUMBER}(?:\s*x\s*${NUMBER}){1,3}|${NUMBER}(?=x))x?`,
   (size) => sizeTerm(numbersIn(size, NUMBER))],
  [String.raw`(\d{1,2},\d{3}|\d+k?)(?![\s,]*\d)`, (text) => {
    const value = readNumber(text);
    return sizeFilter((point) => [point.m, point.n, point.k].includes(value));
  }],
  [String.raw`[[(]?\s*(\d+k?(?:[\s,]+\d+k?){1,3})(?:\s*[\])])?`,
   (size) => sizeTerm(numbersIn(size, "\\d+k?"))],
  [String.raw`(\w+)(?:\s*[=:]\s*|\s+(?=-?\d|\[|true|false))(\[[^\]]*\]|[^\s,]+)`,
   (name, value) => parameterNames.has(name) && parameterTerm(name, value)],
  [String.raw`(\S+?):?`, wordTerm],
].map(([pattern, read]) => [new RegExp(`^(?:${pattern})(?=,?(?:\\s|$))`), read]);

function parseSearch(typed) {
  let text = typed.toLowerCase().replace(/[\u00d7*]/g, "x").replace(/,(?=(?:m|n|k|batch)=)/g, " ");
  if (text.includes("hipblaslt-bench")) {
    text = (text.match(/\s(?:-[mnk]|--batch_count)[\s=]+\d+/g) ?? [text]).join(" ");
  }
  const terms = [];
  while ((text = text.replace(/^[\s,]+/, ""))) {
    for (const [pattern, read] of SPELLINGS) {
      const match = pattern.exec(text);
      const term = match && read(...match.slice(1));
      if (!term) continue;
      terms.push(term);
      text = text.slice(match[0].length);
      break;
    }
  }
  return terms;
}
