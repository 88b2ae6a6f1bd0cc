/** What is around every screen. */

import { WaterskinError } from "../../../js/src/index.js";
import { h } from "../dom.js";
import { host } from "../host.js";
import { button, row } from "../parts.js";
import { HOME, signOut } from "../session.js";
import { complaint } from "../words.js";

/** @import { Content } from "../dom.js" */
/** @import { Session } from "../session.js" */

const NOT_HERE =
  "That party isn't in this browser. It was deleted, or made in another. " +
  "A link can't carry a party: save it to a file where it was made, and import that here.";

/**
 * @param {Session | undefined} session
 * @param {Content} top Beside the emblem.
 * @param {Content} content
 */
export function frame(session, top, content) {
  const emblem = h("img", { src: "clients/web/icon.svg", alt: "", width: 28, height: 28 });
  const owner = session?.role === "admin";
  const home = owner ? h("a", { href: "#/", "aria-label": "All parties", title: "All parties" }, emblem) : emblem;
  return [
    h("header", {}, h("div", { class: "bar" }, home, top ?? h("span", { class: "name" }, "Waterskin"))),
    h("main", { tabindex: -1 }, content),
    h(
      "footer",
      {},
      session && host.footnote?.(session),
      owner && h("a", { href: "#/" }, "Your parties"),
      h("a", { href: "#/calculators" }, "Calculators"),
      host.isServer && [
        h("a", { href: "docs" }, "For programmers"),
        session && button("Sign out", signOut, { class: "link" }),
      ],
    ),
  ];
}

/**
 * @param {unknown} error
 * @param {Session | undefined} session
 */
export function troubleScreen(error, session) {
  const isElsewhere = !host.isServer && error instanceof WaterskinError && error.status === 404;
  const again = !isElsewhere && button("Try again", () => location.reload(), { class: "primary" });
  const ways = row(again, h("a", { href: HOME }, "Back to the start"));
  const words = [h("h1", {}, "That didn't open"), h("p", { role: "alert" }, isElsewhere ? NOT_HERE : complaint(error))];
  return frame(session, null, h("div", { class: "narrow" }, words, ways));
}
