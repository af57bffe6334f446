// Settings: what owners want first, and then the whole table.

import { call, forgetToken, get } from "./api.js";
import { button, card, checkbox, field, folded, form, hint, make, notify, row, setText } from "./dom.js";
import { loadSettings, save, settingField } from "./setting_field.js";
import { sleepCard } from "./sleep_week.js";
import { dateText, loadWords, tr } from "./words.js";

/** @typedef {import("./dom.js").Visit} Visit */
/** @typedef {import("./setting_field.js").Settings} Settings */

/**
 * @param {Settings} settings
 * @param {Visit} visit
 */
function wallCard(settings, visit) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  /** @type {[string, string][]} */
  const zones = [
    ["", tr("As the wall’s clock is set")],
    [zone, tr("This phone’s: {zone}", { zone })],
  ];
  /** @type {[string, string][]} */
  const sizes = [
    ["0.8", tr("Small")],
    ["1", tr("Usual")],
    ["1.4", tr("Large")],
    ["2", tr("Very large")],
  ];
  return card(
    tr("The wall"),
    ...[
      settingField(settings, "language", tr("Language"), {
        note: tr("The French was translated by a language model."),
        onSaved: () => loadWords().then(visit.redraw),
      }),
      settingField(settings, "camera.mode", tr("Left alone, the camera")),
      settingField(settings, "portrait.size", tr("Size of the names"), { choices: sizes }),
      settingField(settings, "view.rotate", tr("The picture is")),
      settingField(settings, "input.lock", tr("A touch on the wall")),
      settingField(settings, "timezone", tr("Time zone of the town"), { choices: zones }),
    ].map(each => each.element),
  );
}

/**
 * @param {Settings} settings
 * @param {Visit} visit
 */
function homeAssistantCard(settings, visit) {
  const isSet = (settings.rows.get("mqtt.url") || { is_set: false }).is_set;
  const state = make(
    "p",
    { role: "status" },
    tr("If you have Home Assistant, it can run the map, and tell it where your people are."),
  );
  if (isSet) {
    visit.repeat(1500, async () => {
      const status = await get("status");
      setText(state, status.mqtt_connected ? tr("It is connected.") : status.mqtt_fault || tr("Connecting…"));
    });
  }
  const plain = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const host = make("input", { ...plain, required: true, placeholder: "homeassistant.local" });
  const user = make("input", plain);
  const password = make("input", { type: "password", autocomplete: "new-password" });
  const isSecure = checkbox(false);
  /** @param {string} url */
  async function connect(url) {
    await save(settings, { "mqtt.url": url });
    await visit.redraw();
  }
  function typedUrl() {
    const login = user.value && `${encodeURIComponent(user.value)}:${encodeURIComponent(password.value)}@`;
    return `${isSecure.checked ? "mqtts" : "mqtt"}://${login}${host.value.trim().replace(/^\w+:\/\//, "")}`;
  }
  return card(
    "Home Assistant",
    state,
    folded(
      isSet ? tr("Change the connection") : tr("Connect it"),
      form(
        tr("Connect"),
        () => connect(typedUrl()),
        field(tr("Address of the MQTT broker"), host),
        field(tr("User name"), user),
        field(tr("Password"), password),
        field(tr("Encrypted, with TLS"), isSecure),
        hint(tr("These are never shown again.")),
      ),
      isSet && row(button(tr("Disconnect"), () => connect(""), { class: "quiet" })),
    ),
  );
}

/**
 * @param {{ id: number, name: string, paired: string, is_this_one: boolean }[]} phones
 * @param {Visit} visit
 */
function phonesCard(phones, visit) {
  const items = phones.map(phone => {
    const name = phone.is_this_one ? tr("This phone") : phone.name || tr("A phone");
    const paired = tr("Paired on {date}", { date: dateText(phone.paired, { dateStyle: "long" }) });
    async function remove() {
      if (!confirm(tr("It will need the code on the wall to get in again. Remove it?"))) return;
      await call("DELETE", `phones/${phone.id}`);
      notify(tr("Removed."));
      if (phone.is_this_one) forgetToken();
      else await visit.redraw();
    }
    return make(
      "li",
      {},
      make("span", {}, name, make("small", {}, paired)),
      button(tr("Remove"), remove, { "class": "quiet", "aria-label": `${tr("Remove")}: ${name}, ${paired}` }),
    );
  });
  async function invite() {
    await call("POST", "phones");
    notify(tr("The code is on the wall."));
  }
  return card(tr("Phones"), make("ul", { class: "phones" }, ...items), row(button(tr("Pair another phone"), invite)));
}

/**
 * @param {Settings} settings
 * @param {import("./setting_field.js").Row} entry
 */
function tableField(settings, entry) {
  const note = entry.restarts ? tr("Changing it starts the town afresh.") : "";
  const { element, showSaved } = settingField(settings, entry.key, entry.help, { note });
  const reset = () => save(settings, { [entry.key]: null }).then(showSaved);
  element.append(
    make("code", {}, entry.key),
    " ",
    button(tr("Reset"), reset, { "class": "quiet", "aria-label": `${tr("Reset")}: ${entry.key}` }),
  );
  return element;
}

/** @param {Settings} settings */
function tableCard(settings) {
  const titles = new Map(
    Object.entries({
      "": tr("General"),
      "effects": tr("Weather and seasons"),
      "life": tr("Daily life"),
      "errand": tr("Errands"),
      "traffic": tr("Traffic"),
      "flock": tr("Birds"),
      "company": tr("Company"),
      "puppet": tr("Puppets"),
      "walk": tr("Walking"),
      "heat": tr("Where people like to walk"),
      "ghost": tr("Footprints"),
      "portrait": tr("Names"),
      "view": tr("Picture"),
      "camera": tr("Camera"),
      "input": tr("Touch"),
      "sleep": tr("Sleep"),
      "message": tr("Message"),
      "pairing": tr("Phones"),
      "mqtt": "Home Assistant",
      "tracker": tr("Real positions"),
      "download": tr("Fetching maps"),
    }),
  );
  const rows = [...settings.rows.values()];
  const groupOf = (/** @type {{ key: string }} */ { key }) => key.slice(0, Math.max(key.indexOf("."), 0));
  const folds = [...new Set(rows.map(groupOf))].map(group => {
    const fold = folded(titles.get(group) || group);
    // Made on opening, so that it shows what the cards above have changed.
    fold.ontoggle = () =>
      fold.replaceChildren(
        fold.children[0],
        ...rows.filter(each => fold.open && groupOf(each) === group).map(each => tableField(settings, each)),
      );
    return fold;
  });
  return card(tr("Everything else"), hint(tr("For the curious. None of these needs changing.")), ...folds);
}

/** @param {Visit} visit */
export async function settingsScreen(visit) {
  const [settings, phones] = await Promise.all([loadSettings(), get("phones")]);
  return {
    title: tr("Settings"),
    parts: [
      sleepCard(settings),
      wallCard(settings, visit),
      phonesCard(phones, visit),
      homeAssistantCard(settings, visit),
      tableCard(settings),
    ],
  };
}
