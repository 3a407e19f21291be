// Makes elements and phrases. Strings become text nodes: nothing is ever parsed as HTML.

const $ = (selector) => document.querySelector(selector);

// Gives a node its attributes and children. Children may be in arrays, and empty ones are left out.
function fill(node, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}
const html = (tag, ...content) => fill(document.createElement(tag), ...content);
const svg = (tag, ...content) =>
  fill(document.createElementNS($("svg").namespaceURI, tag), ...content);

function refill(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

// Returns a paragraph, or nothing if `content` is empty.
const line = (style, content) => content && html("p", { class: style }, content);

function button(text, action) {
  return Object.assign(html("button", { type: "button" }, text), { onclick: action });
}

const number = (value) => value.toLocaleString("en-US");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

// Returns a button that calls `open`, which returns the first element that it added. The focus
// moves there, so that the keyboard keeps its place.
function moreButton(count, open) {
  const more = button(`and ${number(count)} more`, () => {
    const first = open();
    more.remove();
    fill(first, { tabindex: -1 }).focus({ preventScroll: true });
  });
  return fill(more, { class: "more" });
}

// Appends the first `shown` of `items` to `parent`, as `render` makes them, with a button for more.
function appendSome(parent, items, shown, render, from = 0) {
  const MOST_AT_ONCE = 500;
  const end = Math.min(from + shown, items.length);
  const added = items.slice(from, end).map((item, i) => render(item, from + i));
  fill(parent, {}, added.map((element) => [element, " "]));
  if (end < items.length) {
    parent.append(moreButton(items.length - end,
                             () => appendSome(parent, items, MOST_AT_ONCE, render, end)));
  }
  return added[0];
}

// Returns "a, b and 3 more", whose end opens.
function listed(items, shown, describe = String) {
  const list = html("span", {});
  appendSome(list, items, shown, (item, i) =>
    html("span", { class: "item" }, describe(item), i + 1 < items.length && ","));
  return list;
}
