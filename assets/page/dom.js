// The page's building blocks. Text only ever goes in as text, never as markup.

import { capitalised } from "./words.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * What the router gives to a screen.
 * @typedef {object} Visit
 * @property {string} id What follows the screen's name in the address, if anything.
 * @property {(everyMs: number, job: () => Promise<void>) => void} repeat Runs a job now and then while it is seen.
 * @property {() => Promise<void>} redraw
 */
/** @typedef {{ title: string, parts: Child[], back?: string }} Screen */

/** @param {Child[]} children */
export function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes One that is false is left out.
 * @param {Child[]} children
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

let lastId = 0;

export function newId() {
  return `part-${++lastId}`;
}

/**
 * Changes nothing if the text is the same, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

let noticeTimer = 0;

/**
 * @param {string} text
 * @param {boolean} [isWarning]
 */
export function notify(text, isWarning = false) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  setText(notice, text);
  notice.className = isWarning ? "warning" : "";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => setText(notice, ""), 2000 + 60 * text.length);
}

/** @param {unknown} error */
export function messageOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  // A message that starts with a setting's key keeps its spelling.
  return /^\S*[._]\S/.test(message) ? message : capitalised(message);
}

/**
 * Runs a job, and tells of its failure. Resolves to whether it worked.
 * @param {() => Promise<unknown> | void} job
 */
export async function attempt(job) {
  try {
    await job();
    return true;
  } catch (error) {
    notify(messageOf(error), true);
    return false;
  }
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  const id = newId();
  return make("section", { "aria-labelledby": id }, make("h2", { id }, title), ...children);
}

/** @param {string} text */
export function hint(text) {
  return make("p", { class: "hint" }, text);
}

/** @param {Child[]} children */
export function row(...children) {
  return make("div", { class: "row" }, ...children);
}

/**
 * @param {string} summary
 * @param {Child[]} children
 */
export function folded(summary, ...children) {
  return make("details", {}, make("summary", {}, summary), ...children);
}

/**
 * @param {string} text
 * @param {() => Promise<unknown> | void} job
 * @param {Parameters<typeof make>[1]} [attributes]
 */
export function button(text, job, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, text);
  element.onclick = () => attempt(job);
  return element;
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string} [note]
 * @param {Child[]} more Shown between the control and the note.
 */
export function field(label, control, note = "", ...more) {
  control.id = newId();
  const small = note && make("small", { id: newId() }, note);
  if (small) control.setAttribute("aria-describedby", small.id);
  const parts =
    control.type === "checkbox"
      ? [make("label", { class: "check" }, control, label)]
      : [make("label", { for: control.id }, label), control];
  return make("div", { class: "field" }, ...parts, ...more, small);
}

/** @param {boolean} checked */
export function checkbox(checked) {
  return make("input", { type: "checkbox", checked });
}

/**
 * @param {[string, string][]} options Values and their words. `value` is added if it is none of them.
 * @param {string} value
 */
export function select(options, value) {
  const all = options.some(([each]) => each === value) ? options : [...options, [value, value]];
  return make(
    "select",
    {},
    ...all.map(([each, text]) => make("option", { value: each, selected: each === value }, text)),
  );
}

/**
 * A form whose failure stays beside its button until it is sent again.
 * @param {string} submitText
 * @param {() => Promise<unknown>} job
 * @param {Child[]} children
 */
export function form(submitText, job, ...children) {
  const failure = make("p", { class: "warning", role: "alert" });
  const submit = make("button", { type: "submit", class: "main" }, submitText);
  const element = make("form", {}, ...children, failure, row(submit));
  // A field cannot show what is wrong with it while it is folded away.
  element.addEventListener(
    "invalid",
    event => {
      const fold = /** @type {Element} */ (event.target).closest("details");
      if (fold) fold.open = true;
    },
    true,
  );
  element.onsubmit = async event => {
    event.preventDefault();
    if (submit.hasAttribute("aria-disabled")) return;
    submit.setAttribute("aria-disabled", "true");
    setText(failure, "");
    await job().catch(error => setText(failure, messageOf(error)));
    submit.removeAttribute("aria-disabled");
  };
  return element;
}
