/** @import { Connection } from "./connection.js" */
/** @import { AnyZone, CallOptions, Change, ChangeOptions, EventSearch, ForecastOptions } from "./shapes.js" */
/** @import { List, ListOptions, Schemas, StreamOptions, Viewing, WriteOptions } from "./shapes.js" */
/** The operations on one party. `Waterskin.party` makes it. */
export class Party {
    /**
     * @param {Connection} connection
     * @param {string} id
     */
    constructor(connection: Connection, id: string);
    /** @readonly */
    readonly id: string;
    /**
     * @param {CallOptions & Viewing} [options]
     * @returns {Promise<Schemas["PartyView"]>}
     */
    get({ viewer, ...options }?: CallOptions & Viewing): Promise<Schemas["PartyView"]>;
    /**
     * Changes its name or options.
     * @param {Schemas["PartyChanges"]} body
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["Change"]>}
     */
    update(body: Schemas["PartyChanges"], options?: WriteOptions): Promise<Schemas["Change"]>;
    /**
     * Removes it, and all that belongs to it.
     * @param {WriteOptions} [options]
     * @returns {Promise<void>}
     */
    delete(options?: WriteOptions): Promise<void>;
    /**
     * @param {string} member Their id or name.
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["MemberView"]>}
     */
    getMember(member: string, options?: CallOptions): Promise<Schemas["MemberView"]>;
    /**
     * Adds or replaces a member.
     * @param {string} member
     * @param {Schemas["NewMember"]} body
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["Change"]>}
     */
    putMember(member: string, body: Schemas["NewMember"], options?: WriteOptions): Promise<Schemas["Change"]>;
    /**
     * @param {string} member
     * @param {Schemas["MemberChanges"]} body
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["Change"]>}
     */
    updateMember(member: string, body: Schemas["MemberChanges"], options?: WriteOptions): Promise<Schemas["Change"]>;
    /**
     * @param {string} member
     * @param {WriteOptions & { wholeCompany?: boolean }} [options]
     * @returns {Promise<Schemas["Change"]>}
     */
    removeMember(member: string, { wholeCompany, ...options }?: WriteOptions & {
        wholeCompany?: boolean;
    }): Promise<Schemas["Change"]>;
    /**
     * Lets time pass.
     * @template {boolean} [Minimal=false]
     * @param {Schemas["AdvanceBody"]} body
     * @param {ChangeOptions<Minimal>} [options]
     * @returns {Promise<Change<Minimal>>}
     */
    advance<Minimal extends boolean = false>(body: Schemas["AdvanceBody"], options?: ChangeOptions<Minimal>): Promise<Change<Minimal>>;
    /**
     * @template {boolean} [Minimal=false]
     * @param {Schemas["Action"] | Schemas["Batch"]} action
     * @param {ChangeOptions<Minimal>} [options]
     * @returns {Promise<Change<Minimal>>}
     */
    act<Minimal extends boolean = false>(action: Schemas["Action"] | Schemas["Batch"], options?: ChangeOptions<Minimal>): Promise<Change<Minimal>>;
    /**
     * The schemas of the actions that this token may take on this party.
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["OfferedActions"]>}
     */
    getActions(options?: CallOptions): Promise<Schemas["OfferedActions"]>;
    /**
     * Takes back the latest change, or all since a version or an hour.
     * @param {Schemas["Undo"]} [body]
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["Change"]>}
     */
    undo(body?: Schemas["Undo"], options?: WriteOptions): Promise<Schemas["Change"]>;
    /**
     * @param {Schemas["Split"]} body
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["SplitParties"]>}
     */
    split(body: Schemas["Split"], options?: WriteOptions): Promise<Schemas["SplitParties"]>;
    /**
     * @param {Schemas["Merge"]} body
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["Change"]>}
     */
    merge(body: Schemas["Merge"], options?: WriteOptions): Promise<Schemas["Change"]>;
    /**
     * Both parties as the split would leave them. It changes nothing.
     * @param {Schemas["Split"]} body
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["RegroupingPreview"]>}
     */
    previewSplit(body: Schemas["Split"], options?: CallOptions): Promise<Schemas["RegroupingPreview"]>;
    /**
     * Both parties as the merge would leave them. It changes nothing.
     * @param {Schemas["Merge"]} body
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["RegroupingPreview"]>}
     */
    previewMerge(body: Schemas["Merge"], options?: CallOptions): Promise<Schemas["RegroupingPreview"]>;
    /**
     * Fails just as the merge would, and changes nothing.
     * @param {Schemas["Merge"]} body
     * @param {CallOptions} [options]
     * @returns {Promise<void>}
     */
    checkMerge(body: Schemas["Merge"], options?: CallOptions): Promise<void>;
    /**
     * Gives every linked party this one's world, for good.
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["Change"]>}
     */
    shareWorld(options?: WriteOptions): Promise<Schemas["Change"]>;
    /**
     * This party, and all that are linked to it.
     * @param {ListOptions} [options]
     * @returns {List<Schemas["PartySummaryPage"]>}
     */
    listLinked(options?: ListOptions): List<Schemas["PartySummaryPage"]>;
    /**
     * The whole atlas. Read it again when the party's `atlas.hash` changes.
     * @param {CallOptions & Viewing} [options]
     * @returns {Promise<Schemas["WholeAtlas"]>}
     */
    getAtlas({ viewer, ...options }?: CallOptions & Viewing): Promise<Schemas["WholeAtlas"]>;
    /**
     * The quickest way `to` a place, and up to two others.
     * @param {{ to: string } & CallOptions & Viewing} options
     * @returns {Promise<Schemas["WayChoices"]>}
     */
    listWays({ to, viewer, ...options }: {
        to: string;
    } & CallOptions & Viewing): Promise<Schemas["WayChoices"]>;
    /**
     * The checks, and the tables in full. Only a game master may read them.
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["WholeEncounters"]>}
     */
    getEncounters(options?: CallOptions): Promise<Schemas["WholeEncounters"]>;
    /**
     * @param {Schemas["Plan"]} plan
     * @param {ForecastOptions} [options]
     * @returns {Promise<Schemas["Forecast"]>}
     */
    forecast(plan: Schemas["Plan"], options?: ForecastOptions): Promise<Schemas["Forecast"]>;
    /**
     * With `campaign`, the file holds every linked party too.
     * @param {CallOptions & { campaign?: boolean }} [options]
     * @returns {Promise<Schemas["Export"]>}
     */
    export({ campaign, ...options }?: CallOptions & {
        campaign?: boolean;
    }): Promise<Schemas["Export"]>;
    /**
     * The journal so far, oldest first unless `order` says otherwise.
     * @param {ListOptions<number> & EventSearch & Viewing} [options]
     * @returns {List<Schemas["EventPage"]>}
     */
    listEvents({ type, member, order, viewer, ...options }?: ListOptions<number> & EventSearch & Viewing): List<Schemas["EventPage"]>;
    /**
     * Events as they happen, with no gap and no repeat. Once open, it reconnects until the server refuses it.
     * @param {StreamOptions} [options]
     * @returns {AsyncGenerator<Schemas["Event"], void, void>}
     */
    stream(options?: StreamOptions): AsyncGenerator<Schemas["Event"], void, void>;
    /**
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["ScheduleView"]>}
     */
    getSchedule(options?: CallOptions): Promise<Schemas["ScheduleView"]>;
    /**
     * @param {AnyZone<Schemas["NewSchedule"]>} body
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["ScheduleView"]>}
     */
    setSchedule(body: AnyZone<Schemas["NewSchedule"]>, options?: WriteOptions): Promise<Schemas["ScheduleView"]>;
    /**
     * @param {WriteOptions} [options]
     * @returns {Promise<void>}
     */
    deleteSchedule(options?: WriteOptions): Promise<void>;
    /**
     * @param {Schemas["NewToken"]} body
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["CreatedToken"]>}
     */
    createToken(body: Schemas["NewToken"], options?: WriteOptions): Promise<Schemas["CreatedToken"]>;
    /**
     * @param {ListOptions} [options]
     * @returns {List<Schemas["TokenViewPage"]>}
     */
    listTokens(options?: ListOptions): List<Schemas["TokenViewPage"]>;
    /**
     * @param {string} id
     * @param {Schemas["TokenChanges"]} body
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["TokenView"]>}
     */
    updateToken(id: string, body: Schemas["TokenChanges"], options?: WriteOptions): Promise<Schemas["TokenView"]>;
    /**
     * @param {string} id
     * @param {WriteOptions} [options]
     * @returns {Promise<void>}
     */
    revokeToken(id: string, options?: WriteOptions): Promise<void>;
    /**
     * The tokens, webhooks and schedules that revoked tokens made.
     * @param {CallOptions} [options]
     * @returns {Promise<Schemas["LeftoverList"]>}
     */
    listLeftovers(options?: CallOptions): Promise<Schemas["LeftoverList"]>;
    /**
     * They count as made by the caller from now on.
     * @param {WriteOptions} [options]
     * @returns {Promise<void>}
     */
    keepLeftovers(options?: WriteOptions): Promise<void>;
    /**
     * @param {Schemas["NewWebhook"]} body
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["CreatedWebhook"]>}
     */
    createWebhook(body: Schemas["NewWebhook"], options?: WriteOptions): Promise<Schemas["CreatedWebhook"]>;
    /**
     * @param {ListOptions} [options]
     * @returns {List<Schemas["WebhookViewPage"]>}
     */
    listWebhooks(options?: ListOptions): List<Schemas["WebhookViewPage"]>;
    /**
     * @param {string} id
     * @param {WriteOptions} [options]
     * @returns {Promise<Schemas["WebhookView"]>}
     */
    retryWebhook(id: string, options?: WriteOptions): Promise<Schemas["WebhookView"]>;
    /**
     * @param {string} id
     * @param {WriteOptions} [options]
     * @returns {Promise<void>}
     */
    deleteWebhook(id: string, options?: WriteOptions): Promise<void>;
    #private;
}
import type { CallOptions } from "./shapes.js";
import type { Viewing } from "./shapes.js";
import type { Schemas } from "./shapes.js";
import type { WriteOptions } from "./shapes.js";
import type { ChangeOptions } from "./shapes.js";
import type { Change } from "./shapes.js";
import type { ListOptions } from "./shapes.js";
import type { List } from "./shapes.js";
import type { ForecastOptions } from "./shapes.js";
import type { EventSearch } from "./shapes.js";
import type { StreamOptions } from "./shapes.js";
import type { AnyZone } from "./shapes.js";
import type { Connection } from "./connection.js";
