/** Bringing members from one party into another. */

import { gameTime, HOURS_IN_A_DAY } from "../../../js/src/game-time.js";
import { WaterskinError } from "../../../js/src/index.js";
import { openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { Fault } from "../forms/fields.js";
import { ask, form } from "../forms/form.js";
import { shape } from "../forms/schema.js";
import { gist } from "../news.js";
import { button, note, notify, row } from "../parts.js";
import { PartyRequests } from "../requests.js";
import { identify, keyIn } from "../session.js";
import { listed, realTime, stretch } from "../words.js";
import { FOR_GOOD, leaversControl } from "./leavers.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {{ key: string, id: string }} Other Another party, and a key that can run it. */
/** @typedef {{ api: PartyRequests, party: Schemas["PartyView"] }} Side */

/** @param {LiveParty} live */
export async function askToMerge(live) {
  const choices = await partyChoices(live);
  const owner = live.session.role === "admin";
  if (owner && choices.enum.length === 0) throw new Error("No other party with anybody in it plays by these rules.");
  const fields = {
    ...(choices.enum.length > 0 && { party: { ...choices, "x-label": "The other party", "x-empty": "Choose one" } }),
    ...(!owner && {
      link: { "x-label": "The other party's game master's link", description: "For a party of another campaign." },
    }),
  };
  ask({
    title: "Merge another party in",
    intro: "You choose who joins next.",
    schema: shape(fields),
    verb: "Next",
    async send({ party, link }) {
      if (party && link) throw new Fault("link", "Choose a party or give a link, not both.");
      if (!party && !link) throw new Fault(Object.keys(fields)[0], "This is needed.");
      await askToMove(live, party ? { key: live.session.key, id: party } : await partyOf(link), "here");
    },
  });
}

/**
 * The campaign's own groups first. Only the owner can reach any others without their links.
 * @param {LiveParty} live
 */
async function partyChoices({ session, party, groups }) {
  const all = new Map(groups.map((group) => [group.id, group]));
  if (session.role === "admin") {
    for await (const each of session.server.listParties({ limit: 1000 })) all.set(each.id, each);
  }
  const fitting = [...all.values()].filter(
    ({ id, ruleset, member_count }) => id !== party.id && ruleset === party.ruleset && member_count,
  );
  const words = fitting.map(({ id, name, hour, created_at }) => {
    const whose = groups.some((group) => group.id === id)
      ? ""
      : ` (another campaign, made ${realTime(created_at ?? "")})`;
    return [id, `${name}, ${gameTime(hour ?? 0)}${whose}`];
  });
  return { enum: fitting.map(({ id }) => id), "x-words": Object.fromEntries(words) };
}

/**
 * @param {string} link
 * @returns {Promise<Other>}
 */
async function partyOf(link) {
  const identity = await identify(keyIn(link)).catch((error) => {
    if (!(error instanceof WaterskinError && error.status === 401)) throw error;
  });
  if (identity?.role !== "gm" || !identity.party)
    throw new Fault("link", "That isn't a game master's link to a party.");
  return { key: identity.key, id: identity.party };
}

/**
 * @param {LiveParty} live
 * @param {Other} other
 * @param {"here" | "there"} where Whether they join the party on view, or leave it.
 */
export async function askToMove(live, other, where) {
  const sides = await Promise.all(
    [live.api, new PartyRequests(other.key, other.id)].map(async (api) => ({ api, party: await api.get() })),
  );
  const [to, from] = where === "here" ? sides : sides.toReversed();
  const leavers = leaversControl(live, from.party, {
    label: "Who joins",
    chosen: where === "here" ? from.party.members : [],
    allTakeAll: true,
  });
  /** @returns {Schemas["Merge"]} */
  const body = () => {
    const token = other.key === live.session.key ? undefined : other.key;
    return { party: from.party.id, token, clocks: "ignore", ...leavers.read() };
  };
  const known = live.knownOf(from.party);
  const clocks = clocksNotice(from, to, () => to.api.checkMerge(body()));
  openDialog(`From ${from.party.name} to ${to.party.name}`, (close) => {
    const send = async () => {
      const merged = to.api.merge(body());
      if (where === "here") await live.play(merged);
      else notify(gist(to.party, await merged));
      await live.refresh();
      close();
    };
    const intro = note(
      `If everybody joins, so do all their supplies, and ${from.party.name} is left empty. ${FOR_GOOD}`,
    );
    return form([intro, leavers.node, clocks], "Merge", send, { known, cancel: close });
  });
}

/**
 * Says when two parties' clocks differ, and offers to play the time between, which is a change of its own.
 * @param {Side} from
 * @param {Side} to
 * @param {() => Promise<unknown>} check Throws if the merge would be refused, so that no time passes for nothing.
 */
function clocksNotice(from, to, check) {
  const node = h("div", { class: "stack", role: "status" });
  /** @param {string[]} news */
  const draw = (news = []) => {
    const [behind, ahead] = [from, to].toSorted((one, other) => one.party.hour - other.party.hour);
    const hours = ahead.party.hour - behind.party.hour;
    const catchUp = async () => {
      await check();
      const change = await behind.api.advance({ to_hour: ahead.party.hour, stop_on: ["member.died", "supplies.out"] });
      const told = gist(behind.party, change);
      behind.party = change.party;
      const stopped = change.party.hour < ahead.party.hour && `Time stopped early, at ${gameTime(change.party.hour)}.`;
      draw([...(stopped ? [stopped] : []), ...told, `Undo, on the page of ${change.party.name}, takes that back.`]);
    };
    const gap = `${behind.party.name} is ${stretch(hours)} behind ${ahead.party.name}. If you merge now, everybody stays as they are.`;
    fill(
      node,
      news.length > 0 && h("p", { class: "warning" }, news.join(" ")),
      hours > 0 && [
        h("p", { class: "warning" }, gap, shortOf(behind.party, hours)),
        row(button(`First let that time pass for ${behind.party.name}`, catchUp, { class: "small wraps" })),
      ],
    );
  };
  draw();
  return node;
}

/**
 * @param {Schemas["PartyView"]} party
 * @param {number} hours
 */
function shortOf({ name, supplies, words }, hours) {
  const short = /** @type {const} */ (["food", "water"])
    .filter((what) => (supplies[`${what}_days`] ?? Infinity) * HOURS_IN_A_DAY < hours)
    .map((what) => `${what} (${words[what]})`);
  return short.length > 0 && h("strong", {}, ` ${name} has too little ${listed(short)}.`);
}
