/** Telling Discord, or any program, what happens. */

import { h } from "../dom.js";
import { Fault } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { shape } from "../forms/schema.js";
import { button, copyBox, note, panel, row } from "../parts.js";
import { watched } from "../regions.js";
import { eventChoice } from "../rules.js";
import { counted, plain, realTime } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

const FORMATS = { discord: "A Discord channel", json: "A program" };
const WHOLE_CAMPAIGN = { type: "boolean", default: true, "x-label": "For every group" };

/** @param {LiveParty} live */
export function webhooksPanel(live) {
  const state = watched({ newest: /** @type {Schemas["CreatedWebhook"] | undefined} */ (undefined) });
  const list = live.region(() => live.webhooks.map((webhook) => entry(live, webhook)), h("ul", { class: "listing" }));
  const why = "The program can check each delivery with it. It is shown only this once.";
  const fresh = live.region(() => {
    const { id, format, secret } = state.newest ?? {};
    const inUse = live.webhooks.some((each) => each.id === id);
    return inUse && format === "json" && secret && [copyBox("The signing secret", secret), note(why)];
  });
  const add = () =>
    askForWebhook(live, (created) => {
      state.newest = created;
    });
  const intro = note("Post what happens to a Discord channel, or to a program of your own.");
  return panel("Discord and webhooks", null, intro, list, fresh, row(button("Add a webhook", add)));
}

/**
 * Says during play that the party's news isn't getting through.
 * @param {LiveParty} live
 */
export function webhookWarning(live) {
  const mend = h("a", { href: `#/party/${live.party.id}/set-up` }, "See why");
  return live.region(() => {
    const titles = live.webhooks.filter(isMissingNews).map(titleOf);
    return titles.length > 0 && h("p", { class: "warning" }, `News isn't reaching: ${titles.join("; ")}. `, mend);
  });
}

/**
 * @param {LiveParty} live
 * @param {(created: Schemas["CreatedWebhook"]) => void} added
 */
function askForWebhook(live, added) {
  const types = { type: "array", items: eventChoice(live.rules), nullable: true, "x-rare": true };
  const fields = {
    format: { enum: Object.keys(FORMATS), "x-words": FORMATS, "x-label": "Send to" },
    url: { "x-label": "Address", description: "In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL." },
    name: { maxLength: 200, description: "To tell it from others, such as the channel's name." },
    secrets: { type: "boolean", "x-label": "Send secrets too", description: "Only if no player can read it." },
    ...(live.groups.length > 1 && { whole_campaign: WHOLE_CAMPAIGN }),
    types: { ...types, "x-label": "Only when", description: "Everything is sent, if none is chosen." },
  };
  ask({
    title: "Add a webhook",
    schema: { ...shape(fields, ["format", "url"]), "x-more": "Choose what to send" },
    verb: "Add",
    async send(body) {
      const twin = live.webhooks.find(({ url }) => url === body.url);
      if (twin) throw new Fault("url", `That address has been added already, as “${titleOf(twin)}”.`);
      added(await live.api.createWebhook({ whole_campaign: true, ...body }));
      await live.refresh();
    },
  });
}

/**
 * The rest of a Discord address is a secret, and the screen may be shared.
 * @param {Schemas["WebhookView"]} webhook
 */
function titleOf({ name, format, url }) {
  return name ?? `${FORMATS[format]} at ${url.split("/")[2]}`;
}

/** @param {Schemas["WebhookView"]} webhook */
function isFailing({ state }) {
  return state === "retrying" || state === "disabled";
}

/** @param {Schemas["WebhookView"]} webhook */
function isMissingNews(webhook) {
  return isFailing(webhook) || webhook.left_out > 0;
}

/**
 * @param {LiveParty} live
 * @param {Schemas["WebhookView"]} webhook
 */
function entry(live, webhook) {
  const { id, format, types, secrets, created_at, whole_campaign } = webhook;
  const title = titleOf(webhook);
  const sent = types ? counted(types.length, "kind") : "every kind";
  const whose = live.groups.length > 1 ? ` of ${whole_campaign ? "every group" : "this group alone"}` : "";
  const kind = note(`${FORMATS[format]} · ${sent} of event${whose} · added ${realTime(created_at)}`);
  const caution = secrets && h("p", { class: "warning" }, "It gets secrets too. No player should be able to read it.");
  const about = h("div", {}, h("strong", {}, title), kind, caution, note(stateOf(webhook)));
  const verb = isFailing(webhook) ? "Try again" : "Dismiss";
  const retry = button(verb, () => live.api.retryWebhook(id).then(() => live.refresh()), { class: "small" });
  const remove = () =>
    ask({
      title: `Remove ${title}?`,
      intro: "Nothing more is sent to it, not even what is waiting. To add it again, you will need its address.",
      verb: "Remove",
      grave: true,
      send: () => live.api.deleteWebhook(id).then(() => live.refresh()),
    });
  return h("li", {}, about, row(isMissingNews(webhook) && retry, button("Remove", remove, { class: "small" })));
}

/** @param {Schemas["WebhookView"]} webhook */
function stateOf(webhook) {
  const { failures, disabled, pending, left_out, last_attempt, last_failure } = webhook;
  if (!isFailing(webhook) && left_out > 0) {
    const reason = last_failure?.status === 400 ? plain(last_failure.error ?? "") : "";
    return `${counted(left_out, "report")} never arrived, and the channel was told so. ${reason}`;
  }
  if (!isFailing(webhook)) return last_attempt ? `Last sent ${realTime(last_attempt.at)}` : "Nothing sent yet";
  const state = disabled ? "Stopped" : failures > 0 ? "Failing" : "Trying again";
  return `${state}, with ${counted(pending, "event")} waiting. ${plain(last_failure?.error ?? "")}`;
}
