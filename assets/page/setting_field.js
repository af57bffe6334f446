// A control for one setting, which saves itself when it is changed.

import { call, get } from "./api.js";
import { attempt, checkbox, field, make, notify, select } from "./dom.js";
import { capitalised, tr } from "./words.js";

/** @typedef {string | number | boolean} Value */
/**
 * @typedef {object} Row
 * @property {string} key
 * @property {string} help
 * @property {boolean} restarts
 * @property {Value} [default]
 * @property {boolean} [is_secret]
 * @property {boolean} [is_set]
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [is_whole]
 * @property {string[]} [options]
 */
/** @typedef {{ values: Record<string, Value>, rows: Map<string, Row> }} Settings */

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  const [values, rows] = await Promise.all([get("settings"), get("settings/table")]);
  return { values, rows: new Map(rows.map((/** @type {Row} */ row) => [row.key, row])) };
}

/**
 * @param {Settings} settings
 * @param {Record<string, Value | null>} changes Null goes back to what the setting was before any choice.
 */
export async function save(settings, changes) {
  settings.values = await call("PATCH", "settings", changes);
  notify(tr("Saved."));
}

/**
 * @param {string} key
 * @param {string} option
 */
function optionText(key, option) {
  if (option !== "auto" && (key === "language" || key === "name_list")) {
    const isCountry = key === "name_list";
    const code = isCountry ? option.toUpperCase() : option.replace("_", "-");
    const names = new Intl.DisplayNames([isCountry ? document.documentElement.lang : code], {
      type: isCountry ? "region" : "language",
    });
    return capitalised(names.of(code) || option);
  }
  const words = new Map(
    Object.entries({
      "view.theme=auto": tr("Follow the sun"),
      "weather=auto": tr("Made up, to suit the season"),
      "input.lock=none": tr("Can do everything"),
      "input.lock=settings": tr("Can only look around"),
      "input.lock=all": tr("Can do nothing"),
      "view.rotate=0": tr("Not turned"),
      "view.rotate=90": tr("Turned to the right"),
      "view.rotate=180": tr("Upside down"),
      "view.rotate=270": tr("Turned to the left"),
      "auto": tr("Automatic"),
      "relief": tr("Relief, by day"),
      "relief-night": tr("Relief, by night"),
      "parchment": tr("Parchment"),
      "classic": tr("Classic"),
      "night": tr("Night"),
      "clear": tr("Clear"),
      "cloud": tr("Cloudy"),
      "rain": tr("Rain"),
      "snow": tr("Snow"),
      "fog": tr("Fog"),
      "live": tr("The real weather"),
      "still": tr("Keeps still"),
      "drift": tr("Drifts slowly"),
      "follow": tr("Follows somebody"),
      "tour": tr("Tours the town"),
      "adaptive": tr("Adaptive"),
      "fixed": tr("Fixed"),
      "right": tr("Right"),
      "left": tr("Left"),
      "shown": tr("Shown"),
      "hidden": tr("Hidden"),
    }),
  );
  return words.get(`${key}=${option}`) || words.get(option) || option;
}

/**
 * @param {Row} row
 * @param {Value} value
 * @param {[string, string][]} [choices]
 */
function controlFor(row, value, choices) {
  if (choices || row.options) {
    return select(choices || (row.options || []).map(each => [each, optionText(row.key, each)]), String(value));
  }
  if (row.is_secret) return make("input", { type: "url", placeholder: row.is_set ? tr("Set, and never shown") : "" });
  if (typeof value === "boolean") return checkbox(value);
  if (typeof value === "string") return make("input", { value });
  return make("input", {
    type: "number",
    required: true,
    min: row.min,
    max: row.max,
    step: row.is_whole ? 1 : "any",
    value,
  });
}

/**
 * @param {Settings} settings
 * @param {string} key
 * @param {string} label
 * @param {{ note?: string, choices?: [string, string][], onSaved?: () => Promise<void> }} [options]
 */
export function settingField(settings, key, label, options = {}) {
  const { note = "", choices, onSaved = async () => {} } = options;
  const row = /** @type {Row} */ (settings.rows.get(key));
  const control = controlFor(row, settings.values[key], choices);
  const box = control instanceof HTMLInputElement && control.type === "checkbox" && control;
  const showSaved = () => {
    if (box) box.checked = Boolean(settings.values[key]);
    else control.value = row.is_secret ? "" : String(settings.values[key]);
  };
  control.onchange = async () => {
    if (!control.reportValidity()) return;
    const isSaved = await attempt(() => save(settings, { [key]: box ? box.checked : control.value }));
    showSaved();
    if (isSaved) await onSaved();
  };
  return { element: field(label, control, note), showSaved };
}
