export { WaterskinError } from "./error.js";
export { Party } from "./party.js";
export { Waterskin } from "./waterskin.js";
/**
 * Every shape in the API, by name: `Schemas["PartyView"]`.
 */
export type Schemas = import("./shapes.js").Schemas;
export { fromRoll20, toRoll20 } from "./roll20.js";
