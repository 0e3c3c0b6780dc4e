// Does what the command line asks, with a page that has been built.
import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { serve } from "../lib/server.js";
import { Refusal } from "./failure.js";
import { routeToFiles } from "./route.js";

const SITE = fileURLToPath(new URL("../../dist", import.meta.url));

const OPENERS = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] };

/** @param {import("./arguments.js").Request} request */
export async function runPlayground({ files, html, port, opensBrowser }) {
  if (html) {
    // Imported late, since it loads the WebAssembly.
    const { writeSavedPage } = await import("./html.js");
    console.log(await writeSavedPage(files, SITE, html));
    return;
  }
  const { fragment = "", route } = files.new.length > 0 ? routeToFiles(files) : {};
  const { url } = await serve(SITE, port, "/", route).catch((error) => {
    throw new Refusal(error.message, "Choose another port with --port.");
  });
  console.log(`The whyalive playground is at ${url}${fragment}`);
  if (opensBrowser) openInBrowser(url + fragment);
}

/** Only for a person at a desktop. Anyone else has the printed address. */
function openInBrowser(url) {
  const hasDisplay = process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  const [program, ...args] = OPENERS[process.platform] ?? (hasDisplay ? ["xdg-open"] : []);
  if (!program || !process.stdout.isTTY) return;
  const opener = spawn(program, [...args, url], { stdio: "ignore", detached: true });
  opener.on("error", () => console.log("No browser could be started. Open that address in one."));
  opener.unref();
}
