// One occasion.

import { card, checkbox, field, folded, hint, make, row, select } from "./dom.js";
import { entryForm, loadEntry } from "./entry.js";
import { hoursField } from "./hours_field.js";
import { placeField } from "./place_field.js";
import { WEEKDAYS, dateText, tr, weekdayText } from "./words.js";

/** @typedef {import("./entry.js").Entry} Entry */

const ALL_DAY = "00:00-24:00";

/**
 * A day that comes every year is put in this one, or if it is 29 February, in a leap year.
 * @param {string} [day] As MM-DD or YYYY-MM-DD.
 */
function wholeDate(day = "") {
  return day.length === 5 ? `${day === "02-29" ? 2028 : new Date().getFullYear()}-${day}` : day;
}

/** @param {Entry} occasion */
export function whenText({ date, until, days, hours }) {
  /** @param {string} day */
  const text = day =>
    dateText(wholeDate(day), { day: "numeric", month: "long", year: day.length > 5 ? "numeric" : undefined });
  const parts = [[date, until].filter(Boolean).map(text).join(" – "), ...(days || []).map(weekdayText)].filter(Boolean);
  return [...(parts.length > 0 ? parts : [tr("Every day")]), ...(hours === ALL_DAY ? [] : [hours])].join(", ");
}

/** @param {import("./dom.js").Visit} visit */
export async function occasionScreen(visit) {
  const occasion = await loadEntry("occasions", visit.id, { show: "party", hours: ALL_DAY });
  const show = select(
    [
      ["party", tr("A party in the street")],
      ["fireworks", tr("Fireworks")],
      ["wedding", tr("A wedding")],
      ["market", tr("A market")],
      ["busker", tr("A busker")],
      ["lights", tr("Lights in the streets")],
      ["sparkle", tr("A landmark sparkles")],
    ],
    occasion.show,
  );
  const at = placeField(tr("Place"), occasion.at || "", { note: tr("Leave it empty for the heart of the town.") });
  const [date, until] = [occasion.date, occasion.until].map(day =>
    make("input", { type: "date", value: wholeDate(day) }),
  );
  const yearly = checkbox(!occasion.date || occasion.date.length === 5);
  const hours = hoursField(occasion.hours === ALL_DAY ? "" : occasion.hours);
  const days = WEEKDAYS.map(day => checkbox(!occasion.days || occasion.days.includes(day)));
  const read = () => ({
    show: show.value,
    at: at.value(),
    date: date.value.slice(yearly.checked ? 5 : 0),
    until: date.value && until.value.slice(5),
    hours: hours.value(),
    days: WEEKDAYS.filter((_, index) => days[index].checked),
  });
  return {
    title: occasion.name || tr("Add an occasion"),
    back: "people",
    parts: [
      card(
        tr("An occasion"),
        ...entryForm(
          "occasions",
          occasion,
          read,
          field(tr("What is seen"), show),
          at.element,
          field(tr("Date"), date),
          field(tr("Every year"), yearly),
          hours.element,
          hint(tr("With no hours, it lasts all day, and fireworks are at 22:30.")),
          folded(
            tr("More"),
            field(tr("Last day"), until),
            make(
              "fieldset",
              {},
              make("legend", {}, tr("Only on these days")),
              row(...days.map((box, index) => make("label", { class: "check" }, box, weekdayText(WEEKDAYS[index])))),
            ),
          ),
        ),
      ),
    ],
  };
}
