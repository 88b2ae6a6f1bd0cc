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
/**
 * The date so many days later, or earlier if they are negative. A party's calendar keeps only its first day's date.
 * @param {{ year?: number | null, month: number, day: number }} date
 * @param {number} days
 * @param {{ days: number }[]} months
 */
export function daysAfter({ year, month, day }: {
    year?: number | null;
    month: number;
    day: number;
}, days: number, months: {
    days: number;
}[]): {
    year: number | null;
    month: number;
    day: number;
};
/** A party's hours and dates, for the page and the tabletops. */
export const HOURS_IN_A_DAY: 24;
