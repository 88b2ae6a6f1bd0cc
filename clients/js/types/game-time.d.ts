/**
 * The day that is under way, from 1, and the hours of it that have passed.
 * @param {number} hour
 */
export function clockAt(hour: number): {
    day: number;
    hour: number;
};
/** @param {number} hours Since the start of the journey. */
export function gameTime(hours: number): string;
/** A party's hours, for the page and the tabletops. */
export const HOURS_IN_A_DAY: 24;
