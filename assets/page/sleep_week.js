// The hours for which the wall sleeps: the usual ones, and each night's own.

import { attempt, card, checkbox, field, folded, hint, make, select } from "./dom.js";
import { hoursField } from "./hours_field.js";
import { save } from "./setting_field.js";
import { WEEKDAYS, tr, weekdayText } from "./words.js";

/** @typedef {import("./setting_field.js").Settings} Settings */

const FIRST_HOURS = "23:00-07:00";

/**
 * The hours are meant by the phone's clock, and the wall's own time zone may never have been set.
 * @param {Settings} settings
 * @param {string} key
 * @param {string} hours
 */
function saveHours(settings, key, hours) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A browser may know a zone by an old name that the wall lacks.
  return save(settings, { [key]: hours, "sleep.timezone": zone }).catch(() => save(settings, { [key]: hours }));
}

/**
 * A control that chooses between fixed values and hours, with the hours below it while it asks for them.
 * @param {Settings} settings
 * @param {string} key
 * @param {HTMLElement} chooser
 * @param {() => string | null} fixedValue Null while hours are asked for.
 */
function sleepField(settings, key, chooser, fixedValue) {
  const stored = String(settings.values[key]);
  const hours = hoursField(stored === "" || stored === "never" ? FIRST_HOURS : stored);
  hours.element.hidden = fixedValue() !== null;
  const element = make(
    "fieldset",
    { "aria-label": chooser.getElementsByTagName("label")[0].textContent || "" },
    chooser,
    hours.element,
  );
  element.onchange = () =>
    attempt(async () => {
      const fixed = fixedValue();
      hours.element.hidden = fixed !== null;
      if (fixed !== null || hours.value()) await saveHours(settings, key, fixed === null ? hours.value() : fixed);
    });
  return element;
}

/**
 * @param {Settings} settings
 * @param {string} weekday
 */
function nightField(settings, weekday) {
  const stored = String(settings.values[`sleep.${weekday}`]);
  const kind = select(
    [
      ["", tr("As usual")],
      ["own", tr("Other hours")],
      ["never", tr("Stays awake")],
    ],
    stored === "" || stored === "never" ? stored : "own",
  );
  return sleepField(settings, `sleep.${weekday}`, field(weekdayText(weekday), kind), () =>
    kind.value === "own" ? null : kind.value,
  );
}

/** @param {Settings} settings */
export function sleepCard(settings) {
  const sleeps = checkbox(!["", "never"].includes(String(settings.values["sleep.hours"])));
  const week = folded(
    tr("Other hours on some nights"),
    hint(tr("Each is the night that begins on that day.")),
    ...WEEKDAYS.map(weekday => nightField(settings, weekday)),
  );
  week.open = WEEKDAYS.some(weekday => settings.values[`sleep.${weekday}`]);
  return card(
    tr("Sleep"),
    sleepField(
      settings,
      "sleep.hours",
      field(tr("Go dark every night"), sleeps, tr("A touch wakes it for a while.")),
      () => (sleeps.checked ? null : "never"),
    ),
    week,
  );
}
