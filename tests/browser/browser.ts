// Serves build/site and opens it in the Chromium on PATH. Tests, the benchmark and the screenshot all start here.
import { execFileSync } from "node:child_process";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { serve, type Server } from "../../scripts/site/server.ts";
import type {} from "../../web/page/interface.ts";

export class Site {
  readonly browser: Browser;
  readonly #server: Server;

  private constructor(browser: Browser, server: Server) {
    this.browser = browser;
    this.#server = server;
  }

  /** `flags` go to Chromium. Without a GPU, it has WebGL only by the default ones. */
  static async launch(flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]): Promise<Site> {
    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    return new Site(await chromium.launch({ executablePath, args: flags }), await serve());
  }

  /** Ends with a slash. */
  get url(): string {
    return this.#server.url;
  }

  /** A blank page with storage of its own. Closing it frees all that it holds. */
  newPage(options: BrowserContextOptions = {}): Promise<Page> {
    return this.browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en-US", ...options });
  }

  /** A page that shows its first picture. `address` is relative to the site, or a whole URL. */
  async open(address = "", options: BrowserContextOptions = {}): Promise<Page> {
    const page = await this.newPage(options);
    await page.goto(new URL(address, this.url).href);
    await ready(page);
    return page;
  }

  async close(): Promise<void> {
    await this.browser.close();
    this.#server.close();
  }
}

export function ready(page: Page): Promise<void> {
  return page.evaluate(() => window.stackglass.ready);
}
