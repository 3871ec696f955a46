/** Web storage that never throws, as the real one does when it is blocked or full, even on being named. */
class Store {
  readonly #storage: () => Storage;

  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  get(key: string): string | null {
    try {
      return this.#storage().getItem(`stackglass.${key}`);
    } catch {
      return null;
    }
  }

  /** Null removes the key. Returns whether it worked. */
  set(key: string, value: string | null): boolean {
    try {
      if (value === null) this.#storage().removeItem(`stackglass.${key}`);
      else this.#storage().setItem(`stackglass.${key}`, value);
      return true;
    } catch {
      return false;
    }
  }
}

export const browserStore = new Store(() => localStorage);
export const tabStore = new Store(() => sessionStorage);
