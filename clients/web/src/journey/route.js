/** The editor for the road ahead, and for how the party marches. */

import { build } from "../forms/build.js";
import { Fault } from "../forms/fields.js";
import { changes } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { button, row } from "../parts.js";
import { askIfHarsh } from "./clothing.js";
import { called, chosenFields, openEditor } from "./editing.js";
import { entryList } from "./entries.js";
import { newClimates, RARE } from "./ground.js";
import { legControl } from "./legs.js";
import { goingBy, knownWithVehicles } from "./vehicles.js";

/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * @param {LiveParty} live
 * @param {import("./editing.js").Editing} [editing]
 */
export function editRoute(live, editing = {}) {
  const { setup } = live.rules.parts.route.shapes;
  const { route } = live.party;
  const known = knownWithVehicles(live);
  const given = editing.value ?? {};
  const ahead = given.legs ?? route?.ahead ?? [];
  const present = route?.ahead.find((leg) => !leg.place);
  const legs = entryList("leg", ahead, (leg) => legControl(live, leg, { isPresent: leg === present }));
  if (ahead.length === 0 && !route) legs.add({});

  const schema = inUnits(settingsSchema(setup), live.party.units);
  /** @param {any} value */
  const settingsFor = (value) => build({ schema, label: "", value: flat(value), known });
  const settings = settingsFor({ ...route, ...given, ...("hours" in given && { usual_hours: false }) });
  const before = nested(settingsFor({ ...route }).read("route"));
  const add = row(button("Add a leg", () => legs.add({}), { class: "small" }));
  const intro = route?.arrived
    ? "The party is at the end of its road. Add a leg to travel on."
    : "The road ahead, leg by leg.";
  openEditor(live, editing, {
    part: "route",
    title: "The route",
    intro: `${intro} A leg counted in days is a stay or a voyage. One with no length is a hexcrawl, in which you change the land as the players choose.`,
    content: [legs.node, add, settings.node],
    read() {
      const road = legs.read("route.legs");
      // Sending the legs starts the road afresh, so they are sent only if they have changed.
      const same = JSON.stringify(road) === JSON.stringify(route?.ahead);
      if (road.length === 0 && !same) throw new Fault("", "A route needs at least one leg.");
      const now = nested(settings.read("route"));
      const changed = changes(before, now);
      // The server takes no bonus without its member.
      const navigator = changed?.navigator && { navigator: { ...now.navigator, bonus: now.navigator.bonus ?? null } };
      // A vehicle goes whole, so that a forecast's plan can be edited again.
      const by = changed?.by?.constructor === Object && { by: { miles_per_hour: null, carries_lb: null, ...now.by } };
      return { ...changed, ...navigator, ...by, ...(!same && { legs: road }) };
    },
    after: () => askIfHarsh(live, newClimates(route?.legs ?? [], live.party.route?.legs ?? [])),
  });
}

/** @param {Schema} setup */
function settingsSchema(setup) {
  const { navigator, marching } = setup.properties;
  const whileMarching = chosenFields(marching, {
    exposed: called("Exposed to the weather"),
    activity: called("Activity"),
  });
  return chosenFields(setup, {
    by: goingBy("On foot", "For the legs that name nothing else. A boat is used only on water."),
    pace: called("Pace"),
    navigator: {
      ...called("Who finds the way", "With nobody, the party doesn't roll."),
      ...{ properties: undefined, type: "string", "x-ref": "member", "x-empty": "Nobody" },
    },
    bonus: { ...navigator.properties.bonus, ...called("Their bonus", "", { "x-empty": "Their Survival" }) },
    miles_per_day: called("A day's march", "Eight hours on open ground.", RARE),
    sets_out_at: called("Sets out at hour", "", RARE),
    hours: called("Hours of marching", "More than usual is a forced march.", { ...RARE, "x-empty": "As usual" }),
    hex_miles: called("A hex", "", RARE),
    overloaded_speed: called("Speed if overloaded", "", RARE),
    marching: { ...whileMarching, ...called("While marching", "", RARE) },
    secret: called("Keep it from the players", "They see neither the legs ahead nor the distances."),
  });
}

/**
 * The form has the navigator's two fields among the others, so that choosing nobody is one choice.
 * @param {any} route
 */
function flat(route) {
  const marching = route.marching ?? { exposed: true };
  const hours = route.usual_hours ? undefined : route.hours;
  return { ...route, hours, marching, navigator: route.navigator?.member, bonus: route.navigator?.bonus };
}

/** @param {any} read */
function nested({ navigator, bonus, ...rest }) {
  return { ...rest, navigator: navigator && { member: navigator, bonus } };
}
