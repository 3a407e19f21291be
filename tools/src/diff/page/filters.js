// Keeps the filters in the page's address, and draws what passes them. Each change of a filter is a
// step of the browser's history, so that Back undoes it and a view can be linked to.

const form = $("form");
const FIELDS = ["text", "device", "k", "problem"];
const address = () => new URLSearchParams(location.hash.slice(1));
let typing = false;  // The keystrokes of one search are one step.

// Sets filters, where an empty value removes one.
function go(changes, keystroke = false) {
  const state = address();
  for (const [name, value] of Object.entries(changes)) {
    if (value) state.set(name, value);
    else state.delete(name);
  }
  history[keystroke && typing ? "replaceState" : "pushState"](null, "", `#${state}`);
  typing = keystroke;
  draw();
}

// Shows the address in the form. A value that the report does not have is added, so that no filter
// is in force unseen.
function showState(state, box) {
  for (const name of FIELDS) {
    const [field, value] = [form[name], state.get(name) ?? ""];
    if (field.value !== value) field.value = value;
    if (field.value !== value && field.options) field.append(new Option(value, value, false, true));
  }
  for (const kind of KINDS) form[kind].checked = !state.has(kind);
  form.slower.checked = state.has("slower");
  $("#at").hidden = !box;
  if (box) $("#at").textContent = `${describeBox(box)} \u00d7`;
  $("#clear").hidden = `${state}` === "";
}

function draw() {
  const state = address();
  const [text, device, k, problem] = FIELDS.map((name) => state.get(name) ?? "");
  const box = readBox(state.get("at"));
  showState(state, box);

  const terms = parseSearch(text);
  const filters = [...terms, k && fieldsFilter([["k", Number(k)]]),
                   problem && (() => (point) => point.setting.kind === problem)].filter(Boolean);
  const onDevice = device ? [() => (point, each) => each.name === device] : [];
  const ofKinds = [(group) => !state.has(group.kind)];
  const slower = state.has("slower") ? [() => isSlower] : [];
  const atMark = box ? [sizeFilter((point) => inBox(box, point))] : [];
  const bySize = [...filters, ...atMark].some((filter) => filter.bySize);

  // The map shows the marks beside the chosen one, and a box counts what ticking it would show.
  const common = narrow(everything, [...filters, ...onDevice]);
  const marked = narrow(common, atMark);
  const anyKind = narrow(marked, slower);
  const view = narrow(anyKind, ofKinds);
  drawMap(narrow(common, [...slower, ...ofKinds]), box, (mark) => go({ at: mark && writeBox(mark) }));

  // The report's own figures for each device include the groups that the page leaves out.
  const found = filters.length + slower.length + atMark.length > 0 && tallies(anyKind);
  const countsOf = (each) => found ? found.get(each) : each;
  const devices = data.devices.filter((each) => !device || each.name === device);
  const setCount = (name, count) => { $(`#kinds .${name} b`).textContent = count; };
  for (const kind of KINDS) {
    setCount(kind, number(devices.reduce((sum, each) => sum + countsOf(each)[kind], 0)));
  }
  setCount("slower", hasSpeeds ? number(weigh(narrow(marked, [...ofKinds, () => isSlower])).problems)
                               : "(no speeds recorded)");
  drawDevices(devices, (each) =>
    Object.fromEntries(KINDS.map((kind) => [kind, state.has(kind) ? 0 : countsOf(each)[kind]])));
  drawStatus(view, { bySize, filtered: `${state}` !== "" });
  drawSections(view, { bySize, text });
  drawSolutions(terms, text);
}

function addOptions(select, values) {
  for (const value of new Set(values)) select.append(new Option(value, value));
}

const hasSpeeds = sizedPoints.some((point) => point.oldSpeed);
addOptions(form.device, data.devices.map((device) => device.name));
addOptions(form.problem, settings.map((setting) => setting.kind).sort());
addOptions(form.k, sizedPoints.map((point) => point.k).sort((a, b) => a - b));
form.slower.disabled = !hasSpeeds && !address().has("slower");

form.oninput = ({ target: { name, value, checked } }) => {
  if (KINDS.includes(name)) go({ [name]: !checked && "off" });
  else if (name === "slower") go({ slower: checked && "only" });
  else go({ [name]: value }, name === "text");
};
form.text.onchange = () => { typing = false; };
form.onsubmit = (event) => event.preventDefault();

// These buttons hide themselves, so they hand the focus on.
function clear(names) {
  go(Object.fromEntries(names.map((name) => [name, ""])));
  $("#shown").focus({ preventScroll: true });
}
$("#at").onclick = () => clear(["at"]);
$("#clear").onclick = () => clear([...address().keys()]);
window.onpopstate = () => {
  typing = false;
  draw();
};

drawHeader();
drawFiles((path) => go({ text: path }));
form.hidden = $("main").hidden = groups.length === 0;
$("#solutions").hidden = solutionChanges.length === 0;
draw();
