// `npm start`: installs what is missing, builds, and serves the page.
import { main } from "./lib/shell.js";
import { buildSite } from "./lib/site.js";

await main(buildSite);
await import("./serve.js");
