// Edit, Run and Reset on a chapter's cells.
import { html } from "../../live/page/dom.js";
import { CodeBox } from "./code-box.js";
import { Stopped, ask, warm } from "./python.js";
import { address, page } from "./site.js";
import { Status, button, say, storageNote } from "./status.js";
import * as storage from "./storage.js";
import { paragraphs, rendered, typesetInto } from "./typeset.js";

/** @import { Part } from "./typeset.js" */
/** @typedef {{ kind: string, message: string, parts?: Part[], line?: number, code?: string }} Fault */

const SECONDS = 25;
const KEYS = `cell:${page.name}:`;

/** The edits that last ran without a fault, by place. Later cells build on them. @type {Map<number, string>} */
const adopted = new Map();
/** @type {string[] | undefined} */
let printed;

/** The page's cells above this one, the hidden ones too. @param {number} place */
async function cellsAbove(place) {
  if (location.protocol === "file:") return [];
  printed ??= await fetch(address(page.cells))
    .then((response) => response.json())
    .catch(() =>
      Promise.reject(
        new Stopped("The chapter's code could not be loaded. Try again, or reload the page."),
      ),
    );
  return (printed ?? []).slice(0, place).map((source, at) => adopted.get(at) ?? source);
}

/** @param {string} reason */
function toNotebook(reason) {
  return [`${reason} Run it in `, html("a", { href: page.notebook }, "a notebook"), "."];
}

/** @param {Fault} fault */
function explained({ kind, message, parts, line, code }) {
  if (kind === "missing") return toNotebook(`This needs ${message}, which the page lacks.`);
  if (kind === "stopped") return [message];
  const headline = parts ? "The checker refuses this." : "Python raised an error.";
  const told = parts ? paragraphs(parts) : [html("pre", {}, message)];
  const place = line ? [html("pre", {}, `Line ${line}:  ${code}`)] : [];
  return [html("strong", {}, headline), ...told, ...place];
}

/** @param {HTMLElement} root @returns {string} the key under which its edit is stored */
function makeRunnable(root) {
  const { source = "", digest } = root.dataset;
  const place = Number(root.dataset.runnable);
  const key = KEYS + digest;
  const [fold, input, output] = ["details", ".cell_input", ".cell_output"].map(
    (selector) => /** @type {HTMLElement | null} */ (root.querySelector(selector)),
  );
  const status = new Status();
  const warning = storageNote();
  const result = html("div", { class: "cell_output python-result" });
  const box = new CodeBox({ label: "The cell's code", verb: "runs", onChange: save, onRun: run });
  // The row grows leftwards. With Stop at its end, Reset would move under a second click on Run.
  const tools = html(
    "div",
    { class: "python-tools" },
    status.stop,
    button("Edit", edit),
    button("Run", run),
    button("Reset", reset),
  );
  if (input) input.after(box.element);
  else root.prepend(box.element);
  (fold ?? box.element).after(tools, warning, status.element, result);

  /** @param {boolean} editing */
  function showEditor(editing) {
    box.element.hidden = !editing;
    root.classList.toggle("python-editing", editing);
    if (editing) fold?.setAttribute("open", "");
    if (editing) return box.upgrade();
  }

  function edit() {
    showEditor(true);
    box.focus();
  }

  function save() {
    warm();
    storage.write(key, box.text === source ? undefined : box.text);
  }

  function run() {
    return status.during("Running…", async (watcher) => {
      const code = box.text;
      adopted.delete(place);
      // What the book's code gave must not seem to be the result of the reader's.
      if (code !== source) root.classList.add("python-ran");
      result.replaceChildren();
      const request = { action: "cells.run", source: code, earlier: await cellsAbove(place) };
      const { outputs, fault, used } = await ask(request, watcher, SECONDS);
      root.classList.add("python-ran");
      await typesetInto(result, outputs.map(rendered));
      const borrowed = used.some((/** @type {number} */ at) => adopted.has(at));
      const note = borrowed ? " It builds on your version of an earlier cell." : "";
      if (fault) {
        const words = [...explained(fault), note.trim()];
        status.show(fault.kind, ...words);
        return typesetInto(status.element, words);
      }
      if (code !== source) adopted.set(place, code);
      status.show("done", `Ran in your browser.${note}`);
    });
  }

  async function reset() {
    await status.cancel();
    const before = storage.read(key);
    storage.write(key, undefined);
    adopted.delete(place);
    result.replaceChildren();
    root.classList.remove("python-ran");
    const undo = button("Undo", () => (storage.write(key, before), status.show(""), edit()));
    status.show("", ...(before === undefined ? [] : ["This is the book's code again. ", undo]));
  }

  showEditor(false);
  storage.watch(() => {
    const edited = storage.read(key);
    if (edited !== undefined && box.element.hidden) showEditor(true);
    box.text = edited ?? source;
    say(warning, storage.trouble(key));
    output?.classList.toggle("python-outdated", edited !== undefined);
  });
  return key;
}

/** An edit outlives its cell when a new edition changes that cell. @param {string[]} current */
function offerOldEdits(current) {
  const old = storage.keys(KEYS).filter((key) => !current.includes(key) && storage.read(key));
  if (!old.length) return;
  const edits = old.map((key) => {
    const code = html("div", { class: "highlight" }, html("pre", {}, storage.read(key)));
    const discard = button("Discard", () => (storage.write(key, undefined), entry.remove()));
    const entry = html("div", {}, code, discard);
    return entry;
  });
  const summary = html("summary", {}, "Your edits to cells that this edition has changed");
  const fold = html("details", { class: "python-old-edits mathjax_ignore" }, summary, ...edits);
  document.querySelector("article h1")?.after(fold);
}

export function setUpCells() {
  /** @type {NodeListOf<HTMLElement>} */
  const runnable = document.querySelectorAll("[data-runnable]");
  offerOldEdits([...runnable].map(makeRunnable));
  for (const cell of document.querySelectorAll("[data-notebook-only]")) {
    const words = toNotebook(cell.getAttribute("data-notebook-only") ?? "");
    cell.querySelector(".cell_input")?.after(html("p", { class: "python-elsewhere" }, ...words));
  }
}
