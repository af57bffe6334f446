// Now: the live picture, the camera, and what one changes for the moment.

import { call, get, request } from "./api.js";
import { attempt, button, card, field, form, make, notify, row, setText } from "./dom.js";
import { placeField } from "./place_field.js";
import { posterCard } from "./poster.js";
import { loadSettings, settingField } from "./setting_field.js";
import { tr } from "./words.js";

/** @typedef {import("./dom.js").Visit} Visit */
/** @typedef {import("./setting_field.js").Settings} Settings */

/** @param {{ at?: string, move?: string }} order */
async function moveCamera(order) {
  await call("POST", "wake");
  await call("POST", "camera", order);
}

/** @param {Visit} visit */
function livePicture(visit) {
  const image = make("img", { alt: tr("What the wall shows now"), hidden: true });
  const asleep = make("p", { hidden: true }, tr("Asleep"));
  const element = make("div", { class: "picture" }, image, asleep);
  /** @type {number[]} Of the picture that is shown, as the camera may since have moved. */
  let corners = [];
  visit.repeat(700, async () => {
    const response = await request("GET", "screenshot");
    const earlier = image.src;
    const next = new Image();
    next.src = URL.createObjectURL(await response.blob());
    await next.decode();
    image.src = next.src;
    image.hidden = false;
    element.style.aspectRatio = "auto";
    corners = (response.headers.get("Map-Corners") || "").split(",").map(Number);
    URL.revokeObjectURL(earlier);
  });
  image.onclick = event =>
    attempt(() => {
      const [top, left, bottom, right] = corners;
      const lat = top + ((bottom - top) * event.offsetY) / image.clientHeight;
      const lon = left + ((right - left) * event.offsetX) / image.clientWidth;
      return moveCamera({ at: `${lat.toFixed(6)},${lon.toFixed(6)}` });
    });
  return { element, asleep };
}

/** @param {{ name: string }[]} people */
function followCard(people) {
  /** @param {string} name */
  async function follow(name) {
    await call("POST", "wake");
    notify(tr("Following {name}", { name: (await call("POST", "follow", { name })).following }));
  }
  const buttons = people.map(({ name }) => button(name, () => follow(name), { "aria-pressed": "false" }));
  const other = make("input", { required: true, autocomplete: "off" });
  const element = card(
    tr("Follow somebody"),
    people.length > 0 && row(...buttons),
    form(
      tr("Follow"),
      () => follow(other.value),
      field(
        tr("Anybody in the town"),
        other,
        tr("A name that you have seen on the wall, or a line of boats or trams."),
      ),
    ),
  );
  return { element, buttons };
}

/** @param {Settings} settings */
function lookCard(settings) {
  /** @type {[string, string][]} */
  const paces = [
    ["0.5", tr("Slow")],
    ["1", tr("As in life")],
    ["2", tr("Brisk")],
    ["5", tr("Hurried")],
  ];
  return card(
    tr("The look of it"),
    settingField(settings, "view.theme", tr("Theme")).element,
    settingField(settings, "weather", tr("Weather")).element,
    settingField(settings, "pace", tr("Pace"), { choices: paces }).element,
  );
}

/** @param {Settings} settings */
function messageCard(settings) {
  const text = make("input", { maxlength: 100, required: true, value: String(settings.values["message.text"]) });
  /** @param {string} words */
  async function send(words) {
    await call("POST", "message", { text: (text.value = words) });
    if (words) await call("POST", "wake");
    notify(words ? tr("It is on the wall.") : tr("It is taken down."));
  }
  const minutes = Math.ceil(Number(settings.values["message.lasts_s"]) / 60);
  return card(
    tr("A message"),
    form(
      tr("Show it on the wall"),
      () => send(text.value),
      field(tr("A few words"), text, minutes > 0 ? tr("It stays up for {number} min.", { number: minutes }) : ""),
    ),
    row(button(tr("Take it down"), () => send(""), { class: "quiet" })),
  );
}

/** @param {Visit} visit */
export async function nowScreen(visit) {
  const [settings, people, first] = await Promise.all([loadSettings(), get("people").catch(() => []), get("status")]);
  const picture = livePicture(visit);
  const following = followCard(people);
  const summary = make("p", { class: "hint centred" });
  const fault = make("a", { href: "#/health", class: "warning" });
  let status = first;
  const sleep = button("", async () => {
    await call("POST", status.state === "asleep" ? "wake" : "sleep");
    await refresh();
  });
  async function refresh() {
    status = await get("status");
    const isAsleep = status.state === "asleep";
    picture.asleep.hidden = !isAsleep;
    setText(sleep, isAsleep ? tr("Wake it") : tr("Put it to sleep"));
    setText(
      summary,
      status.following
        ? tr("Following {name}", { name: status.following })
        : tr("Tap the picture to send the camera there."),
    );
    setText(fault, status.fault ? tr("Something needs a look. See Health.") : "");
    for (const each of following.buttons)
      each.setAttribute("aria-pressed", String(each.textContent === status.following));
  }
  visit.repeat(1500, refresh);
  const move = (/** @type {string} */ text, /** @type {string} */ name) =>
    button(text, () => moveCamera({ move: name }));
  const search = placeField(tr("Find a place"), "", {
    onPick: match => attempt(() => moveCamera({ at: `${match.lat},${match.lon}` })),
  });
  return {
    title: first.city,
    parts: [
      picture.element,
      summary,
      make("p", { class: "centred" }, fault),
      card(
        tr("Camera"),
        row(move(tr("Closer"), "closer"), move(tr("Further"), "further"), move(tr("The whole city"), "whole_city")),
        search.element,
        row(move(tr("Let it roam"), "release"), sleep),
      ),
      following.element,
      lookCard(settings),
      messageCard(settings),
      posterCard(visit),
    ],
  };
}
