// One person: their day, their details, and their tracker.

import { call, get } from "./api.js";
import { button, card, checkbox, field, folded, hint, make, newId, row, select } from "./dom.js";
import { entryForm } from "./entry.js";
import { placeField } from "./place_field.js";
import { trackerCard } from "./tracker.js";
import { capitalised, tr } from "./words.js";

/** @typedef {import("./entry.js").Entry} Entry */

/** Each ink's colour and name. */
function offeredInks() {
  return [
    ["", tr("The map’s own")],
    ["#c8641b", tr("Orange")],
    ["#a67c00", tr("Gold")],
    ["#2e7d32", tr("Green")],
    ["#1f5fa8", tr("Blue")],
    ["#7b3fa0", tr("Purple")],
    ["#c2477f", tr("Pink")],
    ["#6d4321", tr("Brown")],
    ["#5c6066", tr("Grey")],
    ["#111111", tr("Black")],
  ];
}

/** @param {string} colour */
function inkField(colour) {
  const inks = offeredInks();
  if (!inks.some(([value]) => value === colour)) inks.push([colour, colour]);
  const name = newId();
  const swatches = inks.map(([value, label]) => {
    const swatch = make("input", { "type": "radio", name, value, "checked": value === colour, "aria-label": label });
    swatch.style.background = value || "var(--accent)";
    return swatch;
  });
  return {
    element: make(
      "fieldset",
      {},
      make("legend", {}, tr("Ink of their footprints")),
      make("div", { class: "inks" }, ...swatches),
    ),
    value: () => swatches.filter(each => each.checked)[0].value,
  };
}

/** @param {Entry} person */
function detailsCard(person) {
  const kind = select(
    [
      ["person", tr("A person")],
      ["dog", tr("A dog")],
    ],
    person.kind,
  );
  const age = make("input", { type: "number", inputmode: "numeric", min: 0, max: 120, value: person.age });
  const home = placeField(tr("Home address"), person.home || "", {
    note: tr("Those with the same home live together."),
  });
  const work = placeField(tr("Work or school"), person.work || "", {
    note: tr("Leave it empty, and the map finds one."),
  });
  const ink = inkField(person.colour || "");
  const featured = checkbox(person.featured);
  const household = make("input", { value: person.household, maxlength: 60 });
  const read = () => ({
    kind: kind.value,
    age: age.value,
    home: home.value(),
    work: work.value(),
    colour: ink.value(),
    featured: featured.checked,
    household: household.value,
  });
  return card(
    tr("Who they are"),
    ...entryForm(
      "people",
      person,
      read,
      row(field(tr("Is"), kind), field(tr("Age"), age)),
      home.element,
      work.element,
      ink.element,
      field(tr("Always show their name, and visit them"), featured),
      folded(
        tr("More"),
        field(tr("Household"), household, tr("Any word. Those who share it live together, and nobody else.")),
      ),
    ),
  );
}

/** @param {Entry} person */
async function dayCard(person) {
  const diary = await get(`people/${person.id}/day`).catch(error => ({ card: [error.message], day: [] }));
  const lines = diary.day.map((/** @type {Record<string, string>} */ each) =>
    make(
      "li",
      { "aria-current": each.from <= diary.now && diary.now < each.to && "time" },
      make("time", {}, each.from),
      make("span", {}, capitalised(each.text)),
    ),
  );
  async function follow() {
    await call("POST", "wake");
    await call("POST", "follow", { name: person.name });
    location.hash = "#/now";
  }
  return card(
    tr("Today"),
    make("p", {}, diary.card.join(" ")),
    lines.length > 0 && hint(tr("The map makes this day up.")),
    row(button(tr("Follow on the wall"), follow)),
    lines.length > 0 && folded(tr("The whole day"), make("ol", { class: "day" }, ...lines)),
  );
}

/** People are mostly added a family at a time, so a newcomer starts with the last home given, and an unused ink. */
async function newcomer() {
  /** @type {Entry[]} */
  const others = await get("people");
  const homes = others.filter(each => each.home && each.is_on_map).map(each => each.home);
  const [colour] = offeredInks().find(([ink]) => others.every(each => (each.colour || "") !== ink)) || [""];
  return { name: "", kind: "person", featured: true, home: homes.pop(), colour };
}

/** @param {import("./dom.js").Visit} visit */
export async function personScreen(visit) {
  if (visit.id === "new") return { title: tr("Add somebody"), back: "people", parts: [detailsCard(await newcomer())] };
  const person = await get(`people/${visit.id}`);
  const [day, tracker] = await Promise.all([dayCard(person), trackerCard(person, visit)]);
  return { title: person.name, back: "people", parts: [day, detailsCard(person), tracker] };
}
