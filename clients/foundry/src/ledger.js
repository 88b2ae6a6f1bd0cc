/**
 * How much of each line's `drawn` a sheet has seen.
 *
 * The count is kept twice. The actor's ledger outlives an item and isn't copied with one. A stamp on the item is stored
 * with its quantity, so it is right even if Foundry stores only half of a write to an actor and its items.
 */

/** @import { Stack } from "./stack.js" */
/** @import { Changes, Gear, Ledger } from "./types.js" */

export const LEDGER = "flags.waterskin.ledger";

/**
 * A copy of an item bears the stamp of its original, which this tells apart.
 * @param {Ledger} ledger
 * @param {Gear} item
 */
function issuer(ledger, item) {
  return `${ledger.of} ${ledger.opened ?? 0} ${item.id}`;
}

/**
 * The item's latest edit, if neither that nor its latest stamp had seen the other. `crossings.js` says why.
 * @param {Gear} item
 */
export function crossedEdit(item) {
  const { edit, stamp } = item.flags.waterskin ?? {};
  return edit && (stamp?.count ?? 0) > edit.saw && edit.count > (stamp?.saw ?? 0) ? edit : undefined;
}

/**
 * @param {Ledger} ledger
 * @param {Gear} item
 */
function stamped(ledger, item) {
  const stamp = item.flags.waterskin?.stamp;
  return stamp?.of === issuer(ledger, item) ? (crossedEdit(item) ?? stamp).seen : undefined;
}

/**
 * @param {Ledger} ledger
 * @param {Gear} item
 */
export function seenOf(ledger, item) {
  const entry = ledger.lines.find((each) => each.item === item.id);
  return stamped(ledger, item) ?? entry?.unstamped ?? entry?.seen ?? 0;
}

/**
 * Enters a count in the ledger, whose lines are in the order of their last use.
 * @param {Ledger} ledger
 * @param {Stack} stack
 * @param {number} seen
 * @param {number} [unstamped] What the item has seen if its first stamp turns out not to have been stored.
 */
export function note(ledger, { item, goods }, seen, unstamped) {
  const others = ledger.lines.filter((entry) => entry.item !== item.id);
  ledger.lines = [...others, { item: item.id, seen, unstamped, name: item.name, goods }];
}

/**
 * Enters a new count in the ledger, and returns the change that stamps the item with it.
 * @param {Ledger} ledger
 * @param {Stack} stack
 * @param {number} seen
 * @returns {Changes}
 */
export function stamp(ledger, stack, seen) {
  const { item } = stack;
  note(ledger, stack, seen, stamped(ledger, item) === undefined ? seenOf(ledger, item) : undefined);
  const { edit, stamp: last } = item.flags.waterskin ?? {};
  const turn = { count: (last?.count ?? 0) + 1, saw: edit?.count ?? 0 };
  return { "flags.waterskin.stamp": { of: issuer(ledger, item), seen, ...turn } };
}

/**
 * Whether the ledger's count differs from the item's, as after a write of which only half was stored.
 * @param {Ledger} ledger
 * @param {Gear} item
 */
export function isMiscounted(ledger, item) {
  return seenOf(ledger, item) !== (ledger.lines.find((each) => each.item === item.id)?.seen ?? 0);
}

/**
 * Brings the ledger into line with what the item bears, ready for the day when the item is gone.
 * @param {Ledger} ledger
 * @param {Stack} stack
 */
export function reconcile(ledger, stack) {
  const { item } = stack;
  const entry = ledger.lines.find((each) => each.item === item.id);
  if (isMiscounted(ledger, item) || entry?.unstamped !== undefined) note(ledger, stack, seenOf(ledger, item));
}
