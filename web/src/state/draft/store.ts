// One tab's draft in IndexedDB. A tab writes only records of its own, so tabs cannot mix their cases.
import { createStore, promisifyRequest, type UseStore } from "idb-keyval";
import { type Case, createSourceFile, randomId, type SourceFile } from "../case";
import { LARGEST_EDITABLE } from "../files";
import type { CaseHistory } from "../history";
import {
  type ContentKey,
  mergeDrafts,
  migrateSharedDraft,
  restoreCase,
  SHARED_DRAFT_KEYS,
  type StoredCase,
  type StoredDraft,
  type StoredSource,
} from "./records";

/** The drafts of this many closed tabs are kept. */
export const CLOSED_TABS = 20;

export class DraftStore {
  readonly #transact: UseStore = createStore("whyalive", "draft");
  /** The files whose content this tab has stored. An edit makes a new object, and so a new record. */
  #stored = new Map<SourceFile, ContentKey>();
  /** What `read` gave. Storing it again is not a use of the tab. */
  #restored: { history: CaseHistory; usedAt: number } | null = null;
  #hasMigrated = false;

  constructor(private readonly tab: string) {}

  /** The draft of the tab `formerId`, or else a merger of all. One transaction, since other tabs go on writing. */
  read(formerId: string | null): Promise<CaseHistory | null> {
    return this.#transact("readonly", async (objects) => {
      const drafts = await readDrafts(objects);
      const own = drafts.find(({ tab }) => tab === formerId);
      const draft = own ?? mergeDrafts(drafts);
      if (!draft) return this.#migrate(objects);

      const cases: Case[] = [];
      let index = 0;
      for (const [position, stored] of draft.cases.entries()) {
        const restored = await restoreCase(stored, (source) => this.#readSource(objects, source));
        if (!restored) continue;
        if (position <= draft.index) index = cases.length;
        cases.push(restored);
      }
      const history = { cases, index };
      this.#restored = { history, usedAt: own?.usedAt ?? Math.max(...drafts.map(({ usedAt }) => usedAt)) };
      return history;
    });
  }

  async #migrate(objects: IDBObjectStore): Promise<CaseHistory | null> {
    const records = await Promise.all(SHARED_DRAFT_KEYS.map((key) => promisifyRequest(objects.get(key))));
    const history = migrateSharedDraft(records);
    this.#hasMigrated = history !== null;
    return history;
  }

  async #readSource(objects: IDBObjectStore, { name, key }: StoredSource): Promise<SourceFile | null> {
    if (!key) return null;
    const content = await promisifyRequest<string | Blob | undefined>(objects.get(key));
    if (content === undefined) return null;
    const file = createSourceFile({ name, content });
    const [, owner] = key;
    if (owner === this.tab) this.#stored.set(file, key);
    return file;
  }

  async write(history: CaseHistory): Promise<void> {
    if (history.cases.length === 0) return;
    const before = this.#stored;
    this.#stored = new Map();
    const cases = history.cases.map((each, index) => this.#describeCase(each, index === history.index, before));
    const usedAt = history === this.#restored?.history ? this.#restored.usedAt : Date.now();
    const draft: StoredDraft = { tab: this.tab, usedAt, cases, index: history.index };
    const added = [...this.#stored].filter(([file]) => !before.has(file));
    const removed = [...before].filter(([file]) => !this.#stored.has(file));
    const isMigration = this.#hasMigrated;
    this.#hasMigrated = false;

    try {
      await this.#transact("readwrite", (objects) => {
        for (const [file, key] of added) objects.put(file.content, key);
        for (const [, key] of removed) objects.delete(key);
        if (isMigration) for (const key of SHARED_DRAFT_KEYS) objects.delete(key);
        objects.put(draft, ["draft", this.tab]);
        // Left to itself, a transaction waits for this page, and is lost if the page closes first.
        objects.transaction.commit();
        return promisifyRequest(objects.transaction);
      });
    } catch (error) {
      // The next write tries again, except for large files: they are the likely cause, and would fail it too.
      for (const [file] of added) if (!isLargeFile(file)) this.#stored.delete(file);
      throw error;
    }
  }

  /** Gives each file its key. Of large files, only the open ones of the current case are kept. */
  #describeCase(described: Case, isCurrent: boolean, known: Map<SourceFile, ContentKey>): StoredCase {
    const describe = (file: SourceFile, keepIfLarge: boolean): StoredSource => {
      if (isLargeFile(file) && !keepIfLarge) return { name: file.name, key: null };
      const key = known.get(file) ?? ["content", this.tab, randomId()];
      this.#stored.set(file, key);
      return { name: file.name, key };
    };
    const { baseline } = described;
    return {
      ...described,
      baseline: baseline && { ...baseline, sources: baseline.sources.map((file) => describe(file, isCurrent)) },
      sources: described.sources.map((file) => describe(file, isCurrent)),
      closedSources: described.closedSources.map(({ source, index }) => ({ source: describe(source, false), index })),
    };
  }

  /** Frees the space of the closed tabs that were used longest ago. */
  removeOldDrafts(openTabs: string[]): Promise<void> {
    return this.#transact("readwrite", async (objects) => {
      const drafts = await readDrafts(objects);
      const closed = drafts.filter(({ tab }) => tab !== this.tab && !openTabs.includes(tab));
      closed.sort((one, other) => other.usedAt - one.usedAt);
      for (const { tab } of closed.slice(CLOSED_TABS)) {
        objects.delete(["draft", tab]);
        objects.delete(keysStartingWith("content", tab));
      }
      return promisifyRequest(objects.transaction);
    });
  }
}

function isLargeFile({ content }: SourceFile): boolean {
  return typeof content !== "string" && content.size > LARGEST_EDITABLE;
}

function readDrafts(objects: IDBObjectStore): Promise<StoredDraft[]> {
  return promisifyRequest(objects.getAll(keysStartingWith("draft")));
}

/** An array sorts after every string. */
function keysStartingWith(...prefix: string[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}
