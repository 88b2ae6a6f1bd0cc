/** The forms for one region, place or way. */

import { agrees, openDialog } from "../dialogs.js";
import { fill, h, newId } from "../dom.js";
import { build } from "../forms/build.js";
import { Fault } from "../forms/fields.js";
import { form, sayNothingChanged, unchangedTest } from "../forms/form.js";
import { enumChoices } from "../forms/schema.js";
import { button, note, row } from "../parts.js";
import { counted, listed } from "../words.js";
import { keepEntry, newEnds, readAtlas, removeEntry, waysOf } from "./atlas-changes.js";
import { askIfHarsh } from "./clothing.js";
import { called, chosenFields, keepingUnshown } from "./editing.js";
import { entryList } from "./entries.js";
import { groundDetails, groundFields, isSameName, newClimates, RARE, showBoatsOn } from "./ground.js";
import { legControl } from "./legs.js";

/** @import { Control } from "../forms/fields.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Kind } from "./atlas-changes.js" */

const SECRET = called("Keep it from the players", "They don't see it until the party has reached it.", {
  "x-rare": false,
  "x-wide": true,
});

/**
 * @param {LiveParty} live
 * @param {Kind} kind
 * @param {any} [was] Without one, it is new.
 * @param {any} [draft] What the form starts from.
 */
export function editEntry(live, kind, was, draft = was) {
  const fields = kind === "way" ? wayControl(live, draft) : groundControl(live, kind, draft);
  const isAsItWas = was && unchangedTest(() => fields.read(""));
  openDialog(was ? `Edit the ${kind}` : `Add a ${kind}`, (close) => {
    const save = async () => {
      if (isAsItWas?.()) sayNothingChanged();
      else {
        await keepEntry(live, kind, was, fields.read);
        const [before, after] = [was ?? {}, fields.read("")].map((entry) => entry.legs ?? [entry]);
        await askIfHarsh(live, newClimates(before, after));
      }
      close();
    };
    const remove = async () => {
      if (kind === "place" && !(await mayLoseWays(live, was.name))) return;
      await removeEntry(live, kind, was);
      close();
    };
    const node = form(fields.node, "Save", save, { known: live.known, cancel: close });
    node.classList.add("journey-editor");
    if (was) node.lastElementChild?.append(button("Remove", remove, { class: "quiet" }));
    return node;
  });
}

/**
 * @param {LiveParty} live
 * @param {string} place
 */
async function mayLoseWays(live, place) {
  const { length } = waysOf(await readAtlas(live), place);
  return (
    length === 0 || agrees({ title: `Remove ${place} and its ${counted(length, "way")}?`, yes: "Remove", no: "Keep" })
  );
}

/**
 * @param {LiveParty} live
 * @param {"region" | "place"} kind
 * @param {any} entry
 * @returns {Control}
 */
function groundControl(live, kind, entry = { land: kind === "place" ? "town" : "plains" }) {
  const whole = live.rules.parts.atlas.shapes.setup.properties[`${kind}s`].items;
  const regions = live.party.atlas?.region_names ?? [];
  const words = Object.fromEntries(regions.map((name) => [name, name]));
  const inherits = Boolean(entry.region);
  const { conditions, by, ...details } = groundDetails(live, entry, inherits);
  const schema = chosenFields(whole, {
    name: called("Name"),
    land: called("Land", "", { nullable: inherits, "x-empty": "As the region" }),
    secret: SECRET,
    ...(kind === "place" && {
      region: called("In the region", "It takes from there whatever is left empty here.", {
        ...RARE,
        ...{ enum: regions, "x-words": words, "x-empty": "None" },
      }),
    }),
    conditions: { ...conditions, "x-label": "Here" },
    ...(kind === "region" && { by }),
    ...details,
  });
  const value = { ...entry, region: regions.find((name) => isSameName(name, entry.region)) };
  const fields = groundFields(live, schema, value);
  const land = /** @type {HTMLSelectElement} */ (fields.node.querySelector("select"));
  const lands = enumChoices(whole.properties.land);
  if (kind === "region") {
    const chosen = () => lands.find(([, words]) => words === land.selectedOptions[0].text)?.[0];
    land.addEventListener("change", () => showBoatsOn(fields.node, chosen()));
  }
  return { node: fields.node, read: (at) => keepingUnshown(schema, entry, fields.read(at)) };
}

/**
 * @param {LiveParty} live
 * @param {any} way
 * @returns {Control}
 */
function wayControl(live, way = { from: live.party.route?.place, legs: [] }) {
  const whole = live.rules.parts.atlas.shapes.setup.properties.ways.items;
  /** @param {Record<string, any>} hints */
  const fieldsFor = (hints) => build({ schema: chosenFields(whole, hints), label: "", value: way, known: live.known });
  const ends = fieldsFor({ from: called("From"), to: called("To") });
  ends.node.classList.add("leg");
  const rest = fieldsFor({
    name: called("The way's name", "Such as “the river”. It tells apart two ways to one place."),
    one_way: called("One way only", "", { "x-rare": false, "x-wide": true }),
    secret: SECRET,
  });
  const legs = entryList("leg", way.legs.length > 0 ? way.legs : [{}], (leg) =>
    legControl(live, leg, { mustEnd: true }),
  );
  const add = row(button("Add a leg", () => legs.add({}), { class: "small" }));
  return {
    node: h("div", { class: "stack" }, ends.node, suggestingPlaces(live, ends.node), legs.node, add, rest.node),
    read(at) {
      const read = { ...ends.read(at), legs: legs.read(`${at}.legs`), ...rest.read(at) };
      if (read.legs.length === 0) throw new Fault("", "A way needs at least one leg.");
      return read;
    },
  };
}

/**
 * Offers the atlas's places as a way's ends are typed, and says which would be new, so that a slip is seen.
 * @param {LiveParty} live
 * @param {HTMLElement} ends
 */
function suggestingPlaces(live, ends) {
  const places = (live.party.atlas?.place_names ?? []).map((name) => ({ name }));
  const options = places.map(({ name }) => h("option", { value: name }));
  const [list, news, inputs] = [h("datalist", { id: newId() }, options), note(), [...ends.querySelectorAll("input")]];
  for (const input of inputs) input.setAttribute("list", list.id);
  const tell = () => {
    const [from, to] = inputs.map(({ value }) => value.trim());
    const names = newEnds(places, { from, to }).map(({ name }) => `“${name}”`);
    const added = `${listed(names)} will be added to the places, as ${names.length > 1 ? "towns" : "a town"}.`;
    fill(news, names.length > 0 ? added : "Name two of your places, or new ones.");
  };
  ends.addEventListener("input", tell);
  tell();
  return [list, news];
}
