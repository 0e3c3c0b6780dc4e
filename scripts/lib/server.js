// Serves a folder of static files on loopback. The npm package ships this file, so `sirv` is a run-time dependency.
import { createServer } from "node:http";

/** Permalinks from `whyalive share` point at this port unless told otherwise. */
export const DEFAULT_PORT = 5173;

/**
 * @callback Route Answers a request that is not for a file of the folder, and says whether it does.
 * @param {import("node:http").IncomingMessage} request
 * @param {import("node:http").ServerResponse} response
 * @returns {boolean}
 */

/**
 * Serves `folder` under the path `base`. Port 0 picks a free port.
 * @param {Route} [route]
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serve(folder, port, base = "/", route = () => false) {
  // Imported late, since scripts import this file before they have installed the packages.
  const { default: sirv } = await import("sirv");
  // With `dev`, files are looked up at each request, so a running server follows a rebuild.
  const serveFile = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    const notFound = () => response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
    if (!request.url.startsWith(base)) return notFound();
    request.url = request.url.slice(base.length - 1);
    // sirv throws on a range that ends before it starts, and the page asks for no ranges.
    delete request.headers.range;
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (!route(request, response)) serveFile(request, response, notFound);
  });
  return new Promise((listening, failed) => {
    server.once("error", failed).listen(port, "127.0.0.1", () => {
      const close = () => server.close().closeAllConnections();
      listening({ url: `http://127.0.0.1:${server.address().port}${base}`, close });
    });
  });
}
