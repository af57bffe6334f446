// The page's words, which come from the same gettext catalogue as the wall's.

/** @type {Map<string, string>} */
let words = new Map();

export async function loadWords() {
  const reply = await (await fetch("/words.json")).json();
  words = new Map(Object.entries(reply.words));
  document.documentElement.lang = reply.language.replace("_", "-");
}

/**
 * @param {string} english
 * @param {Record<string, string | number>} [fillings] For each {placeholder}.
 */
export function tr(english, fillings = {}) {
  const fill = (/** @type {string} */ whole, /** @type {string} */ name) =>
    name in fillings ? String(fillings[name]) : whole;
  return (words.get(english) || english).replace(/\{(\w+)\}/g, fill);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** As the files and the settings spell them. */
export const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/**
 * @param {string} date As YYYY-MM-DD.
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function dateText(date, parts) {
  const language = document.documentElement.lang;
  const locale = navigator.language.startsWith(language) ? navigator.language : language;
  return new Date(`${date}T12:00`).toLocaleDateString(locale, parts);
}

/** @param {string} weekday One of WEEKDAYS. */
export function weekdayText(weekday) {
  // 2024 began on a Monday.
  return capitalised(dateText(`2024-01-0${WEEKDAYS.indexOf(weekday) + 1}`, { weekday: "long" }));
}
