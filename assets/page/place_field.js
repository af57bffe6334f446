// A field for a name or an address, which offers the town's own as one types.

import { get } from "./api.js";
import { field, make, newId, setText } from "./dom.js";
import { tr } from "./words.js";

/**
 * @typedef {{ name: string, near: string, lat: number, lon: number, value: string, is_whole_street: boolean }} Match
 */

const PAUSE_MS = 200;

/**
 * @param {string} label
 * @param {string} value
 * @param {{ note?: string, required?: boolean, onPick?: (match: Match) => void }} options
 */
export function placeField(label, value, { note = "", required = false, onPick = () => {} }) {
  const list = make("ul", { "id": newId(), "role": "listbox", "aria-label": tr("Places"), "hidden": true });
  const count = make("div", { "class": "unseen", "aria-live": "polite" });
  const input = make("input", {
    value,
    required,
    "role": "combobox",
    "autocomplete": "off",
    "spellcheck": "false",
    "maxlength": 150,
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    "aria-expanded": "false",
  });
  /** @type {Match[]} */
  let matches = [];
  /** @type {Match | null} */
  let picked = null;
  let marked = -1;
  let timer = 0;

  /** @param {Match} match */
  function pick(match) {
    picked = match;
    input.value = match.name;
    offer([]);
    onPick(match);
  }

  /** @param {Match[]} offered */
  function offer(offered) {
    matches = offered;
    marked = -1;
    list.replaceChildren(
      ...matches.map(match => {
        const option = make(
          "li",
          { id: newId(), role: "option" },
          match.name,
          match.near && make("small", {}, match.near),
          match.is_whole_street && make("small", {}, tr("The map has no house numbers here.")),
        );
        option.onclick = () => pick(match);
        return option;
      }),
    );
    list.hidden = matches.length === 0;
    input.setAttribute("aria-expanded", String(!list.hidden));
    input.removeAttribute("aria-activedescendant");
  }

  async function search() {
    const typed = input.value;
    const found = typed.trim().length < 2 ? [] : await get(`find?q=${encodeURIComponent(typed)}`).catch(() => []);
    if (typed !== input.value || picked) return;
    offer(found);
    setText(count, tr("Places found: {number}", { number: found.length }));
  }

  input.oninput = () => {
    picked = null;
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE_MS);
  };
  input.onkeydown = event => {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (event.key === "Escape") offer([]);
    if (matches.length === 0 || (step === 0 && event.key !== "Enter")) return;
    event.preventDefault();
    if (step === 0) return pick(matches[Math.max(marked, 0)]);
    marked = Math.min(Math.max(marked + step, 0), matches.length - 1);
    [...list.children].forEach((option, index) => option.setAttribute("aria-selected", String(index === marked)));
    input.setAttribute("aria-activedescendant", list.children[marked].id);
  };
  return {
    element: field(label, input, note, list, count),
    /** A match's own value is sure to mean it, where its name may be shared. */
    value: () => (picked ? picked.value : input.value.trim()),
  };
}
