import type { Locator, Page, Request } from "playwright-core";
import { throttled } from "./replies.js";
import { fileName, type Reply, type Tab, type Target } from "./tab.js";

/** A 403 is left out, since that page may hold a human check for the owner to answer. */
const THROTTLED_PAGE = [418, 429, 432];

type Options = Pick<Tab, "isOnScreen" | "close"> & { timeout: number };

export function playwrightTab(page: Page, { timeout, isOnScreen, close }: Options): Tab {
  page.setDefaultTimeout(timeout);

  function locate({ css, labels }: Target): Locator {
    const hasText = labels && new RegExp(`^\\s*(?:${labels.join("|")})\\s*$`);
    return page.locator(css).filter({ hasText, visible: true }).first();
  }

  /**
   * Chromium silently repeats even a POST when a reused connection breaks before the reply, and lets a held
   * request go when its driver dies. So the page's request is first stopped for good, then sent once from here.
   */
  async function submit(button: Target, path: string): Promise<Reply> {
    const isPosting = (request: Request) => new URL(request.url()).pathname === path;
    await page.route(
      (url) => url.pathname === path,
      (route) => route.abort(),
    );
    const [request] = await Promise.all([
      page.waitForEvent("requestfailed", isPosting),
      locate(button).click(),
    ]);
    if (!request.failure()?.errorText.includes("ERR_FAILED")) {
      throw new Error("The page sent the post itself.");
    }
    const response = await page.request.fetch(request, { timeout, maxRetries: 0, maxRedirects: 0 });
    return { status: response.status(), body: await response.text() };
  }

  return {
    isOnScreen,
    mayRepeatRequests: false,
    async goto(url) {
      const response = await page.goto(url, { waitUntil: "domcontentloaded" });
      const status = response?.status() ?? 0;
      if (THROTTLED_PAGE.includes(status)) throw throttled(`HTTP ${status}`);
      if (status >= 500) throw new Error(`HTTP ${status}`);
    },
    evaluate: (expression) => page.evaluate(expression),
    click: (target) => locate(target).click(),
    fill: (target, text) => locate(target).fill(text),
    async attach({ css }, photos) {
      const files = photos.map((photo, index) => ({
        name: fileName(photo, index),
        mimeType: photo.type,
        buffer: Buffer.from(photo.bytes),
      }));
      await page.locator(css).first().setInputFiles(files);
    },
    submit,
    screenshot: (element) =>
      element ? locate(element).screenshot() : page.screenshot({ type: "jpeg", quality: 40, scale: "css" }),
    close,
  };
}
