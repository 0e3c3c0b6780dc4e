// Serves a folder of static files on loopback. Shipped in the npm package, so it imports only Node.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve, sep } from "node:path";

/** Links from `whyalive share` point at this port unless told otherwise. */
export const DEFAULT_PORT = 5173;

const CONTENT_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves `folder` under the path `base`. Port 0 picks a free port.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export function serve(folder, port, base = "/") {
  const server = createServer(async (request, response) => {
    try {
      const file = fileFor(resolve(folder), base, request.url);
      const body = await readFile(file);
      response.writeHead(200, {
        "Content-Type": CONTENT_TYPES[extname(file)] ?? "text/plain; charset=utf-8",
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
      });
      response.end(body);
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
    }
  });
  return new Promise((listening, failed) => {
    server.once("error", failed).listen(port, "127.0.0.1", () => {
      const close = () => server.close().closeAllConnections();
      listening({ url: `http://127.0.0.1:${server.address().port}${base}`, close });
    });
  });
}

function fileFor(folder, base, url) {
  const path = decodeURIComponent(new URL(url, "http://localhost").pathname);
  const file = join(folder, path.slice(base.length), path.endsWith("/") ? "index.html" : "");
  if (!path.startsWith(base) || !file.startsWith(folder + sep)) throw new Error("outside the site");
  return file;
}
