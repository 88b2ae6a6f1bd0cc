/** Why a request got no answer. A browser tells the page nothing, so this goes by the two addresses. */

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/;
const PRIVATE_ADDRESS = /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+|\[f[cde].*)$/;
const PRIVATE_NAME = /^[^.:]+$|\.(local|lan|internal|home\.arpa)$/;

/** @param {URL} url */
function isLocal({ hostname }) {
  return [LOOPBACK, PRIVATE_ADDRESS, PRIVATE_NAME].some((pattern) => pattern.test(hostname));
}

/**
 * @param {string} foundry The address of Foundry's page.
 * @param {string} waterskin The server's.
 */
export function whyUnreachable(foundry, waterskin) {
  const [page, server] = [new URL(foundry), new URL(waterskin)];
  const secure = page.protocol === "https:";
  const mixed = secure && server.protocol === "http:";
  const inward = !isLocal(page) && isLocal(server);
  const sentences = ["The server can't be reached. Check its address, and that it is running."];
  if (inward && secure) sentences.push("If the browser asks about your local network, allow it.");
  if (inward && !secure) {
    sentences.push(
      "Foundry's address looks public and isn't HTTPS.",
      "From such a page, Chrome and Edge refuse to call your own computer or network, and don't ask.",
      "Open Foundry by HTTPS or by a local address, or give the server a public one.",
    );
  }
  if (mixed) {
    sentences.push(
      LOOPBACK.test(server.hostname)
        ? "Safari may refuse a plain HTTP server from an HTTPS page: try another browser."
        : "Foundry's address is HTTPS, so the browser may refuse a server that isn't. Put the server behind HTTPS.",
    );
  }
  return sentences.join(" ");
}
