// Health: the doctor's findings, and backups.

import { get, save, upload } from "./api.js";
import { attempt, button, card, field, form, hint, make, messageOf, row, setText } from "./dom.js";
import { loadWords, tr } from "./words.js";

/** @typedef {{ ok: boolean, title: string, text: string, detail: string }} Check */

/** @param {Check} check */
function checkItem({ ok, title, text, detail }) {
  const mark = { "class": ok ? "mark" : "mark warning", "role": "img", "aria-label": ok ? tr("Well") : tr("Fault") };
  return make(
    "li",
    {},
    make("span", mark, ok ? "✓" : "!"),
    make("div", {}, make("h3", {}, title), make("p", {}, text), detail && make("small", {}, detail)),
  );
}

/** The doctor reads the whole map, which takes a while on a memory card, so the screen does not wait for it. */
function checksCard() {
  const verdict = make("p", { class: "centred", role: "status" }, tr("Checking…"));
  const list = make("ul", { class: "checks" });
  const version = make("p", { class: "hint centred" });
  get("health").then(
    (/** @type {{ version: string, checks: Check[] }} */ health) => {
      const faults = health.checks.filter(check => !check.ok);
      setText(verdict, faults.length === 0 ? tr("All is well.") : tr("Something needs a look."));
      list.append(...[...faults, ...health.checks.filter(check => check.ok)].map(checkItem));
      setText(version, `Parisians ${health.version}`);
    },
    error => setText(verdict, messageOf(error)),
  );
  return card(tr("How the map is"), verdict, list, version);
}

function download() {
  return save("backup", `parisians-${new Date().toISOString().slice(0, 10)}.json`);
}

function backupCard() {
  const file = make("input", { type: "file", required: true });
  const outcome = make("p", { role: "status" });
  async function restore() {
    if (!confirm(tr("Replace your people, pins, occasions and settings with those of this backup?"))) return;
    const { town } = await upload("backup", /** @type {FileList} */ (file.files)[0]);
    await attempt(loadWords);
    const isElsewhere = town && town !== (await get("town")).name;
    setText(
      outcome,
      isElsewhere ? tr("Restored. It was made in {town}: choose that under Town.", { town }) : tr("Restored."),
    );
  }
  return card(
    tr("Backup"),
    hint(tr("It holds your people, pins, occasions and settings, but no passwords and no map. Keep it private.")),
    row(button(tr("Save a backup on this phone"), download)),
    form(tr("Restore"), restore, field(tr("A backup to restore"), file)),
    outcome,
  );
}

export async function healthScreen() {
  return { title: tr("Health"), parts: [checksCard(), backupCard()] };
}
