// People: the lists of people, pins and occasions.

import { get } from "./api.js";
import { card, hint, make, row } from "./dom.js";
import { whenText } from "./occasion.js";
import { tr } from "./words.js";

/** @typedef {import("./entry.js").Entry} Entry */

/**
 * @param {string} screen
 * @param {Entry[]} entries
 * @param {(entry: Entry) => string} noteOf
 */
function entryList(screen, entries, noteOf) {
  return (
    entries.length > 0 &&
    make(
      "ul",
      { class: "entries" },
      ...entries.map(entry => {
        const ink = screen === "person" && make("span", { class: "ink" });
        if (ink) ink.style.background = entry.colour || "var(--accent)";
        const note = entry.is_on_map
          ? make("small", {}, noteOf(entry))
          : make("small", { class: "warning" }, tr("Its address is not in this town."));
        return make("li", {}, make("a", { href: `#/${screen}/${entry.id}` }, ink, make("span", {}, entry.name, note)));
      }),
    )
  );
}

/**
 * @param {string} screen
 * @param {string} text
 */
function adder(screen, text) {
  return row(make("a", { class: screen === "person" ? "button main" : "button", href: `#/${screen}/new` }, text));
}

export async function peopleScreen() {
  const [people, pins, occasions, status] = await Promise.all(["people", "pins", "occasions", "status"].map(get));
  /** @param {Entry} person */
  function whereabouts(person) {
    const real = status.tracked.find((/** @type {Entry} */ each) => each.name === person.name);
    return real ? `${real.where} ${real.when}` : person.home || "";
  }
  return {
    title: tr("People"),
    parts: [
      card(
        tr("Family and guests"),
        entryList("person", people, whereabouts) ||
          hint(tr("Add your own people. They will live in the town, and walk about it under their names.")),
        adder("person", tr("Add somebody")),
      ),
      card(
        tr("Pins"),
        entryList("pin", pins, pin => pin.at) ||
          hint(tr("Mark a place that matters to you. The camera comes back to it.")),
        adder("pin", tr("Add a pin")),
      ),
      card(
        tr("Occasions"),
        entryList("occasion", occasions, whenText) ||
          hint(tr("A birthday party in the street, or fireworks on your day.")),
        adder("occasion", tr("Add an occasion")),
      ),
    ],
  };
}
