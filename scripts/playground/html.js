// `--html`: writes a saved web page, as the page's Share dialog does.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeLinkBytes, encodeLink, isPermalink, Workspace } from "../../pkg/node.js";
import { SAVED_PAGE_TEMPLATE, withCase } from "../lib/saved-page.js";
import { Refusal, reasonOf } from "./failure.js";
import { contentOf } from "./files.js";

/** As in `web/src/state/files.ts`. */
const LARGEST_EDITABLE = 4 * 1024 * 1024;

/**
 * @param {import("./files.js").Sides} files
 * @param {string} site The folder of the built page.
 * @param {string} path
 * @returns {Promise<string>} What was written, in a sentence.
 */
export async function writeSavedPage(files, site, path) {
  try {
    const state = await stateOf(files.new);
    if (files.old.length > 0) Object.assign(state, { baseline: await stateOf(files.old), view: "compare" });
    const page = withCase(readFileSync(join(site, SAVED_PAGE_TEMPLATE), "utf8"), encodeLink("", state));
    write(path, page);
    const held = [state.baseline, state].flatMap((side) => side?.inputs.map(({ name }) => name) ?? []);
    return `Wrote ${path} (${(page.length / 1e6).toFixed(1)} MB), which holds ${held.join(", ")}`;
  } catch (error) {
    throw error.name === "WhyaliveError" ? new Refusal(error.message, error.detail.help) : error;
  }
}

/** A permalink is taken as its author made it. Machine code, and text too large to edit, become a snapshot. */
async function stateOf(files) {
  const contents = await Promise.all(files.map(contentOf));
  if (contents.length === 1 && isPermalink(contents[0])) return decodeLinkBytes(contents[0]);

  const workspace = new Workspace();
  for (const [index, { name }] of files.entries()) workspace.setInput(index, name, contents[index]);
  const { language, capabilities } = workspace.load({});
  const isLarge = contents.reduce((sum, { length }) => sum + length, 0) > LARGEST_EDITABLE;
  const isSnapshot = isLarge || language === "snapshot" || capabilities.measures.includes("file");
  const state = workspace.sharedState(null, isSnapshot ? "snapshot" : "inputs");
  workspace.free();
  return state;
}

function write(path, page) {
  try {
    writeFileSync(path, page);
  } catch (error) {
    throw new Refusal(`cannot write \`${path}\`: ${reasonOf(error)}`);
  }
}
