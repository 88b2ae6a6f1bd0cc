import { Connection, path } from "./connection.js";
import { Party } from "./party.js";

/** @import { Settings } from "./connection.js" */
/** @import { Answer, Calculators, CallOptions, ForecastOptions, List, ListOptions, Question, Schemas, WriteOptions } from "./shapes.js" */

/** A Waterskin server. */
export class Waterskin {
  #connection;

  /**
   * @param {string | URL} url It may end in a path, for a server behind a proxy.
   * @param {Settings} [settings]
   */
  constructor(url, settings = {}) {
    this.#connection = new Connection(url, settings);
  }

  /**
   * Sends nothing yet.
   * @param {string} id
   * @returns {Party}
   */
  party(id) {
    return new Party(this.#connection, id);
  }

  /**
   * @param {Schemas["NewParty"]} body
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["CreatedParty"]>}
   */
  createParty(body, options) {
    return this.#connection.write("POST", "/v1/parties", body, options);
  }

  /**
   * @param {Schemas["Export"]} file
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["CreatedParty"]>}
   */
  importParty(file, options) {
    return this.#connection.write("POST", "/v1/parties/import", file, { ...options, heavy: true });
  }

  /**
   * With `externalId`, only those that have such a member.
   * @param {ListOptions & { externalId?: string }} [options]
   * @returns {List<Schemas["PartySummaryPage"]>}
   */
  listParties({ externalId, ...options } = {}) {
    return this.#connection.list("/v1/parties", { ...options, query: { external_id: externalId } });
  }

  /**
   * The token's role, its party, and its member if it has one.
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["Identity"]>}
   */
  whoami(options) {
    return this.#connection.get("/v1/whoami", options);
  }

  /**
   * A link as the squares of a QR code.
   * @param {Schemas["QrText"]} body
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["QrCode"]>}
   */
  makeQrCode(body, options) {
    return this.#connection.send("POST", "/v1/qr-code", body, options);
  }

  /**
   * Plays steps on a party that is never stored.
   * @param {Schemas["Simulation"]} body
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["Change"]>}
   */
  simulate(body, options) {
    return this.#connection.send("POST", "/v1/simulate", body, { ...options, heavy: true });
  }

  /**
   * For a party that is never stored.
   * @param {Schemas["PartyPlan"]} body
   * @param {ForecastOptions} [options]
   * @returns {Promise<Schemas["Forecast"]>}
   */
  forecast(body, options) {
    return this.#connection.send("POST", "/v1/forecast", body, { ...options, heavy: true });
  }

  /**
   * Asks any of the calculators, such as `dragon107/survival`.
   * @template {keyof Calculators} Name
   * @param {Name} name
   * @param {Question<Calculators[Name]>} question
   * @param {CallOptions} [options]
   * @returns {Promise<Answer<Calculators[Name]>>}
   */
  async calculate(name, question, options) {
    const [rules, ...calculator] = name.split("/");
    const at = path`/v1/rules/${rules}/${calculator.join("/")}`;
    return this.#connection.send("POST", at, question, { ...options, heavy: true });
  }

  /**
   * @param {ListOptions} [options]
   * @returns {List<Schemas["RulesetSummaryPage"]>}
   */
  listRulesets(options) {
    return this.#connection.list("/v1/rulesets", options);
  }

  /**
   * @param {string} id
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["RulesetView"]>}
   */
  async getRuleset(id, options) {
    return this.#connection.get(path`/v1/rulesets/${id}`, options);
  }

  /**
   * @param {ListOptions} [options]
   * @returns {List<Schemas["SuppliesKindViewPage"]>}
   */
  listSupplies(options) {
    return this.#connection.list("/v1/supplies", options);
  }

  /**
   * @param {ListOptions} [options]
   * @returns {List<Schemas["PartyRuleViewPage"]>}
   */
  listPartyRules(options) {
    return this.#connection.list("/v1/party-rules", options);
  }

  /**
   * @param {ListOptions} [options]
   * @returns {List<Schemas["ClimateViewPage"]>}
   */
  listClimates(options) {
    return this.#connection.list("/v1/climates", options);
  }

  /**
   * Whole campaigns to start from.
   * @param {ListOptions} [options]
   * @returns {List<Schemas["StarterViewPage"]>}
   */
  listStarters(options) {
    return this.#connection.list("/v1/starters", options);
  }

  /**
   * House rules to start from.
   * @param {ListOptions} [options]
   * @returns {List<Schemas["PresetViewPage"]>}
   */
  listPresets(options) {
    return this.#connection.list("/v1/presets", options);
  }

  /**
   * @param {ListOptions} [options]
   * @returns {List<Schemas["ItemViewPage"]>}
   */
  listItems(options) {
    return this.#connection.list("/v1/items", options);
  }

  /**
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["Health"]>}
   */
  getHealth(options) {
    return this.#connection.get("/healthz", options);
  }

  /**
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["Health"]>}
   */
  getReadiness(options) {
    return this.#connection.get("/readyz", options);
  }

  /**
   * As Prometheus reads them.
   * @param {CallOptions} [options]
   * @returns {Promise<string>}
   */
  getMetrics(options) {
    return this.#connection.get("/metrics", { ...options, text: true });
  }

  /**
   * @param {CallOptions} [options]
   * @returns {Promise<Record<string, any>>}
   */
  getOpenapi(options) {
    return this.#connection.get("/openapi.json", options);
  }
}
