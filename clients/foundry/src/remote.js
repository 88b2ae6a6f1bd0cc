/** @import { Party } from "./types.js" */

import { Waterskin, WaterskinError } from "../../js/src/index.js";

const AWAY = "The server can't be reached. Play on: the sheets will catch up when it is back.";

/** Something for the game master to put right. The message says how. */
export class Trouble extends Error {}

/**
 * @param {string} server
 * @param {string} token
 */
export function connect(server, token) {
  // The next round is the real retry.
  return new Waterskin(server, { token, retries: 1 });
}

/** @param {unknown} error */
function statusOf(error) {
  return error instanceof WaterskinError ? error.status : undefined;
}

/**
 * Whether the server understood a request and said no.
 * @param {unknown} error
 */
export function isRefusal(error) {
  return [400, 409, 413].includes(statusOf(error) ?? 0);
}

/** @param {unknown} error */
export function gotNoAnswer(error) {
  return error instanceof WaterskinError && /:client:(unreachable|timeout)$/.test(error.problem.type);
}

/**
 * The same fault always gives the same words, so that it is told only once.
 * @param {unknown} error
 * @param {string} away What to say if the server didn't answer.
 */
export function explain(error, away = AWAY) {
  if (!(error instanceof WaterskinError)) return error instanceof Error ? error.message : String(error);
  const { status } = error;
  if (status >= 500 || status === 429 || gotNoAnswer(error)) return away;
  if (status === 401 || status === 403) return "The server doesn't accept that key or token. Enter another in Set up.";
  return error.message;
}

/**
 * Explains a refusal, with the name of the member that it is about.
 * @param {unknown} error
 * @param {{name: string}[]} members
 */
export function blame(error, members) {
  const why = explain(error);
  const field = error instanceof WaterskinError && error.problem.field;
  const member = members[Number(/members\[(\d+)/.exec(field || "")?.[1])];
  return member ? `Check the sheet of ${member.name}: ${why}` : why;
}

/** A party on the server, and how it stood at the latest answer. */
export class Remote {
  #handle;

  /**
   * @param {ReturnType<Waterskin["party"]>} handle
   * @param {unknown} party
   */
  constructor(handle, party) {
    this.#handle = handle;
    this.party = /** @type {Party} */ (party);
  }

  /**
   * @param {Waterskin} client
   * @param {string} id
   */
  static async open(client, id) {
    const handle = client.party(id);
    return new Remote(handle, await handle.get());
  }

  /** Differs whenever the party does. */
  get stamp() {
    return `${this.party.id} ${this.party.version}`;
  }

  /** @param {Promise<{party: unknown, last_seq: number}>} request */
  async #change(request) {
    const change = await request;
    this.party = /** @type {Party} */ (change.party);
    return change;
  }

  /** @param {any} action Its shape depends on the party's ruleset, which only the server knows. */
  act(action) {
    return this.#change(this.#handle.act(action));
  }

  /** @param {any} options */
  setOptions(options) {
    return this.#change(this.#handle.update({ options }));
  }

  /**
   * @param {string} id
   * @param {any} member
   */
  putMember(id, member) {
    return this.#change(this.#handle.putMember(id, member));
  }

  /**
   * @param {string} id
   * @param {any} changes
   */
  updateMember(id, changes) {
    return this.#change(this.#handle.updateMember(id, changes));
  }

  /**
   * @param {string} member
   * @param {boolean} alive
   */
  setAlive(member, alive) {
    return this.act({ type: "set-status", member, alive });
  }

  /** @param {string} id */
  removeMember(id) {
    return this.#change(this.#handle.removeMember(id));
  }

  /**
   * @param {number} hour
   * @returns {Promise<boolean>} False if that is out of reach.
   */
  async undoTo(hour) {
    try {
      await this.#change(this.#handle.undo({ to_hour: hour }));
      return true;
    } catch (error) {
      if (statusOf(error) === 409) return false;
      throw error;
    }
  }

  async #schedule() {
    try {
      return await this.#handle.getSchedule();
    } catch (error) {
      if (statusOf(error) === 404) return null;
      throw error;
    }
  }

  /** @returns {Promise<"running" | "paused" | null>} */
  async schedule() {
    const schedule = await this.#schedule();
    return schedule && (schedule.paused ? "paused" : "running");
  }

  /**
   * Resumes a schedule that an encounter paused in the middle of a tick. The server then finishes that tick.
   * @returns {Promise<boolean>} False if there is none.
   */
  async resumeTick() {
    const schedule = await this.#schedule();
    if (!schedule?.paused || schedule.tick_ends_at_hour === null) return false;
    await this.#handle.setSchedule(/** @type {any} */ ({ ...schedule, paused: false }));
    return true;
  }

  /** @param {string} to */
  async ways(to) {
    return (await this.#handle.listWays({ to })).data;
  }

  encounters() {
    return this.#handle.getEncounters();
  }

  async playersView() {
    return /** @type {Party} */ (/** @type {unknown} */ (await this.#handle.get({ viewer: "player" })));
  }

  /**
   * @param {number} after
   * @param {{viewer: "player"} | {type: string}} search
   */
  async *eventsAfter(after, search) {
    try {
      yield* this.#handle.listEvents({ after, ...search });
    } catch (error) {
      if (statusOf(error) !== 410) throw error;
      // The journal no longer goes back that far. The counts don't depend on it.
      yield* this.#handle.listEvents(search);
    }
  }
}
