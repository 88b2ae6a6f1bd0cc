/** The places where one table is named: in a check, in a row's brackets, and in a row's action. */

/** @import { Schemas } from "../../../js/src/index.js" */

/** @typedef {Schemas["EncounterTable"]} Table */

const IN_BRACKETS = /\[([^[\]]+)\]/g;

/**
 * @param {string | null | undefined} one
 * @param {string} other
 */
export function isSameName(one, other) {
  const bare = (/** @type {string} */ name) => name.trim().replace(/\s+/g, " ").toLowerCase();
  return typeof one === "string" && bare(one) === bare(other);
}

/**
 * A table whose rows roll on other tables by their new names.
 * @param {Table} table
 * @param {[string, string][]} renamings Each old name, and the new one.
 * @returns {Table}
 */
export function withNewNames(table, renamings) {
  /** @param {string} name */
  const now = (name) => renamings.find(([old, latest]) => old !== latest && isSameName(name, old))?.[1] ?? name;
  const rows = table.rows.map((row) => ({
    ...row,
    ...(row.text && { text: row.text.replace(IN_BRACKETS, (_, name) => `[${now(name)}]`) }),
    ...(row.do?.type === "roll-table" && { do: { ...row.do, table: now(row.do.table) } }),
  }));
  return { ...table, rows };
}

/**
 * @param {Table} table
 * @param {string} name
 */
export function rollsOn({ rows }, name) {
  return rows.some(
    (row) =>
      (row.do?.type === "roll-table" && isSameName(row.do.table, name)) ||
      [...(row.text ?? "").matchAll(IN_BRACKETS)].some(([, named]) => isSameName(named, name)),
  );
}
