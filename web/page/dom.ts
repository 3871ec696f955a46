/** The element of index.html with this id. */
export function element(id: string): HTMLElement;
export function element<T extends HTMLElement>(id: string, type: new () => T): T;
export function element(id: string, type: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** Strings among the children become text, never markup. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

export function onClick(id: string, listener: () => unknown): void {
  element(id).addEventListener("click", () => void listener());
}

export function onPopover(id: string, state: "open" | "closed", listener: () => unknown): void {
  element(id).addEventListener("beforetoggle", (event) => {
    if (event.newState === state) void listener();
  });
}

/** Whether keys and pastes that go to `target` are text for it. */
export function takesText(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest("input, textarea, select, #editor") !== null;
}

export const isFramed = window.parent !== window;
export const isEmbed = new URLSearchParams(location.search).has("embed");

export class Signal {
  readonly #listeners: (() => void)[] = [];

  listen(listener: () => void): void {
    this.#listeners.push(listener);
  }

  send(): void {
    for (const listener of this.#listeners) listener();
  }
}
