// What the page says by itself: over the stage while there is no picture, and in a box that can be closed.
import { type Key, say } from "./appearance.ts";
import { create, element, onClick } from "./dom.ts";
import type { Diagnostic } from "./engine.ts";

export function showProgress(fraction: number): void {
  element("progress", HTMLProgressElement).value = fraction;
}

export function uncover(): void {
  if (element("reload").hidden) element("cover").hidden = true;
}

/** There will be no picture until a reload. */
export function showFailure(key: Key): void {
  const text = element("cover-text");
  text.dataset.text = key;
  text.textContent = say(key);
  element("progress").hidden = true;
  element("reload").hidden = element("cover").hidden = false;
}

export function showNotice(text: string): void {
  element("notice-text").textContent = text;
  element("notice").hidden = false;
}

export function hideNotice(): void {
  element("notice").hidden = true;
}

export function textOf(diagnostics: Diagnostic[]): string {
  return diagnostics.map(({ text }) => text).join("\n");
}

/** An item of a list of problems. With `visit`, its place can be clicked. */
export function problemItem(problem: Diagnostic, visit?: (problem: Diagnostic) => void): HTMLLIElement {
  const item = create("li", { className: problem.severity }, problem.message);
  if (problem.line === 0) return item;
  const place = say("page.at_line", String(problem.line));
  item.prepend(visit ? create("button", { onclick: () => visit(problem) }, place) : create("b", {}, `${place} `));
  return item;
}

export function setUpNotices(): void {
  onClick("notice-close", hideNotice);
  onClick("reload", () => location.reload());
}
