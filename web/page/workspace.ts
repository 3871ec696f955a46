// Every way of opening or changing a program.
import factorial from "../../assets/examples/factorial.s";
import { say } from "./appearance.ts";
import { isFramed, Signal } from "./dom.ts";
import { Drafts, type Slot } from "./drafts.ts";
import { type App, bytesOf, type Diagnostic, download, type Example, exampleOf, type InputFile } from "./engine.ts";
import { hideNotice, showNotice, textOf } from "./notices.ts";
import type { Screen } from "./screen.ts";
import { browserStore, tabStore } from "./storage.ts";

const example = exampleOf([{ name: "factorial.s", content: factorial }]);
const defaultName = "program.s";
/** The engine's limit on a program, checked here so that a stray video is not read into memory first. */
const mebibytes = 16;

/** Diagnostics mean that nothing has changed. */
type Attempt = () => Diagnostic[] | undefined;

function setFragment(fragment: string): void {
  if (location.hash !== fragment && !isFramed)
    history.replaceState(null, "", location.pathname + location.search + fragment);
}

export class Workspace {
  readonly app: App;
  readonly screen: Screen;
  readonly drafts = new Drafts();
  /** Another program has been opened. */
  readonly replaced = new Signal();
  /** That, or the text, an option or the beat has changed. */
  readonly changed = new Signal();
  /** Asks the editor for what has been typed in the last moment. */
  readonly flush = new Signal();
  #builtInLesson = false;
  /** Counts what has been opened, so that a slow download does not replace something newer. */
  #opened = 0;

  constructor(app: App, screen: Screen) {
    this.app = app;
    this.screen = screen;
  }

