/** Choosing a ready-made campaign for a new party. */

import { fill, h, newId } from "../dom.js";
import { choiceTile, note } from "../parts.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @typedef {Schemas["StarterView"]} Starter */

// It suits more games than the others do.
const AT_FIRST = "frontier";
const NO_STARTER = "Only the members. Add a route, weather and the rest when you want them.";

/**
 * @param {Starter[]} starters
 * @param {() => void} onChoice
 */
export function starterPicker(starters, onChoice) {
  const [group, about] = [newId(), note()];
  let chosen = starters.find(({ id }) => id === AT_FIRST);
  const describe = () => fill(about, chosen ? `${chosen.description} ${chosen.journey}` : NO_STARTER);
  const tiles = [...starters, undefined].map((starter) =>
    choiceTile(group, starter?.name ?? "No starter", starter === chosen, () => {
      chosen = starter;
      describe();
      onChoice();
    }),
  );
  describe();
  const choices = h("div", { class: "tiles compact" }, tiles);
  return { node: h("fieldset", { class: "picker" }, h("legend", {}, "Starter"), choices, about), chosen: () => chosen };
}
