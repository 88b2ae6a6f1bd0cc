/** Fixing the weather of today, or of a coming day. */

import { clockAt } from "../../../js/src/game-time.js";
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { build } from "../forms/build.js";
import { Fault } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { inUnits } from "../forms/units.js";
import { button, note } from "../parts.js";
import { capital, figure, rainfall, temperature } from "../words.js";
import { askIfReached } from "./clothing.js";
import { called, chosenFields } from "./editing.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

const INTRO =
  "What you leave empty stays as it is rolled, and no other day changes. Players don't see what you fix until its day.";

/** @param {LiveParty} live */
export function editPins(live) {
  const today = clockAt(live.party.hour).day;
  const rolled = { "x-empty": "As rolled" };
  const schema = chosenFields(live.rules.parts.weather.actions["pin-weather"], {
    day: called("Day", `Today is day ${today}.`, { minimum: today }),
    sky: called("Sky", "", rolled),
    wind: called("Wind", "", rolled),
    high_f: called("High", "", rolled),
    low_f: called("Low", "", rolled),
    rain_in: called("Rain", "", rolled),
    humidity: called("Humidity, %", "", rolled),
    text: called("In your own words", "Such as “Ash falls from a red sky”."),
  });
  const { known } = live;
  const fields = build({ schema: inUnits(schema, live.party.units), label: "", value: { day: today }, known });
  const pinned = live.region(() =>
    h("ul", { class: "listing" }, ...(live.party.weather?.pins ?? []).map((pin) => pinRow(live, pin))),
  );
  openDialog("Fix a day's weather", (close) => {
    const send = async () => {
      const { day, ...figures } = fields.read("");
      if (Object.keys(figures).length === 0) throw new Fault("sky", "Choose at least one thing to fix.");
      await live.play(live.api.act({ type: "pin-weather", day, ...figures }));
      close();
      const degrees = [figures.low_f, figures.high_f].filter((each) => each !== undefined);
      askIfReached(live, { coldest: Math.min(...degrees), hottest: Math.max(...degrees) });
    };
    return form([note(INTRO), fields.node, pinned], "Fix it", send, { known, cancel: close });
  });
}

/**
 * @param {LiveParty} live
 * @param {Schemas["WeatherPin"]} pin
 */
function pinRow(live, { day, sky, wind, high_f, low_f, rain_in, humidity, text }) {
  const { units } = live.party;
  const words = [
    sky,
    wind && `wind: ${wind}`,
    typeof high_f === "number" && `high ${temperature(high_f, units)}`,
    typeof low_f === "number" && `low ${temperature(low_f, units)}`,
    typeof rain_in === "number" && `${rainfall(rain_in, units)} of rain`,
    typeof humidity === "number" && `humidity ${figure(humidity)}%`,
    text && `“${text}”`,
  ];
  const free = () => live.play(live.api.act({ type: "pin-weather", day }));
  return h(
    "li",
    {},
    h("div", {}, h("strong", {}, `Day ${day}`), " ", capital(words.filter(Boolean).join(", "))),
    button("Free", free, { class: "small", "aria-label": `Leave day ${day} to chance` }),
  );
}
