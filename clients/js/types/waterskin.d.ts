/** @import { Settings } from "./connection.js" */
/** @import { Answer, Calculators, CallOptions, ForecastOptions, List, ListOptions, Question, Schemas, WriteOptions } from "./shapes.js" */
/** A Waterskin server. */
export class Waterskin {
    /**
     * @param {string | URL} url It may end in a path, for a server behind a proxy.
     * @param {Settings} [settings]
     */
    constructor(url: string | URL, settings?: Settings);
    /**
     * Sends nothing yet.
     * @param {string} id
     * @returns {Party}
     */
    party(id: string): Party;
    /**
     * @param {Schemas["NewParty"]} body
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["CreatedParty"]>}
     */
    createParty(body: Schemas["NewParty"], options?: WriteOptions): Promise<Schemas["CreatedParty"]>;
    /**
     * @param {Schemas["Export"]} file
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["CreatedParty"]>}
     */
    importParty(file: Schemas["Export"], options?: WriteOptions): Promise<Schemas["CreatedParty"]>;
    /**
     * With `externalId`, only those that have such a member.
     * @param {ListOptions & { externalId?: string }} [options]
     * @returns {List<Schemas["PartySummaryPage"]>}
     */
    listParties({ externalId, ...options }?: ListOptions & {
        externalId?: string;
    }): List<Schemas["PartySummaryPage"]>;
    /**
     * The token's role, its party, and its member if it has one.
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["Identity"]>}
     */
    whoami(options?: CallOptions): Promise<Schemas["Identity"]>;
    /**
     * A link as the squares of a QR code.
     * @param {Schemas["QrText"]} body
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["QrCode"]>}
     */
    makeQrCode(body: Schemas["QrText"], options?: CallOptions): Promise<Schemas["QrCode"]>;
    /**
     * Plays steps on a party that is never stored.
     * @param {Schemas["Simulation"]} body
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["Change"]>}
     */
    simulate(body: Schemas["Simulation"], options?: CallOptions): Promise<Schemas["Change"]>;
    /**
     * For a party that is never stored.
     * @param {Schemas["PartyPlan"]} body
     * @param {ForecastOptions} [options]
     * @returns {Promise<Schemas["Forecast"]>}
     */
    forecast(body: Schemas["PartyPlan"], options?: ForecastOptions): Promise<Schemas["Forecast"]>;
    /**
     * Asks any of the calculators, such as `dragon107/survival`.
     * @template {keyof Calculators} Name
     * @param {Name} name
     * @param {Question<Calculators[Name]>} question
     * @param {CallOptions} [options]
     * @returns {Promise<Answer<Calculators[Name]>>}
     */
    calculate<Name extends keyof Calculators>(name: Name, question: Question<Calculators[Name]>, options?: CallOptions): Promise<Answer<Calculators[Name]>>;
    /**
     * @param {ListOptions} [options]
     * @returns {List<Schemas["RulesetSummaryPage"]>}
     */
    listRulesets(options?: ListOptions): List<Schemas["RulesetSummaryPage"]>;
    /**
     * @param {string} id
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["RulesetView"]>}
     */
    getRuleset(id: string, options?: CallOptions): Promise<Schemas["RulesetView"]>;
    /**
     * @param {ListOptions} [options]
     * @returns {List<Schemas["SuppliesKindViewPage"]>}
     */
    listSupplies(options?: ListOptions): List<Schemas["SuppliesKindViewPage"]>;
    /**
     * @param {ListOptions} [options]
     * @returns {List<Schemas["PartyRuleViewPage"]>}
     */
    listPartyRules(options?: ListOptions): List<Schemas["PartyRuleViewPage"]>;
    /**
     * @param {ListOptions} [options]
     * @returns {List<Schemas["ClimateViewPage"]>}
     */
    listClimates(options?: ListOptions): List<Schemas["ClimateViewPage"]>;
    /**
     * Whole campaigns to start from.
     * @param {ListOptions} [options]
     * @returns {List<Schemas["StarterViewPage"]>}
     */
    listStarters(options?: ListOptions): List<Schemas["StarterViewPage"]>;
    /**
     * House rules to start from.
     * @param {ListOptions} [options]
     * @returns {List<Schemas["PresetViewPage"]>}
     */
    listPresets(options?: ListOptions): List<Schemas["PresetViewPage"]>;
    /**
     * @param {ListOptions} [options]
     * @returns {List<Schemas["ItemViewPage"]>}
     */
    listItems(options?: ListOptions): List<Schemas["ItemViewPage"]>;
    /**
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["Health"]>}
     */
    getHealth(options?: CallOptions): Promise<Schemas["Health"]>;
    /**
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["Health"]>}
     */
    getReadiness(options?: CallOptions): Promise<Schemas["Health"]>;
    /**
     * As Prometheus reads them.
     * @param {CallOptions} [options]
     * @returns {Promise<string>}
     */
    getMetrics(options?: CallOptions): Promise<string>;
    /**
     * @param {CallOptions} [options]
     * @returns {Promise<Record<string, any>>}
     */
    getOpenapi(options?: CallOptions): Promise<Record<string, any>>;
    #private;
}
import { Party } from "./party.js";
import type { Schemas } from "./shapes.js";
import type { WriteOptions } from "./shapes.js";
import type { ListOptions } from "./shapes.js";
import type { List } from "./shapes.js";
import type { CallOptions } from "./shapes.js";
import type { ForecastOptions } from "./shapes.js";
import type { Calculators } from "./shapes.js";
import type { Question } from "./shapes.js";
import type { Answer } from "./shapes.js";
import type { Settings } from "./connection.js";
