// Hands the user's files to the page at the address that the command prints, and to nobody else.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { contentOf } from "./files.js";

/** With any port, since a tunnel may have changed it. A site that points its own name at 127.0.0.1 has another host. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

const PATH = /^\/files\/([0-9a-f]{32})(?:\/(old|new)\/(\d+))?$/;

const HEADERS = { "Cache-Control": "no-store", "Cross-Origin-Resource-Policy": "same-origin" };

/**
 * Other sites and the machine's other users can reach the port too, so the files are under a random key.
 * @param {import("./files.js").Sides} files
 * @returns {{ fragment: string, route: import("../lib/server.js").Route }} The page finds the key in `fragment`.
 */
export function routeToFiles(files) {
  const key = randomBytes(16).toString("hex");
  const names = (side) => files[side].map(({ name }) => name);
  const listing = JSON.stringify({ old: names("old"), new: names("new") });

  function route(request, response) {
    const [, givenKey, side, index] = PATH.exec(request.url) ?? [];
    if (!givenKey || !timingSafeEqual(Buffer.from(givenKey), Buffer.from(key)) || !isFromOwnPage(request)) return false;
    const send = (status, type, body) => response.writeHead(status, { ...HEADERS, "Content-Type": type }).end(body);
    if (!side) {
      send(200, "application/json", listing);
      return true;
    }
    const file = files[side][Number(index)];
    if (!file) return false;
    contentOf(file).then(
      (content) => send(200, "application/octet-stream", content),
      (error) => send(410, "text/plain; charset=utf-8", error.message),
    );
    return true;
  }

  return { fragment: `#files=${key}`, route };
}

function isFromOwnPage({ headers }) {
  return LOOPBACK_HOST.test(headers.host ?? "") && (headers["sec-fetch-site"] ?? "same-origin") === "same-origin";
}
