// Town: choosing another, and watching it be drawn.

import { call, get, upload } from "./api.js";
import { button, card, field, folded, form, make, row, select, setText } from "./dom.js";
import { tr } from "./words.js";

/**
 * @typedef {{ name: string, radius_m: number, is_sketch: boolean, bake: string, percent: number, doing: string }} Town
 */

/** @param {import("./dom.js").Visit} visit */
function currentTown(visit) {
  const name = make("p", { class: "centred" });
  const news = make("p", { role: "status" });
  const bar = make("progress", { "max": 100, "aria-label": tr("Progress") });
  const stop = row(button(tr("Stop"), () => call("DELETE", "town/bake")));
  const element = card(tr("On the wall"), name, news, bar, stop);
  let isSending = false;

  /** @param {Town} town */
  function show(town) {
    const kilometres = (town.radius_m / 500).toLocaleString(document.documentElement.lang, {
      maximumFractionDigits: 1,
    });
    setText(
      name,
      town.is_sketch
        ? tr("A sketch of Paris. Choose Paris below, for the real streets.")
        : tr("{town}, {number} km across", { town: town.name, number: kilometres }),
    );
    const words = new Map([
      [
        "baking",
        `${town.doing || tr("Starting")}… ${tr("The old town stays up meanwhile, and you can leave this page.")}`,
      ],
      ["done", tr("The new town is up.")],
      ["failed", `${tr("That town could not be drawn, and nothing has changed.")} ${town.doing}`],
    ]);
    setText(news, words.get(town.bake) || "");
    news.className = town.bake === "failed" ? "warning" : "hint centred";
    bar.hidden = stop.hidden = town.bake !== "baking";
    bar.value = town.percent;
  }

  /** @param {(onProgress: (share: number) => void) => Promise<Town>} send */
  async function replace(send) {
    if (!confirm(tr("Replace the town on the wall? Your people are kept, but will need homes in the new one."))) return;
    isSending = true;
    const town = await send(share => {
      setText(news, tr("Sending the file…"));
      bar.hidden = false;
      bar.value = 100 * share;
      element.scrollIntoView();
    }).finally(() => {
      isSending = false;
    });
    show(town);
    element.scrollIntoView();
  }

  visit.repeat(700, async () => {
    const town = await get("town");
    if (!isSending) show(town);
  });
  return { element, show, replace };
}

/** @param {{ required: boolean, radius: string, max: number }} rules */
function framingFields({ required, radius, max }) {
  const centre = make("input", { required, placeholder: "48.8566, 2.3522", autocomplete: "off" });
  const metres = make("input", { type: "number", inputmode: "numeric", required, min: 50, max, value: radius });
  return {
    centre,
    metres,
    elements: [
      field(
        tr("Latitude and longitude"),
        centre,
        tr("In a maps app, touch and hold the place, and copy its two numbers."),
      ),
      field(tr("Radius, in metres"), metres),
    ],
  };
}

/** @param {import("./dom.js").Visit} visit */
export async function townScreen(visit) {
  const [town, places] = await Promise.all([get("town"), get("town/places")]);
  const current = currentTown(visit);
  current.show(town);
  const place = select(
    [
      ["", tr("Choose…")],
      ["sketch", tr("The sketch of Paris (no internet needed)")],
      ...places.map((/** @type {{ name: string }} */ { name }) => [name, name]),
    ],
    "",
  );
  place.required = true;
  const disc = framingFields({ required: true, radius: "1500", max: 3000 });
  const part = framingFields({ required: false, radius: "", max: 15000 });
  const file = make("input", { type: "file", required: true });
  const choose = (/** @type {object} */ order) => current.replace(() => call("POST", "town", order));
  function sendFile() {
    const map = /** @type {FileList} */ (file.files)[0];
    const query = new URLSearchParams({ name: map.name, center: part.centre.value, radius_m: part.metres.value });
    return current.replace(onProgress => upload(`town/map?${query}`, map, onProgress));
  }
  return {
    title: tr("Town"),
    parts: [
      current.element,
      card(
        tr("A town from the list"),
        form(
          tr("Draw this town"),
          () => choose({ place: place.value }),
          field(tr("Town"), place, tr("The map fetches it from OpenStreetMap. That takes some minutes.")),
        ),
      ),
      card(
        tr("Anywhere else"),
        form(
          tr("Draw around this point"),
          () => choose({ center: disc.centre.value, radius_m: Number(disc.metres.value) }),
          ...disc.elements,
        ),
      ),
      card(
        tr("From a file"),
        form(
          tr("Draw from this file"),
          sendFile,
          field(tr("A map from OpenStreetMap"), file, tr("Its name ends in .osm or .osm.pbf.")),
          folded(tr("Only a part of it"), ...part.elements),
        ),
      ),
    ],
  };
}
