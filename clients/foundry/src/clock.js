/** The world's clock drives the party. It names the hour to reach, never a step, so no hour can pass twice. */

/** @import { Remote } from "./remote.js" */
/** @import { World } from "./world.js" */

const DAY = 24;
const LARGE_JUMP = 7 * DAY;
const STRIDE = 30 * DAY; // well inside the server's limits for one request

/** @param {number} hours */
export function timeOfDay(hours) {
  return ((hours % DAY) + DAY) % DAY;
}

/** @param {number} hours */
export function span(hours) {
  const counted = (/** @type {number} */ count, /** @type {string} */ unit) =>
    count ? [`${count.toLocaleString("en")} ${unit}${count === 1 ? "" : "s"}`] : [];
  return [...counted(Math.floor(hours / DAY), "day"), ...counted(hours % DAY, "hour")].join(" and ");
}

/**
 * Ties the party to the world's present hour. Its days must end at the world's midnight, so if their times of day
 * differ, the party waits for the clock to come round.
 * @param {World} world
 * @param {number} partyHour
 */
export async function dropAnchor(world, partyHour) {
  const settled = partyHour - timeOfDay(partyHour - world.hour);
  await world.save("anchor", { offset: settled - world.hour, settled, reached: partyHour });
}

/**
 * @param {World} world
 * @param {Remote} remote
 * @param {boolean} paused Whether the party has a schedule, which may have run since the last look.
 */
export async function followClock(world, remote, paused) {
  const anchor = world.read("anchor");
  if (!anchor) return dropAnchor(world, remote.party.hour);
  const target = world.hour + anchor.offset;
  // A schedule's days are its own: the party mustn't wait for the world to live through them too.
  if (paused && remote.party.hour > Math.max(anchor.reached, target)) return dropAnchor(world, remote.party.hour);
  if (target === anchor.settled) return;
  // The party waits at an encounter, however far the clock goes on.
  if (remote.party.interrupted && target >= remote.party.hour) return;

  const answer = await decide(world, target - remote.party.hour, target < anchor.settled);
  // The clock may have been put right while the question was open.
  if (world.hour + anchor.offset !== target) return;
  if (answer === "anchor") return dropAnchor(world, remote.party.hour);
  if (answer === "undo" && !(await remote.undoTo(Math.max(target, 0)))) {
    world.notify("warn", "That is further back than undo reaches, so the party carries on from where it is.");
    return dropAnchor(world, remote.party.hour);
  }
  // Undo takes back whole changes, and so may overshoot.
  if (answer) await passUntil(remote, target);
  await world.save("anchor", { ...anchor, settled: target, reached: remote.party.hour });
}

/**
 * It stops early at an encounter.
 * @param {Remote} remote
 * @param {number} hour
 */
export async function passUntil(remote, hour) {
  while (remote.party.hour < hour) {
    await remote.act({ type: "advance", to_hour: Math.min(hour, remote.party.hour + STRIDE) });
    if (remote.party.interrupted) return;
  }
}

/**
 * Takes an action whose length only the server knows, such as a hex, and moves the world's clock up to the party.
 * @param {World} world
 * @param {Remote} remote
 * @param {object} action
 */
export async function leadClock(world, remote, action) {
  await remote.act(action);
  const { hour } = remote.party;
  const anchor = world.read("anchor");
  const lag = anchor ? hour - world.hour - anchor.offset : 0;
  if (!anchor || lag <= 0) return;
  await world.moveClock(lag);
  await world.save("anchor", { ...anchor, settled: hour, reached: hour });
}

/**
 * @param {World} world
 * @param {number} lead The hours by which the clock is ahead of the party.
 * @param {boolean} rewound
 */
async function decide(world, lead, rewound) {
  if (lead > LARGE_JUMP) {
    return world.ask(`The world's clock is ${span(lead)} ahead of the party. Did the party live through that time?`, {
      anchor: "No: carry on from here",
      pass: "Yes: use up supplies",
    });
  }
  if (lead < 0 && rewound) {
    return world.ask(`The world's clock went back to ${span(-lead)} before the party. Take that time back?`, {
      anchor: "No: carry on from here",
      undo: "Yes: undo it",
    });
  }
  return "pass";
}
