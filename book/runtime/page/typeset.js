// Putting Python's outputs on the page. Text stays text.
import { html } from "../../live/page/dom.js";

/** @typedef {{ kind: "text" | "html" | "latex", content: string }} Output */

/** Markup that svmlib wrote, as elements. @param {string} markup */
export function parsed(markup) {
  return [...new DOMParser().parseFromString(`<body>${markup}`, "text/html").body.childNodes];
}

/** An output in the elements that the build gives it. @param {Output} output */
export function rendered({ kind, content }) {
  if (kind === "html") return html("div", { class: "output text_html" }, ...parsed(content));
  if (kind === "latex") return html("div", { class: "output math" }, `\\[${content}\\]`);
  const text = html("div", { class: "highlight" }, html("pre", {}, content));
  return html("div", { class: "output stream mathjax_ignore" }, text);
}

/** @typedef {string | string[]} Part Words, or a formula's LaTeX cut where a line may break. */

/** A paragraph for each line of a message. @param {Part[]} parts */
export function paragraphs(parts) {
  /** @type {(Node | string)[][]} */
  const lines = [[]];
  const math = (/** @type {string} */ latex) => [
    html("wbr"),
    html("span", { class: "math" }, `\\(\\displaystyle ${latex}\\)`),
  ];
  for (const part of parts) {
    const [first, ...later] =
      typeof part === "string" ? part.split("\n").map((words) => [words]) : [part.flatMap(math)];
    lines.at(-1)?.push(...first);
    lines.push(...later);
  }
  return lines.map((line) => html("p", {}, ...line));
}

/** Replace what an element holds, and typeset its formulas. @param {Element} element @param {(Node | string)[]} content */
export async function typesetInto(element, content) {
  const { MathJax } = /** @type {any} */ (window);
  await MathJax?.startup?.promise;
  MathJax?.typesetClear?.([element]);
  element.replaceChildren(...content);
  await MathJax?.typesetPromise?.([element]);
}
