/**
 * The chat line that brings Roll20's sheets up to date with a party. It holds no token and no seed.
 * @param {Schemas["PartyView"]} party
 */
export function toRoll20(party: Schemas["PartyView"]): string;
/**
 * The action that brings a party up to date with Roll20's sheets.
 * @param {string} text What `!waterskin export` whispered, with or without the words around it.
 * @param {Schemas["PartyView"]} party
 * @returns {Schemas["Sync"]}
 */
export function fromRoll20(text: string, party: Schemas["PartyView"]): Schemas["Sync"];
/**
 * What the script needs of a party.
 */
export type PartyLine = {
    id: string;
    version: number;
    name: string;
    day: number;
    /**
     * Any encounter, the date, weather, road and what is left, in sentences for the game master.
     */
    today?: string[] | undefined;
    /**
     * Always empty. A script that is already pasted into a game fails without it.
     */
    days: {};
    /**
     * By the id of each line on a sheet. Null if there is no stock.
     */
    drawn: Record<string, number> | null;
    members: MemberLine[];
};
export type MemberLine = {
    id: string;
    name: string;
    summary: string;
    applied: Record<string, number>;
    /**
     * Those that a sheet can give.
     */
    stats: string[];
    /**
     * Its id in Roll20.
     */
    character?: string | undefined;
};
/**
 * What the sheets of a party hold.
 */
export type SheetsLine = {
    id: string;
    /**
     * Rises with each export, so that the server can refuse an old one.
     */
    sequence: number;
    lines?: ({
        id: string;
        item?: string | null;
        quantity: number;
        unit?: string | null;
        name?: string | null;
        owner?: string | null;
        for?: string[] | null;
        reserved?: boolean;
        keeps_days?: number | null;
        food_days?: number | null;
        pounds?: number | null;
        calories?: number | null;
        pints?: number | null;
        weight_lb?: number | null;
        slots?: number | null;
        burn_hours?: number | null;
        lit?: number;
        relight?: boolean;
        catches?: number | null;
        catches_at_most?: number | null;
        capacity?: number | null;
        refills_to?: number | null;
        tainted?: import("../types/api.js").components["schemas"]["Taint"] | null;
        kind?: unknown;
        days_left?: unknown;
        light_hours?: unknown;
        label?: unknown;
        words?: unknown;
        drawn?: unknown;
        spoils_in_days?: unknown;
        seen?: number;
    } | {
        item: "ration" | "fodder";
        unit?: "ration" | "each" | "pound" | "ounce" | "dram" | "kilogram" | null;
    } | {
        item: "food" | "bacon" | "beans" | "beef" | "butter" | "cheese" | "chicken" | "crab" | "dried-meat" | "duck" | "fish" | "fruit-apples" | "fruit-berries" | "fruit-pears" | "fruit-plums" | "goat" | "goose" | "ham" | "hardtack" | "horsemeat" | "lamb" | "lard" | "mutton" | "oatmeal" | "olives" | "pheasant" | "pork" | "rabbit" | "sugar" | "swan" | "veal" | "veg-cabbage" | "veg-lentils" | "veg-peas" | "venison" | "vetches";
        unit?: "pound" | "ounce" | "dram" | "kilogram" | null;
    } | {
        item: "water" | "salt-water" | "snow" | "ale" | "beer" | "brandy" | "cider" | "mead" | "milk-cow" | "milk-goat" | "milk-sheep" | "wine";
        unit?: "pint" | "quart" | "gallon" | "litre" | "millilitre" | "flask" | "waterskin" | "horse-skin" | "barrel" | "cubic-foot" | "imperial-gallon" | "pound" | "ounce" | "dram" | "kilogram" | null;
    } | {
        item: "bread-rye" | "bread-wheat";
        unit?: "loaf" | "each" | null;
    } | {
        item: "buns" | "eggs" | "oatcake" | "pies-fruit" | "pies-meat" | "scones";
        unit?: "each" | null;
    } | {
        item: "cream" | "honey";
        unit?: "pint" | "quart" | "gallon" | "litre" | "millilitre" | "flask" | "waterskin" | "horse-skin" | "barrel" | "cubic-foot" | "imperial-gallon" | null;
    } | {
        item: "torch" | "candle" | "lantern" | "lamp" | "tent" | "bedroll" | "rain-catcher";
        unit?: "each" | "pound" | "ounce" | "dram" | "kilogram" | null;
    } | {
        item: "lamp-oil";
        unit?: "flask" | "each" | "pint" | "quart" | "gallon" | "litre" | "millilitre" | "waterskin" | "horse-skin" | "barrel" | "cubic-foot" | "imperial-gallon" | "pound" | "ounce" | "dram" | "kilogram" | null;
    } | {
        item: "firewood";
        unit?: "bundle" | "each" | "pound" | "ounce" | "dram" | "kilogram" | null;
    } | {
        item: "winter-clothes";
        unit?: "set" | "each" | "pound" | "ounce" | "dram" | "kilogram" | null;
    } | {
        item: "gear";
    } | {
        food_days: number;
    } | {
        pounds: number;
    } | {
        calories: number;
    } | {
        pints: number;
    } | {
        id: string;
        item?: null;
    })[] | undefined;
    members: Schemas["SyncedMember"][];
};
import type { Schemas } from "./shapes.js";
