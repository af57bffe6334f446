// One pin.

import { card, field, select } from "./dom.js";
import { entryForm, loadEntry } from "./entry.js";
import { placeField } from "./place_field.js";
import { tr } from "./words.js";

/** @param {import("./dom.js").Visit} visit */
export async function pinScreen(visit) {
  const pin = await loadEntry("pins", visit.id, { at: "", mark: "star", every_min: 15 });
  const at = placeField(tr("Place"), pin.at, { required: true });
  const mark = select(
    [
      ["star", tr("A star")],
      ["heart", tr("A heart")],
      ["house", tr("A house")],
      ["flag", tr("A flag")],
      ["key", tr("A key")],
    ],
    pin.mark,
  );
  const every = select(
    [
      ["5", tr("Often")],
      ["15", tr("Every quarter of an hour")],
      ["60", tr("Every hour")],
      ["0", tr("Never")],
    ],
    String(pin.every_min),
  );
  const read = () => ({ at: at.value(), mark: mark.value, every_min: Number(every.value) });
  return {
    title: pin.name || tr("Add a pin"),
    back: "people",
    parts: [
      card(
        tr("A pin"),
        ...entryForm("pins", pin, read, at.element, field(tr("Mark"), mark), field(tr("The camera comes back"), every)),
      ),
    ],
  };
}
