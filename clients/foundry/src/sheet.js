/**
 * One actor's side of the exchange in docs/reference/sync.md.
 *
 * Items are changed through the actor, so a quantity and the ledger go in one request, and a browser can't close
 * between them.
 */

/** @import { Pantry } from "./pantry.js" */
/** @import { Stack } from "./stack.js" */
/** @import { Body, Changes, Character, Diet, Ledger, Line, Member, Party, Scales, Slain, Token } from "./types.js" */

import { crossedEdit, LEDGER, note, reconcile, seenOf, stamp } from "./ledger.js";
import { nested } from "./paths.js";
import { clamp } from "./systems/common.js";
import { fallenTokens } from "./tokens.js";

const DEAD = "dead";
const SET_ASIDE = " (set aside)";
const NAME_LENGTH = 200;
const MOST_PORTIONS = 1e9;
const MOST_POUNDS = 1e7;
const GONE_KEPT = 100; // for each actor; undo reaches back fewer changes than that
const ROUNDING = 1e-5; // the server's amounts are read to six decimals

/** @param {string} name */
export function shortName(name, ending = "") {
  return ([...name.trim()].slice(0, NAME_LENGTH - ending.length).join("") || "Unnamed") + ending;
}

/** A linked actor: what it reports to the server, and what it takes from there. */
export class Sheet {
  #party;
  #pantry;
  #body;
  #scales;
  #slain;

  /**
   * @param {Character} actor
   * @param {{member: string | null, away: boolean, usualDiet: Diet, chosenDiet?: Diet}} seat
   * @param {{party: string, pantry: Pantry, body: Body, scales?: Scales, slain?: Slain}} table
   */
  constructor(actor, { member, away, usualDiet, chosenDiet }, { party, pantry, body, scales, slain }) {
    this.actor = actor;
    this.member = member;
    this.away = away;
    this.usualDiet = usualDiet;
    this.chosenDiet = chosenDiet;
    this.diet = chosenDiet ?? usualDiet;
    this.#party = party;
    this.#pantry = pantry;
    this.#body = body;
    this.#scales = scales;
    this.#slain = slain;
  }