  /** Opens the link in the address, or else the draft, or else the example. */
  async start(): Promise<void> {
    this.app.load(example);
    if (!(await this.#followAddress())) this.#resumeDraft();
    this.changed.send();
    addEventListener("hashchange", () => void this.#followAddress());
    addEventListener("pagehide", () => this.flush.send());
  }

  openExample(): void {
    this.#replace(() => this.app.load(example));
  }

  openBlank(): void {
    this.#replace(() => this.app.propose(exampleOf([{ name: defaultName, content: "" }])));
  }

  openDraft(slot: Slot): void {
    this.flush.send();
    const json = this.drafts.get(slot);
    if (json === null) return;
    this.#replace(() => void this.app.openDraft(json, true));
    this.drafts.adopt(json);
    this.drafts.save(json);
  }

  load(program: Example): Diagnostic[] {
    const errors = this.#replace(() => this.app.load(program));
    if (errors.length === 0) this.drafts.save(this.app.draft());
    return errors;
  }

  async openFiles(files: File[]): Promise<void> {
    if (files.reduce((sum, { size }) => sum + size, 0) > mebibytes * 2 ** 20) {
      showNotice(say("page.too_large", mebibytes));
      return;
    }
    const read = async (file: File) => ({ name: file.name, content: await bytesOf(file) });
    const contents = await Promise.all(files.map(read)).catch(() => showNotice(say("page.unreadable")));
    const lesson = contents?.find(({ name }) => name.toLowerCase().endsWith(".json"));
    if (lesson) this.#openLessonFile(lesson);
    else if (contents?.length) this.#openOwn(contents);
  }

  async openPaste(text: string): Promise<void> {
    const fragment = /^[^\s#]*(#(?:v\d+\.|lesson=)\S*)$/.exec(text.trim())?.[1];
    if (fragment !== undefined) {
      setFragment(fragment);
      await this.#followAddress(fragment);
    } else if (/^\s*\{/.test(text) && text.includes('"beats"')) {
      this.#openLessonFile({ name: "lesson.json", content: text });
    } else if (text.trim() !== "") {
      this.#openOwn([{ name: defaultName, content: text }]);
    }
  }

  async openLesson(id: string, beat: number): Promise<boolean> {
    const opened = this.#opened;
    const content = await download(`lessons/${id}.json`).then(bytesOf, () => undefined);
    if (opened !== this.#opened) return true;
    if (!content) showNotice(say("page.no_lesson", id));
    if (!content || !this.#openLessonFile({ name: `${id}.json`, content })) return false;
    this.#builtInLesson = true;
    this.showBeat(beat);
    return true;
  }

  showBeat(beat: number): void {
    this.app.showBeat(beat);
    setFragment(this.#lessonFragment() ?? "");
    this.#announce();
  }

  /** Makes a change to the text or the options, which makes the program the user's own. */
  change(change: Attempt): Diagnostic[] {
    const errors = change() ?? [];
    if (errors.length !== 0) return errors;
    setFragment("");
    this.drafts.save(this.app.draft());
    this.#announce();
    return [];
  }

  /** The whole URL of this moment. */
  async link(): Promise<string> {
    this.flush.send();
    this.screen.flushInput();
    if (!this.app.describe().runs) throw new Error(say("page.share_errors"));
    const page = location.href.replace(/#.*/, "");
    const lesson = this.app.atBeat() ? this.#lessonFragment() : undefined;
    if (lesson !== undefined) return page + lesson;
    this.app.findMoment();
    await this.screen.scheduler.arrival();
    const link = this.app.link();
    if (link?.fragment === undefined) throw new Error(link?.error ?? say("page.share_stopped"));
    return page + link.fragment;
  }

  #lessonFragment(): string | undefined {
    return this.#builtInLesson ? this.app.lesson()?.fragment : undefined;
  }

  #announce(): void {
    this.changed.send();
    this.screen.scheduler.wake();
  }

  #replace(open: Attempt): Diagnostic[] {
    this.flush.send();
    const errors = open() ?? [];
    if (errors.length !== 0) return errors;
    setFragment("");
    this.#noteReplacement();
    return [];
  }

  #noteReplacement(): void {
    ++this.#opened;
    this.#builtInLesson = false;
    this.drafts.adopt(null);
    hideNotice();
    this.replaced.send();
    this.#announce();
  }

  #openOwn(files: InputFile[]): void {
    this.#replace(() => this.app.propose(exampleOf(files)));
    this.drafts.save(this.app.draft());
  }

  #openLessonFile(file: InputFile): boolean {
    const errors = this.#replace(() => this.app.openLesson(file));
    if (errors.length !== 0) showNotice(textOf(errors));
    return errors.length === 0;
  }

  async #openLink(text: string): Promise<boolean> {
    this.flush.send();
    const { opened, lesson, beat, error } = this.app.openLink(text);
    if (error !== undefined) showNotice(error);
    if (opened) this.#noteReplacement();
    return lesson === undefined ? opened === true : this.openLesson(lesson, beat ?? 1);
  }

  /** A mark is kept while a link opens. If it is still there after a reload, the link crashed or hung the page. */
  async #followAddress(fragment = location.hash): Promise<boolean> {
    if (isFramed) return this.#openLink(fragment);
    const mark = `${fragment.length}:${fragment.slice(-64)}`;
    const failedBefore = fragment !== "" && tabStore.get("opening-link") === mark;
    tabStore.set("opening-link", failedBefore ? null : mark);
    if (failedBefore) {
      showNotice(say("page.link_held"));
      return false;
    }
    const opened = await this.#openLink(fragment);
    void this.screen.scheduler.arrival().then(() => tabStore.set("opening-link", null));
    return opened;
  }

  /** The same for the draft, whose mark stays until the user has changed it or asked to run it. */
  #resumeDraft(): void {
    const json = this.drafts.get("draft");
    if (json === null) return;
    const failedBefore = browserStore.get("opening-draft") !== null;
    browserStore.set("opening-draft", "");
    if (this.app.openDraft(json, !failedBefore)) this.drafts.adopt(json);
    this.replaced.send();
    this.screen.scheduler.drawNow();
    if (!failedBefore) browserStore.set("opening-draft", null);
  }
}
