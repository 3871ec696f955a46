// Shares the main thread between the engine's work and frames. With neither due, nothing is scheduled at all.
import type { App } from "./engine.ts";

/** In milliseconds. */
const motionSlice = 25;
const analysisSlice = 8;
const frameIntervalWhileBusy = 125;

export class Scheduler {
  readonly #app: App;
  readonly #draw: () => boolean;
  /** A message comes back at once, where a nested timer would wait 4 ms, and longer in a background tab. */
  readonly #channel = new MessageChannel();
  readonly #waiting = new Set<{ done: () => boolean; resolve: () => void; reject: (error: unknown) => void }>();
  #slicePosted = false;
  #frameRequested = false;
  #userWaits = false;
  #quietUntil = 0;

  /** `draw` returns whether it needs another frame. */
  constructor(app: App, draw: () => boolean) {
    this.#app = app;
    this.#draw = draw;
    this.#channel.port1.onmessage = () => {
      this.#slicePosted = false;
      this.#slice();
    };
  }

  /** The user has done something: shows its effect in the next frame, and carries on whatever it started. */
  wake(): void {
    this.#userWaits = true;
    this.#requestFrame();
    this.#postSlice();
  }

  /** Resolves as soon as the motion has ended, without waiting for a frame. */
  arrival(): Promise<void> {
    return this.until(() => !this.#app.moving());
  }

  until(done: () => boolean): Promise<void> {
    this.#quietUntil = performance.now() + frameIntervalWhileBusy;
    return new Promise((resolve, reject) => {
      this.#waiting.add({ done, resolve, reject });
      this.#slice();
    });
  }

  drawNow(): void {
    this.#userWaits = false;
    if (this.#draw()) this.wake();
    else if (this.#app.busy()) this.#postSlice();
    this.#quietUntil = performance.now() + frameIntervalWhileBusy;
  }

  /** The browser moves to its optimised code only between calls, which is one more reason for many short ones. */
  #work(): void {
    const moving = this.#app.moving();
    const deadline = performance.now() + (moving ? motionSlice : analysisSlice);
    while ((moving ? this.#app.moving() : this.#app.busy()) && performance.now() < deadline) this.#app.work();
    if (moving && !this.#app.moving()) this.#requestFrame();
  }

  #slice(): void {
    const wasBusy = this.#app.busy();
    try {
      this.#work();
    } catch (error) {
      for (const { reject } of this.#waiting) reject(error);
      throw error;
    }
    for (const waiter of this.#waiting) {
      if (waiter.done() && this.#waiting.delete(waiter)) waiter.resolve();
    }
    if (this.#app.busy()) this.#postSlice();
    if (this.#app.moving() ? performance.now() >= this.#quietUntil : wasBusy && !this.#app.busy()) this.#requestFrame();
  }

  #postSlice(): void {
    if (!this.#slicePosted) this.#channel.port2.postMessage(null);
    this.#slicePosted = true;
  }

  #requestFrame(): void {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame(() => {
      this.#frameRequested = false;
      if (this.#userWaits || !this.#app.moving() || performance.now() >= this.#quietUntil) this.drawNow();
    });
  }
}
