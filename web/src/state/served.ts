// The files that `whyalive-playground FILE...` serves beside the page, under a key that the address gives.
import { pageError } from "../engine/failure";
import { expectFiles } from "./engine";
import { openFiles, showingErrors } from "./open";

/** The names of the files of each side. `old` is empty unless two are compared. */
type Listing = Record<"new" | "old", string[]>;

export function keyOfServedFiles(fragment: string): string | undefined {
  return /^#files=(\w+)$/.exec(fragment)?.[1];
}

export function openServedFiles(key: string): Promise<void> {
  return showingErrors(async () => {
    const listing: Listing = await (await fetchServed(key)).json();
    expectFiles();
    const fetchSide = (side: keyof Listing) => {
      const files = listing[side].map(async (name, index) => {
        const response = await fetchServed(`${key}/${side}/${index}`);
        return new File([await response.blob()], name);
      });
      return Promise.all(files);
    };
    await openFiles(await fetchSide("new"), await fetchSide("old"));
  });
}

async function fetchServed(path: string): Promise<Response> {
  const response = await fetch(`files/${path}`);
  if (response.ok) return response;
  if (response.status === 410) throw pageError(await response.text());
  throw pageError(
    "The files of this address are not served.",
    "It works only while the command that printed it is running.",
  );
}
