// Asking for a poster, and saving it.

import { call, get, save } from "./api.js";
import { button, card, checkbox, field, form, hint, make, notify, row, select, setText } from "./dom.js";
import { tr } from "./words.js";

/** @typedef {{ poster: string, percent: number, doing: string }} Progress */

function orderFields() {
  /** @type {[string, string][]} */
  const papers = ["A4", "A3", "A2", "A1", "A0"].map(name => [name, name]);
  for (const size of ["8x10", "11x14", "18x24", "24x36"])
    papers.push([size, tr("{size} inches", { size: size.replace("x", " × ") })]);
  return {
    paper: select(papers, "A3"),
    landscape: checkbox(false),
    title: make("input", { maxlength: 60, autocomplete: "off" }),
    view: select(
      [
        ["family", tr("Your people and their home")],
        ["wall", tr("Where the wall is looking")],
        ["town", tr("The whole city")],
      ],
      "family",
    ),
    hour: select(
      [
        ["9", tr("Morning")],
        ["15", tr("Afternoon")],
        ["23", tr("Night")],
        ["", tr("As it is now")],
      ],
      "15",
    ),
  };
}

/** @param {import("./dom.js").Visit} visit */
export function posterCard(visit) {
  const { paper, landscape, title, view, hour } = orderFields();
  const news = make("p", { role: "status" });
  const bar = make("progress", { "max": 100, "aria-label": tr("Progress"), "hidden": true });
  const stop = row(button(tr("Stop"), () => call("DELETE", "poster")));
  const keep = row(button(tr("Save the poster"), () => save("poster/file", "parisians-poster.pdf")));
  stop.hidden = keep.hidden = true;

  /** @param {Progress} progress */
  function show({ poster, percent, doing }) {
    const words = new Map([
      ["making", `${doing || tr("Starting")}…`],
      ["done", tr("The poster is ready.")],
      ["failed", doing],
    ]);
    setText(news, words.get(poster) || "");
    news.className = poster === "failed" ? "warning" : "hint centred";
    bar.hidden = stop.hidden = poster !== "making";
    bar.value = percent;
    keep.hidden = poster !== "done";
  }

  async function order() {
    const started = await call("POST", "poster", {
      paper: paper.value,
      landscape: landscape.checked,
      title: title.value,
      view: view.value,
      hour: hour.value ? Number(hour.value) : undefined,
    });
    show(started);
    if (started.dpi < 300) notify(tr("Memory is short, so it will have {number} dpi.", { number: started.dpi }));
  }

  visit.repeat(1000, async () => show(await get("poster")));
  return card(
    tr("A poster"),
    hint(tr("A PDF for a print shop, with a border, a title and your people on it.")),
    form(
      tr("Make a poster"),
      order,
      field(tr("Paper"), paper),
      field(tr("On its long side"), landscape),
      field(tr("Title"), title, tr("Leave it empty for the town’s name.")),
      field(tr("It shows"), view),
      field(tr("Time of day"), hour),
    ),
    news,
    bar,
    stop,
    keep,
  );
}
