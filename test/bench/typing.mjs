// One of Throne's forms on React, inside a copy of its page and style. It shows the markup that Throne showed for each
// value, so React renders and compares every element on each key but does none of the arithmetic.
/* global document, DOMParser, RECORDING */
import { createElement as h, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

/** @typedef {string | {tag: string, props: Record<string, string>, children: Tree[]}} Tree */

/** @type {Record<string, string>} */
const propNames = { class: "className", for: "htmlFor" };

/** @param {any} node @returns {Tree} */
const treeOf = (node) =>
  node.data ?? {
    tag: node.localName,
    props: Object.fromEntries([...node.attributes].map(({ name, value }) => [propNames[name] ?? name, value])),
    children: [...node.childNodes].map(treeOf),
  };

/** @param {string} markup */
const parse = (markup) => [...new DOMParser().parseFromString(`<body>${markup}`, "text/html").body.childNodes].map(treeOf);
const trees = Object.fromEntries(Object.entries(RECORDING.markup).map(([value, markup]) => [value, parse(markup)]));

function Form() {
  const [value, setValue] = useState(RECORDING.first);
  /** @param {any} event */
  const onChange = (event) => setValue(event.target.value);
  /** @param {Tree} tree @returns {any} */
  const render = (tree) =>
    typeof tree === "string" ? tree : h(tree.tag, `#${tree.props.id}` === RECORDING.field ? { ...tree.props, onChange } : tree.props, ...tree.children.map(render));
  return trees[value].map(render);
}

flushSync(() => createRoot(document.querySelector(RECORDING.element)).render(h(Form)));
document.body.dataset.mounted = "true";
