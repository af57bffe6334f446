// A span of hours, such as "23:00-07:00".

import { field, make, row } from "./dom.js";
import { tr } from "./words.js";

/**
 * Two clocks, or a line of text for hours that two clocks cannot show. Its value is empty unless both are set.
 * @param {string} hours
 */
export function hoursField(hours) {
  const span = hours.replace("24:00", "00:00").match(/^(\d\d:\d\d)-(\d\d:\d\d)$/);
  if (hours && !span) {
    const text = make("input", { value: hours });
    return { element: field(tr("Hours"), text), value: () => text.value };
  }
  const [from, to] = [1, 2].map(part => make("input", { type: "time", value: span ? span[part] : "" }));
  return {
    element: row(field(tr("From"), from), field(tr("Until"), to)),
    value: () => (from.value && to.value ? `${from.value}-${to.value === "00:00" ? "24:00" : to.value}` : ""),
  };
}
