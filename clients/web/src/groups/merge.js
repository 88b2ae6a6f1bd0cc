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
import { FOR_GOOD, leaversControl, suppliesControl, UNDOABLE } from "./leavers.js";
import { outlookControl, whereabouts } from "./outlook.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Content } from "../dom.js" */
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
  const sides = await sidesOf(live, other);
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
  const clocks = clocksNotice(live, from, to, () => to.api.checkMerge(body()));
  const outlook = outlookControl(live, () => to.api.previewMerge(body()));
  const isLinked = live.groups.some(({ id }) => id === other.id);
  const intro = note(
    `If everybody joins, so do all their supplies, and ${from.party.name} is left empty.`,
    isLinked ? ` ${UNDOABLE}` : h("strong", {}, ` ${FOR_GOOD}`),
  );
  const content = [intro, outlook.follow(leavers.node), clocks, outlook.node];
  openMerge(live, {
    title: `From ${from.party.name} to ${to.party.name}`,
    verb: "Merge",
    content,
    outlook,
    from,
    to,
    body,
  });
}

/**
 * @param {LiveParty} live
 * @param {Other} other A group of the same campaign.
 */
export async function askToHandOver(live, other) {
  const [from, to] = await sidesOf(live, other);
  const supplies = suppliesControl(live, from.party, "What is handed over");
  /** @returns {Schemas["Merge"]} */
  const body = () => {
    const share = supplies.read() ?? {};
    if (!Object.values(share).some((each) => (Array.isArray(each) ? each.length > 0 : each))) {
      throw new Fault("supplies", "Choose something.");
    }
    return { party: from.party.id, clocks: "ignore", supplies: share };
  };
  const outlook = outlookControl(live, () => to.api.previewMerge(body()));
  const content = [outlook.follow(supplies.node), outlook.node, note(UNDOABLE)];
  openMerge(live, { title: `Supplies for ${to.party.name}`, verb: "Hand over", content, outlook, from, to, body });
}

/**
 * @param {LiveParty} live
 * @param {Other} other
 * @returns {Promise<Side[]>} The party on view, and the other.
 */
function sidesOf(live, other) {
  const apis = [live.api, new PartyRequests(other.key, other.id)];
  return Promise.all(apis.map(async (api) => ({ api, party: await api.get() })));
}

/**
 * @param {LiveParty} live
 * @param {object} merge
 * @param {string} merge.title
 * @param {string} merge.verb
 * @param {Content} merge.content
 * @param {ReturnType<typeof outlookControl>} merge.outlook
 * @param {Side} merge.from
 * @param {Side} merge.to
 * @param {() => Schemas["Merge"]} merge.body
 */
function openMerge(live, { title, verb, content, outlook, from, to, body }) {
  openDialog(title, (close) => {
    const send = async () => {
      const merged = to.api.merge(body());
      if (to.api === live.api) await live.play(merged);
      else notify(gist(to.party, await merged));
      await live.refresh();
      close();
    };
    return form(content, verb, outlook.pauseFor(send), { known: live.knownOf(from.party), cancel: close });
  });
}

/**
 * Says when two parties' clocks differ, and offers to play the time between, which is a change of its own.
 * @param {LiveParty} live
 * @param {Side} from
 * @param {Side} to
 * @param {() => Promise<unknown>} check Throws if the merge would be refused, so that no time passes for nothing.
 */
function clocksNotice(live, from, to, check) {
  const node = h("div", { class: "stack", role: "status" });
  const byClock = () => [from, to].toSorted((one, other) => one.party.hour - other.party.hour);
  // A schedule may move either clock while the dialog is open.
  const readAgain = async () => {
    const parties = await Promise.all([from, to].map(({ api }) => api.get()));
    if (parties[0].version <= from.party.version && parties[1].version <= to.party.version) return;
    [from.party, to.party] = parties;
    draw();
  };
  const catchUp = async () => {
    await Promise.all([check(), readAgain()]);
    const [behind, ahead] = byClock();
    if (behind.party.hour === ahead.party.hour) return;
    const before = behind.party;
    const change = await behind.api.advance({ to_hour: ahead.party.hour, stop_on: ["member.died", "supplies.out"] });
    behind.party = change.party;
    const stopped = change.party.hour < ahead.party.hour && `Time stopped early, at ${gameTime(change.party.hour)}.`;
    const told = gist(before, change);
    draw([...(stopped ? [stopped] : []), ...told, `Undo, on the page of ${change.party.name}, takes that back.`]);
    await live.refresh();
  };
  /** @param {string[]} news */
  const draw = (news = []) => {
    const [behind, ahead] = byClock();
    const hours = ahead.party.hour - behind.party.hour;
    const gap = `${behind.party.name} is ${stretch(hours)} behind ${ahead.party.name}. If you merge now, everybody stays as they are.`;
    fill(
      node,
      news.length > 0 && h("p", { class: "warning" }, news.join(" ")),
      elsewhere(from.party, to.party),
      hours > 0 && [
        h("p", { class: "warning" }, gap, shortOf(behind.party, hours)),
        row(button(`First let that time pass for ${behind.party.name}`, catchUp, { class: "small wraps" })),
      ],
    );
  };
  // If the other party has gone, the outlook says so. It mustn't pass for the loss of this one.
  live.alsoCheck(() => node.isConnected && readAgain().catch(() => {}));
  draw();
  return node;
}

/**
 * A merge takes no time, however far apart the groups are.
 * @param {Schemas["PartyView"]} from
 * @param {Schemas["PartyView"]} to
 */
function elsewhere({ name, route }, { route: theirs, members }) {
  if (!route || !theirs || members.length === 0) return null;
  const bothStopped = route.arrived && theirs.arrived;
  if (route.words.place === theirs.words.place && (bothStopped || route.miles_done === theirs.miles_done)) return null;
  const text = `${name} is elsewhere: ${whereabouts(route)}. Those who join skip the road between.`;
  return h("p", { class: "warning" }, text);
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
