// What the screens of people, pins and occasions share: loading one, saving it and removing it.

import { call, get } from "./api.js";
import { attempt, button, field, form, make, notify, row } from "./dom.js";
import { tr } from "./words.js";

/** @typedef {Record<string, any>} Entry As docs/names.md, docs/tour.md or docs/occasions.md gives it. */

/**
 * @param {string} list
 * @param {string} id Or "new".
 * @param {Entry} blank
 * @returns {Promise<Entry>}
 */
export async function loadEntry(list, id, blank) {
  return id === "new" ? { name: "", ...blank } : get(`${list}/${id}`);
}

/**
 * @param {string} list
 * @param {Entry} entry
 * @param {() => Entry} read Gives what is in `fields`. Empty text removes a key.
 * @param {import("./dom.js").Child[]} fields
 */
export function entryForm(list, entry, read, ...fields) {
  const name = make("input", {
    value: entry.name,
    required: true,
    maxlength: 60,
    autocomplete: "off",
    pattern: ".*\\S.*",
  });
  async function send() {
    const values = Object.entries({ name: name.value, ...read() }).map(([key, value]) => [
      key,
      value === "" ? null : value,
    ]);
    const saved = await call(
      entry.id ? "PATCH" : "POST",
      entry.id ? `${list}/${entry.id}` : list,
      Object.fromEntries(values),
    );
    notify(tr("Saved."));
    // A newcomer may be anywhere in the town, so the camera goes to see. If it cannot, the entry is still saved.
    if (!entry.id && list === "people") await attempt(() => call("POST", "follow", { name: saved.name }));
    if (!entry.id && saved.at) await attempt(() => call("POST", "camera", { at: saved.at }));
    location.hash = "#/people";
  }
  async function remove() {
    if (!confirm(tr("Remove {name} from the map?", { name: entry.name }))) return;
    await call("DELETE", `${list}/${entry.id}`);
    notify(tr("Removed."));
    location.hash = "#/people";
  }
  return [
    form(entry.id ? tr("Save") : tr("Add to the map"), send, field(tr("Name"), name), ...fields),
    entry.id && row(button(tr("Remove"), remove, { class: "quiet" })),
  ];
}
