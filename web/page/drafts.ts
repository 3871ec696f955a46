// The user's own program, kept across reloads. Another program never overwrites it: it becomes the earlier draft.
import { say } from "./appearance.ts";
import { isEmbed, isFramed } from "./dom.ts";
import { showNotice } from "./notices.ts";
import { browserStore } from "./storage.ts";

export type Slot = "draft" | "earlier-draft";

export class Drafts {
  /** The draft as this tab last read or wrote it, while what is open descends from it. */
  #own: string | null = null;
  #warned = false;

  get(slot: Slot): string | null {
    return isEmbed || isFramed ? null : browserStore.get(slot);
  }

  /** What is open now is this draft or, with null, something else. */
  adopt(json: string | null): void {
    this.#own = json;
  }

  save(json: string): void {
    if (isEmbed || isFramed) return;
    const stored = this.get("draft");
    if (stored !== null && stored !== this.#own && stored !== json) browserStore.set("earlier-draft", stored);
    this.#own = json;
    browserStore.set("opening-draft", null);
    if (browserStore.set("draft", json) || this.#warned) return;
    this.#warned = true;
    showNotice(say("page.draft_unsaved"));
  }
}