  get #owner() {
    return `${this.#party} ${this.actor.id}`;
  }

  /** @returns {Ledger} A copy, to change and write back. */
  get #ledger() {
    const stored = this.actor.flags.waterskin?.ledger;
    if (stored?.of === this.#owner) return structuredClone(stored);
    const none = Object.fromEntries(Object.keys(this.#body.tallies).map((total) => [total, 0]));
    return { of: this.#owner, lines: [], seen: none, held: { ...none }, statuses: [...(stored?.statuses ?? [])] };
  }

  get stacks() {
    return this.#pantry.stacks(this.actor);
  }

  get sources() {
    return this.away ? [] : this.#pantry.sources(this.actor);
  }

  /** Whether the sheet says how much the actor can carry, in a world where that counts. */
  get hasLimit() {
    return !this.#scales?.unlimited && this.#scales?.actor(this.actor).limit !== undefined;
  }

  /** Whether the sheet shows a death that hardship didn't cause. */
  get markedDead() {
    return this.#slain?.is(this.actor) || this.#markedByHand || Boolean(this.#ledger.fallen?.own.length);
  }

  get #markedByHand() {
    return this.actor.statuses.has(DEAD) && !this.#tallies.some((tally) => tally.marksDead && tally.down?.(this.actor));
  }

  get looksDead() {
    return this.markedDead || this.#tallies.some((tally) => tally.down?.(this.actor));
  }

  get death() {
    return this.#ledger.death ?? null;
  }

  get #tallies() {
    return Object.values(this.#body.tallies);
  }

  /** @param {Ledger["death"]} death */
  async noteDeath(death) {
    if (death !== this.death) await this.actor.update({ [LEDGER]: { ...this.#ledger, death } });
  }

  /** @param {Ledger["fallen"]} before */
  #fallenSince(before) {
    // A copy shows its actor's own death too, which says nothing about the map.
    const isDown = (/** @type {Character} */ each) => each.statuses.has(DEAD) || Boolean(this.#slain?.is(each));
    if (isDown(this.actor)) return { fallen: before ?? { corpses: [], own: [] }, doubtful: [] };
    const { doubtful, ...fallen } = fallenTokens(this.actor, isDown, before);
    return { fallen, doubtful };
  }

  /** @param {(doubtful: Token[]) => Promise<boolean>} isOwn Whether one of these was the member. */
  async noteFallenTokens(isOwn) {
    const { fallen, doubtful } = this.#fallenSince(this.#ledger.fallen);
    if (doubtful.length && !fallen.own.length && (await isOwn(doubtful))) fallen.own = doubtful.map(({ uuid }) => uuid);
    if (JSON.stringify(fallen) !== JSON.stringify(this.#ledger.fallen))
      await this.actor.update({ [LEDGER]: { ...this.#ledger, fallen } });
  }

  /** A token that fell is left as it lies, since it may have been another creature's. */
  async unmarkDead() {
    const { fallen, ...ledger } = this.#ledger;
    if (fallen?.own.length) await this.actor.update({ [LEDGER]: { ...ledger, fallen: { ...fallen, own: [] } } });
    if (this.#slain?.is(this.actor)) await this.actor.update(this.#slain.undone);
    if (this.#markedByHand) await this.actor.toggleStatusEffect(DEAD, { active: false });
  }

  /** @param {Member} member */
  hasSeenAll({ applied }) {
    const { seen } = this.#ledger;
    return Object.keys(this.#body.tallies).every((total) => (applied[total] ?? 0) === (seen[total] ?? 0));
  }

  /** Finishes what the system was doing when a browser closed. */
  async mend() {
    for (const tally of this.#tallies) await tally.mend?.(this.actor);
  }

  /** @param {string} itemId */
  lineId(itemId) {
    return `foundry.${this.actor.id}.${itemId}`;
  }

  /**
   * Takes the sheet as it stands: what the server did before they were linked isn't charged to it.
   * @param {Party} party
   * @param {boolean} joining Whether the actor is new to its member.
   */
  async open(party, joining) {
    const ledger = this.#ledger;
    const fresh = this.actor.flags.waterskin?.ledger?.of !== ledger.of;
    if (!fresh && !joining) return;
    if (fresh) ledger.opened = party.version;
    ledger.death = null;
    ledger.fallen = this.#fallenSince(undefined).fallen;
    for (const stack of fresh ? this.stacks : []) {
      const line = this.#line(party, stack.item.id);
      if (line) note(ledger, stack, line.drawn);
    }
    const member = this.#member(party);
    for (const [total, tally] of Object.entries(this.#body.tallies)) {
      ledger.seen[total] = member ? (member.applied[total] ?? 0) - tally.owed(this.actor, member) : 0;
      ledger.held[total] = 0;
    }
    const eaten = { rations: member?.eaten.rations ?? 0, pints: member?.eaten.pints ?? 0 };
    await this.actor.update({ [LEDGER]: ledger, "flags.waterskin.eaten": eaten });
  }

  /**
   * The `lines` of a sync. An item that has gone is still reported, since undo may owe something on it.
   * @param {Party} party
   */
  lines(party) {
    const ledger = this.#ledger;
    /** @type {Map<string, object>} */
    const lines = new Map(
      ledger.lines.map(({ item, name, goods, seen }) => [
        item,
        { name: shortName(name), quantity: 0, seen, ...goods, capacity: null },
      ]),
    );
    for (const stack of this.stacks) lines.set(stack.item.id, this.#reported(stack, ledger, party));
    return [...lines].map(([item, line]) => ({ id: this.lineId(item), owner: this.member, ...line }));
  }

  /**
   * A line that the module reserved says so in its name. So one that the game master reserved is never released.
   * @param {Stack} stack
   * @param {Ledger} ledger
   * @param {Party} party
   */
  #reported(stack, ledger, party) {
    const { item, goods, portions } = stack;
    const line = this.#line(party, item.id);
    const ours = line?.label.endsWith(SET_ASIDE) ?? false;
    const aside = (this.away || this.#pantry.isSetAside(item)) && (ours || !line?.reserved);
    return {
      name: shortName(item.name, aside ? SET_ASIDE : ""),
      quantity: Math.min(portions, MOST_PORTIONS),
      seen: seenOf(ledger, item),
      reserved: aside || ours ? aside : undefined,
      capacity: stack.isContainer && !aside ? Math.min(stack.filled, MOST_PORTIONS) : null,
      weight_lb: this.#scales && this.#weightOfPortion(stack),
      ...goods,
    };
  }

  /**
   * What a cart or a stash holds is on nobody's back.
   * @param {Stack} stack
   */
  #weightOfPortion(stack) {
    const { item } = stack;
    return this.member === null || this.away
      ? 0
      : stack.portionOf(this.#scales?.item?.(item, this.#pantry.containersOf(item)) ?? 0);
  }

  /**
   * The server weighs the supplies itself, so it is told the rest of what the sheet counts.
   * @param {boolean} itemised Whether the party's supplies are the items on the sheets.
   */
  #load(itemised) {
    const { load, limit } = this.#scales?.actor(this.actor) ?? {};
    if (this.#scales?.unlimited) return { carries_lb: null, other_load_lb: 0 };
    if (limit === undefined || this.away) return {};
    // A sheet weighs a skin as if it were full.
    const weights = this.stacks.map(
      (stack) => this.#weightOfPortion(stack) * (stack.mapping.vessel ? stack.capacity : stack.portions),
    );
    const other = weights.reduce((rest, weight) => rest - (itemised ? weight : 0), load ?? 0);
    const tidy = (/** @type {number} */ pounds) => clamp(Number(pounds.toFixed(1)), 0, MOST_POUNDS);
    return { carries_lb: tidy(limit), other_load_lb: tidy(other) };
  }

  /** What the sheet doesn't show may have been marked on the server, so this takes no mark off. The roster does that. */
  get #kind() {
    if (this.chosenDiet) return {};
    return { grazes: this.usualDiet === "grazes" || undefined, animal: this.usualDiet === "animal" || undefined };
  }

  /**
   * The entry in `members` of a sync.
   * @param {boolean} itemised
   */
  report(itemised) {
    const eaten = this.actor.flags.waterskin?.eaten;
    return {
      id: this.member,
      name: shortName(this.actor.name),
      stats: this.#body.stats(this.actor, this.#scales),
      exhaustion: this.#body.exhaustion?.(this.actor),
      seen: this.#body.exhaustion ? (this.#ledger.seen.exhaustion ?? 0) : 0,
      ...(eaten && { eaten, refunds: true }),
      ...this.#kind,
      ...this.#load(itemised),
    };
  }

  /**
   * Applies what the sheet hasn't seen. Nothing is awaited between reading the sheet and writing it.
   * @param {Party} party
   */
  async pull(party) {
    const ledger = this.#ledger;
    const before = JSON.stringify(ledger);
    const member = this.#member(party);
    const items = this.#useUp(party, ledger);
    const { changes, undiffed } = member ? this.#tally(member, ledger) : { changes: {}, undiffed: false };
    if (items.length || Object.keys(changes).length || JSON.stringify(ledger) !== before) {
      await this.#write({ ...changes, [LEDGER]: ledger }, items, undiffed);
    }
    for (const [status, wanted] of Object.entries((member && this.#body.statuses?.(member)) ?? {})) {
      await this.#showStatus(status, wanted);
    }
  }

  /** Fills what holds water. To the server this is an edit to the sheet like any other. */
  async fill() {
    const low = this.stacks.filter((stack) => stack.filled > stack.portions);
    const items = low.map((stack) => itemUpdate(stack, stack.filled));
    if (items.length) await this.#write({}, items);
  }

  /**
   * Foundry merges the items by their ids, and leaves the others alone. But Pathfinder first tries an update on a copy
   * of the actor, which would hold these items only, and deletes the granted feats that the copy doesn't qualify for.
   * Without `diff` it skips that.
   * @param {Changes} changes
   * @param {Changes[]} items
   * @param {boolean} [undiffed] Whether values must be written even if they are stored already.
   */
  #write(changes, items, undiffed) {
    return this.actor.update(items.length ? { ...changes, items } : changes, { diff: !items.length && !undiffed });
  }

  /**
   * A sheet shows whole portions, and one that is begun stays until it is finished.
   * @param {Party} party
   * @param {Ledger} ledger
   */
  #useUp(party, ledger) {
    const { stacks } = this;
    const updates = [];
    for (const stack of stacks) {
      const line = this.#line(party, stack.item.id);
      if (!line) continue;
      reconcile(ledger, stack);
      const seen = seenOf(ledger, stack.item);
      const unseen = line.drawn - seen + ROUNDING;
      const left = unseen >= stack.portions ? 0 : Math.min(stack.portions - Math.floor(unseen), stack.capacity);
      if (left === stack.portions && !crossedEdit(stack.item)) continue;
      updates.push(itemUpdate(stack, left, stamp(ledger, stack, seen + stack.portions - left)));
    }
    const gone = ledger.lines.filter((entry) => !stacks.some((stack) => stack.item.id === entry.item));
    const forgotten = gone.slice(0, -GONE_KEPT).filter((entry) => this.#line(party, entry.item)?.drawn === entry.seen);
    ledger.lines = ledger.lines.filter((entry) => !forgotten.includes(entry));
    return updates;
  }

  /**
   * @param {Member} member
   * @param {Ledger} ledger
   */
  #tally(member, ledger) {
    /** @type {Changes} */
    const changes = {};
    let undiffed = false;
    for (const [total, tally] of Object.entries(this.#body.tallies)) {
      const applied = member.applied[total];
      if (applied === undefined) continue;
      const landed = tally.apply(this.actor, applied - (ledger.seen[total] ?? 0), ledger.held[total] ?? 0, member);
      if (!landed) continue;
      Object.assign(changes, landed.changes);
      undiffed ||= landed.undiffed ?? false;
      ledger.seen[total] = applied;
      ledger.held[total] = landed.held;
    }
    return { changes, undiffed };
  }

  /**
   * A condition from another cause is left alone. Ours is noted before it goes on and until it is off, so a browser
   * that closes in between can't leave it there for good.
   * @param {string} status
   * @param {boolean} wanted
   */
  async #showStatus(status, wanted) {
    const present = this.#body.has?.(this.actor, status) ?? this.actor.statuses.has(status);
    const ours = this.#ledger.statuses.includes(status);
    const claim = (/** @type {string[]} */ ...more) => {
      const ledger = this.#ledger;
      ledger.statuses = [...ledger.statuses.filter((other) => other !== status), ...more];
      return this.actor.update({ [LEDGER]: ledger });
    };
    if (wanted && !present) {
      if (!ours) await claim(status);
      await this.actor.toggleStatusEffect(status, { active: true });
    } else if (!wanted && ours) {
      if (present) await this.actor.toggleStatusEffect(status, { active: false });
      await claim();
    }
  }

  /** @param {Party} party */
  #member(party) {
    return party.members.find((member) => member.id === this.member);
  }

  /**
   * @param {Party} party
   * @param {string} itemId
   * @returns {Line | undefined}
   */
  #line(party, itemId) {
    const id = this.lineId(itemId);
    return party.supplies.items?.find((line) => line.id === id);
  }
}

/**
 * @param {Stack} stack
 * @param {number} portions
 * @param {Changes} [more]
 */
function itemUpdate(stack, portions, more) {
  return { _id: stack.item.id, ...nested({ ...stack.holding(portions), ...more }) };
}
