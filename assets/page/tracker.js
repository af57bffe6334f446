// Setting a person's phone up to report where they really are.

import { call, get } from "./api.js";
import { attempt, button, card, checkbox, field, folded, hint, make, notify, row, setText } from "./dom.js";
import { tr } from "./words.js";

/** @param {string[]} rows With "1" for a dark module. */
function qrCode(rows) {
  const quiet = 4;
  const side = rows.length + 2 * quiet;
  const canvas = make("canvas", {
    "class": "qr",
    "width": side,
    "height": side,
    "role": "img",
    "aria-label": tr("A code that sets OwnTracks up"),
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fffbee";
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = "#24180f";
  rows.forEach((line, y) =>
    [...line].forEach((module, x) => module === "1" && pen.fillRect(x + quiet, y + quiet, 1, 1)),
  );
  return canvas;
}

/**
 * @param {string} label
 * @param {string} value
 */
function copyField(label, value) {
  const input = make("input", { value, readonly: true });
  input.onfocus = () => input.select();
  return field(label, input);
}

/**
 * @param {import("./entry.js").Entry} person
 * @param {import("./dom.js").Visit} visit
 */
export async function trackerCard(person, visit) {
  const path = `people/${person.id}`;
  const setup = await get(`${path}/tracker`);
  const latest = make("p", { role: "status" });
  /** @type {string} The last fix, as LAT,LON. */
  let position = "";
  async function makeHome() {
    if (!confirm(tr("Make the place where {name} is now their home?", { name: person.name }))) return;
    await call("PATCH", path, { home: position });
    await visit.redraw();
  }
  // An address can be some way off the real door, and then they would never be seen to come home.
  const homing = row(button(tr("This is their home"), makeHome));
  homing.hidden = true;
  visit.repeat(2000, async () => {
    const real = (await get("status")).tracked.find(
      (/** @type {{ name: string }} */ each) => each.name === person.name,
    );
    setText(
      latest,
      real ? `${real.where} ${real.when}` : tr("No real position has come, so the map makes their day up."),
    );
    homing.hidden = !real || real.lat === null || real.is_at_home;
    if (!homing.hidden) position = `${real.lat},${real.lon}`;
  });
  /** @param {object} changes */
  const change = changes =>
    attempt(async () => {
      await call("PATCH", path, changes);
      notify(tr("Saved."));
    });
  const namedOnly = checkbox(person.named_places_only);
  namedOnly.onchange = async () => {
    if (!(await change({ named_places_only: namedOnly.checked }))) namedOnly.checked = !namedOnly.checked;
  };
  const trackerName = make("input", { value: person.tracker_name, placeholder: person.name, maxlength: 60 });
  trackerName.onchange = () => change({ tracker_name: trackerName.value });
  async function renew() {
    if (!confirm(tr("Their phone will have to be set up again. Go on?"))) return;
    await call("POST", `${path}/tracker`);
    await visit.redraw();
    notify(tr("The old link no longer works."));
  }
  return card(
    tr("Where they really are"),
    latest,
    homing,
    field(
      tr("Show named places only"),
      namedOnly,
      tr("Home, work or school, and your pins. Elsewhere they are not shown."),
    ),
    folded(
      tr("Set their phone up with OwnTracks"),
      make("p", {}, tr("Ask them first. Install the free app OwnTracks on their phone, and scan this code with it.")),
      qrCode(setup.owntracks_qr),
      row(make("a", { class: "button", href: setup.owntracks_link }, tr("Or set up this phone"))),
      hint(tr("If the app refuses the link, allow external configuration in its settings.")),
      hint(tr("A phone reaches the map only on your own Wi-Fi. Away from home it needs Home Assistant, or a VPN.")),
    ),
    folded(
      tr("Other apps"),
      copyField(tr("Traccar: server address"), setup.traccar_url),
      copyField(tr("Traccar: device identifier"), setup.tracker_token),
      copyField(tr("OsmAnd: web address"), setup.osmand_url),
      field(
        tr("Their name in Home Assistant"),
        trackerName,
        tr("Needed only if it is not the name that they have here."),
      ),
    ),
    folded(
      tr("Stop a phone from reporting"),
      hint(tr("This makes a new link, and the old one stops working.")),
      row(button(tr("Make a new link"), renew)),
    ),
  );
}
