/** Signs in, and shows the screen that the address names. */

import { WaterskinError } from "../../js/src/index.js";
import { fill } from "./dom.js";
import { host } from "./host.js";
import { LiveParty } from "./live.js";
import { dismissNotice, ignoreSecondClick } from "./parts.js";
import { followOwnGroup, memberHasLeft, waitForMember } from "./player/following.js";
import {
  forget,
  forgetInThisTab,
  isRemembered,
  keyOpens,
  rememberedKey,
  setAside,
  signIn,
  takeKeyFromAddress,
} from "./session.js";
import { calculatorsScreen } from "./views/calculators.js";
import { troubleScreen } from "./views/frame.js";
import { newPartyScreen } from "./views/new-party.js";
import { partiesScreen } from "./views/parties.js";
import { partyScreen } from "./views/party.js";
import { signInScreen } from "./views/sign-in.js";

/** @import { Content } from "./dom.js" */
/** @import { Session } from "./session.js" */

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
/** @type {Session | undefined} */
let session;
/** @type {ReturnType<typeof partyScreen> | undefined} */
let shown;
let visits = 0;

async function visit() {
  const thisVisit = ++visits;
  const linked = takeKeyFromAddress();
  const [, place, id, tab] = location.hash.split("/");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (!linked && shown && shown.live.party.id === id) return shown.showTab(tab);
  const left = shown?.live.party;
  shown?.live.stop();
  shown = undefined;
  if (place === "calculators") {
    const screen = await calculatorsScreen(session, left).catch((error) => troubleScreen(error, session));
    return thisVisit === visits && show(screen);
  }
  const key = host.ownerKey ?? linked ?? rememberedKey(id);
  if (!key) return show(signInScreen(enter));
  // The old screen stays on view until the new one is ready, and mustn't be pressed again.
  page.inert = true;
  try {
    const was = key === session?.key ? session : undefined;
    const signedIn = was && was.role !== "member" ? was : await signIn(key);
    if (thisVisit !== visits) return;
    session = signedIn;
    // A player starts out wherever their member is, whatever address the tab or a bookmark has kept.
    const goesHome = session.sees === "own-group" || (session.role === "member" && session.party !== was?.party);
    const partyId = place === "party" && !goesHome && keyOpens(session.key, id) ? id : session.party;
    // So that a bookmark leads back to this party.
    if (partyId && partyId !== id) history.replaceState(null, "", `#/party/${partyId}${tab ? `/${tab}` : ""}`);
    const screen = await (partyId ? LiveParty.open(session, partyId) : listOrNew(session, place));
    if (thisVisit !== visits) return;
    if (!(screen instanceof LiveParty)) return show(screen);
    shown = partyScreen(screen);
    screen.onNewRules = () => shown?.live === screen && visitAfresh();
    followOwnGroup(screen, () => shown?.live === screen, signInAfresh);
    show(shown.content);
    shown.showTab(tab);
    followIfSeen();
  } catch (error) {
    if (thisVisit !== visits) return;
    if (memberHasLeft(error)) return waitOutside(key, () => thisVisit === visits);
    if (!(error instanceof WaterskinError && error.status === 401)) return show(troubleScreen(error, session));
    forget(key);
    session = undefined;
    show(
      signInScreen(
        enter,
        "That link no longer works. It was withdrawn or cut short in copying, or its party was deleted.",
      ),
    );
  }
}

/**
 * The link is kept, since it works again if its member's removal is undone.
 * @param {string} key
 * @param {() => boolean} isShown
 */
async function waitOutside(key, isShown) {
  const wasRemembered = isRemembered(key);
  setAside(key);
  session = undefined;
  show(signInScreen(enter, "Your character has left the party. If that is undone, this page comes back by itself."));
  await waitForMember(key, isShown);
  // Another tab may have signed out meanwhile.
  if (isShown() && (isRemembered(key) || !wasRemembered)) location.replace(`#key=${encodeURIComponent(key)}`);
}

function signInAfresh() {
  session = undefined;
  visitAfresh();
}

function visitAfresh() {
  shown?.live.stop();
  shown = undefined;
  visit();
}

/**
 * @param {Session} owner
 * @param {string} place
 */
function listOrNew(owner, place) {
  return place === "new" ? newPartyScreen(owner) : partiesScreen(owner);
}

/** @param {Session} signedIn */
function enter(signedIn) {
  session = signedIn;
  if (signedIn.party) history.replaceState(null, "", `#/party/${signedIn.party}`);
  return visit();
}

/** @param {Content} content */
function show(content) {
  document.title = "Waterskin";
  fill(page, content);
  page.inert = false;
  scrollTo(0, 0);
  page.querySelector("main")?.focus({ preventScroll: true });
}

// A browser allows a host six connections, which a few forgotten tabs would use up.
function followIfSeen() {
  if (document.hidden) shown?.live.stop();
  else shown?.live.follow();
}

// Another tab may have signed out. A tab that was asleep at the time hears no `storage` event, and checks on waking.
function leaveIfSignedOut() {
  if (!session || isRemembered(session.key)) return;
  forgetInThisTab();
  signInAfresh();
}

await host.ready;
addEventListener("hashchange", visit);
addEventListener("storage", leaveIfSignedOut);
addEventListener("pageshow", leaveIfSignedOut);
document.addEventListener("visibilitychange", leaveIfSignedOut);
addEventListener("click", ignoreSecondClick, { capture: true });
document.addEventListener("click", dismissNotice, { capture: true });
document.addEventListener("visibilitychange", followIfSeen);
visit();
