// Pairs the phone, and shows the screen that the address names.

import { isPaired, pair } from "./api.js";
import { attempt, button, card, hint, make, messageOf, notify, present, row } from "./dom.js";
import { healthScreen } from "./health.js";
import { nowScreen } from "./now.js";
import { occasionScreen } from "./occasion.js";
import { peopleScreen } from "./people.js";
import { personScreen } from "./person.js";
import { pinScreen } from "./pin.js";
import { settingsScreen } from "./settings.js";
import { townScreen } from "./town.js";
import { loadWords, tr } from "./words.js";

/** @typedef {import("./dom.js").Screen} Screen */

/** @type {Map<string, (visit: import("./dom.js").Visit) => Promise<Screen>>} */
const SCREENS = new Map(
  Object.entries({
    now: nowScreen,
    people: peopleScreen,
    person: personScreen,
    pin: pinScreen,
    occasion: occasionScreen,
    town: townScreen,
    settings: settingsScreen,
    health: healthScreen,
  }),
);

/** Counts the screens that have been asked for, so that a late answer or a timer knows that its own has gone. */
let visits = 0;
let pairingFailure = "";

/** @param {string} outline An SVG path, in a square of 24. */
function icon(outline) {
  const [picture, path] = ["svg", "path"].map(tag => document.createElementNS("http://www.w3.org/2000/svg", tag));
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  picture.append(path);
  return picture;
}

/** @param {string} current */
function tabs(current) {
  return [
    ["now", tr("Now"), "M2 6l6.5-2 7 2L22 4v14l-6.5 2-7-2L2 20zM8.5 4v14M15.5 6v14"],
    [
      "people",
      tr("People"),
      "M5.5 15C3 7 11 5 10 15zM5.8 17.5h4c0 5-4 5-4 0zM14 11c-1-10 7-8 4.5 0zM14.2 13.5h4c0 5-4 5-4 0z",
    ],
    ["town", tr("Town"), "M1 21h22M3 21V12l4-4 4 4v9M11 15h3M14 21V9l3-7 3 7v12M7 13v3M17 11v3"],
    [
      "settings",
      tr("Settings"),
      "M3 6h10m4 0h4M3 12h3m4 0h11M3 18h9m4 0h5M13 6l2-2.5L17 6l-2 2.5zM6 12l2-2.5 2 2.5-2 2.5zM12 18l2-2.5 2 2.5-2 2.5z",
    ],
    ["health", tr("Health"), "M12 21C-3 11 5-1 12 7c7-8 15 4 0 14z"],
  ].map(([name, text, outline]) =>
    make("a", { "href": `#/${name}`, "aria-current": name === current && "page" }, icon(outline), text),
  );
}

/** @returns {Screen} */
function unpairedScreen() {
  const steps = [
    tr("Touch the map on the wall, and hold until its menu opens."),
    tr("Choose “Phone”."),
    tr("Point this phone’s camera at the code, and open the link."),
  ];
  return {
    title: tr("Welcome"),
    parts: [
      card(
        tr("Pair this phone"),
        make("p", { class: "warning", role: "alert" }, pairingFailure),
        make("ol", {}, ...steps.map(step => make("li", {}, step))),
        hint(tr("If the map has no touch screen, a phone that is paired can show the code, under Settings.")),
      ),
    ],
  };
}

/**
 * @param {number} visit
 * @param {number} everyMs
 * @param {() => Promise<void>} job
 */
async function repeat(visit, everyMs, job) {
  while (visit === visits) {
    if (!document.hidden) await attempt(job);
    await new Promise(resolve => setTimeout(resolve, everyMs));
  }
}

/** Takes the code out of the address at once, so that it stays in no history or bookmark. */
async function pairFromAddress() {
  const code = location.hash.slice(1);
  if (!/^[0-9a-f]+$/.test(code)) return;
  history.replaceState(null, "", "#/now");
  try {
    await pair(code);
    notify(tr("Paired. Bookmark this page, to come back to it."));
  } catch (error) {
    pairingFailure = messageOf(error);
  }
}

async function show() {
  const visit = ++visits;
  await pairFromAddress();
  const [, name = "now", id = ""] = location.hash.split("/");
  /** @type {Screen} */
  let screen = unpairedScreen();
  try {
    if (isPaired()) {
      const draw = SCREENS.get(name) || nowScreen;
      screen = await draw({ id, repeat: (everyMs, job) => void repeat(visit, everyMs, job), redraw: show });
    }
  } catch (error) {
    const words = make("p", { role: "alert" }, messageOf(error));
    screen = { title: tr("Sorry"), parts: [card(tr("That did not work"), words, row(button(tr("Try again"), show)))] };
  }
  if (visit !== visits) return;
  const heading = make("h1", { tabindex: -1 }, screen.title);
  const back = screen.back && make("a", { class: "back", href: `#/${screen.back}` }, tr("‹ Back"));
  const [nav, main] = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("nav, main")]);
  nav.replaceChildren(...(isPaired() ? tabs(screen.back || name) : []));
  main.replaceChildren(...present([back, heading, ...screen.parts]));
  document.title = `${screen.title} · Parisians`;
  window.scrollTo(0, 0);
  heading.focus({ preventScroll: true });
}

window.addEventListener("hashchange", show);
window.addEventListener("unpaired", show);
attempt(loadWords).then(show);
