/** Keeps the world and the party in step. Every step can be cut off, or done again, without changing a count. */

/** @import { Link, Party } from "./types.js" */
/** @import { World } from "./world.js" */

import { bulletin } from "./bulletin.js";
import { followCalendar } from "./calendar.js";
import { shareWeather } from "./calendaria.js";
import { postCards } from "./cards.js";
import { followClock } from "./clock.js";
import { whisperEncounters } from "./encounters.js";
import { followGroup } from "./group.js";
import { feedMounts } from "./mounts.js";
import { readNames } from "./names.js";
import { blame, connect, explain, gotNoAnswer, isRefusal, Remote, Trouble } from "./remote.js";
import { matchRoster } from "./roster.js";
import { Table } from "./table.js";

/** Runs the rounds in which the sheets, the clock and the server catch up with each other, one at a time. */
export class Keeper {
  #world;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #mended = false;
  #pushed = "";
  #posted = "";
  #statsRefused = "";
  #notShared = "";

  /** The party as last read. @type {Party | null} */
  party = null;
  /** @type {"running" | "paused" | null} */
  schedule = null;
  /** What is wrong, in words for the game master. */
  trouble = "";
  /** Called after each round. @type {(() => unknown) | null} */
  watcher = null;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  get followsClock() {
    return this.schedule !== "running" && (this.#world.read("link")?.followClock ?? false);
  }

  /** One round. It never rejects: trouble is told once, and the next round tries again. */
  catchUp() {
    return this.inTurn(async () => {
      const link = this.#world.read("link");
      if (!link || !this.#world.inCharge) return;
      try {
        await this.#round(link);
        const trouble = this.#statsRefused || this.#notShared;
        if (this.trouble && !trouble) this.#world.notify("info", "The sheets are in step again.");
        this.#report(trouble);
      } catch (error) {
        this.#report(explain(error));
      }
    });
  }

  /**
   * Does something that the game master asked for, between two rounds. If it fails, it isn't tried again.
   * @param {(remote: Remote, table: Table) => Promise<unknown>} work
   */
  command(work) {
    return this.inTurn(async () => {
      const link = this.#world.read("link");
      if (!link || !this.#world.inCharge) return;
      try {
        const remote = await this.#round(link);
        await work(remote, new Table(this.#world, link, remote.party));
      } catch (error) {
        this.#world.notify("warn", `That wasn't done. ${explain(error, "The server can't be reached.")}`);
      }
    }).then(() => this.catchUp());
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   */
  inTurn(work) {
    const turn = this.#queue.then(work).finally(() => {
      this.watcher?.();
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /** @param {string} trouble */
  #report(trouble) {
    if (trouble && trouble !== this.trouble) this.#world.notify("warn", trouble);
    this.trouble = trouble;
  }

  /** @param {Link} link */
  async #round(link) {
    const world = this.#world;
    const token = world.token(link);
    if (!token) throw new Trouble("This browser has no token for the party. Open the party panel and choose Set up.");
    const server = connect(link.server, token);
    const remote = await Remote.open(server, link.party);
    this.party = remote.party;
    this.schedule = await remote.schedule();
    const table = () => new Table(world, link, remote.party);
    await readNames(world, server, table().actors);

    // The sheets go first, so that the hours to come draw on what the party really has.
    await this.#push(remote, table());
    this.#notShared = "";
    await this.#share("group's travel", followGroup(world, remote, table()));
    const keepDate = () =>
      link.followCalendar !== false && this.followsClock && this.#share("date", followCalendar(world, remote));
    await keepDate();
    // Time that passes in the world while it isn't followed is never charged.
    await (this.followsClock ? followClock(world, remote, this.schedule === "paused") : world.save("anchor", null));
    await keepDate();
    // Calendaria's weather is that of the world's present hour, so it mustn't be laid on the hours before.
    await this.#share("weather", shareWeather(world.calendaria, link.weather, remote));
    await this.#push(remote, table());

    for (const sheet of table().sheets) {
      if (!this.#mended && sheet.member !== null) await sheet.mend();
      // The server fills the skins, but one whose water item is gone has nothing to fill.
      if (remote.party.conditions.water_at_hand && !sheet.away) await world.restock(sheet.actor);
      await sheet.pull(remote.party);
    }
    this.#mended = true;
    await this.#push(remote, table());
    this.party = remote.party;

    await world.save("bulletin", bulletin(await remote.playersView(), table()));
    if (this.#posted !== remote.stamp) {
      await postCards(world, remote);
      await whisperEncounters(world, remote);
    }
    this.#posted = remote.stamp;
    return remote;
  }

  /**
   * A calendar that the server refuses, or a fault in another module, mustn't stop the counting.
   * @param {string} what
   * @param {Promise<void>} sharing
   */
  async #share(what, sharing) {
    await sharing.catch((error) => {
      if (gotNoAnswer(error)) throw error;
      this.#notShared = `The ${what} isn't being shared. ${explain(error)}`;
    });
  }

  /**
   * @param {Remote} remote
   * @param {Table} table
   */
  async #push(remote, table) {
    await this.#sync(remote, table);
    const { stamp } = remote;
    await matchRoster(this.#world, remote, table);
    // The server ignores part of a dead member's sheet, so one who has just come back must be reported again.
    if (remote.stamp !== stamp) await this.#sync(remote, table);
    await feedMounts(remote, table);
  }

  /**
   * @param {Remote} remote
   * @param {Table} table
   */
  async #sync(remote, table) {
    const { options = {} } = table.body;
    if (Object.entries(options).some(([name, value]) => remote.party.options[name] !== value)) {
      await remote.setOptions(options);
    }
    const report = table.report(remote.party);
    const sent = () => `${remote.stamp} ${JSON.stringify(report)}`;
    if (this.#pushed === sent()) return;
    try {
      await remote.act(report);
      this.#statsRefused = "";
    } catch (error) {
      if (!isRefusal(error)) throw error;
      // One odd score on one sheet mustn't stop the counting.
      await remote.act({ ...report, members: report.members.map((member) => ({ ...member, stats: {} })) });
      this.#statsRefused = `Stats aren't being sent. ${blame(error, report.members)}`;
    }
    const actions = table.rehoming(remote.party);
    if (actions.length) await remote.act({ type: "batch", actions });
    this.#pushed = sent();
  }
}
