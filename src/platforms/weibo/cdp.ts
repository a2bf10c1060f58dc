import type { Reach } from "../reach.js";
import { playwrightTab } from "./playwright-tab.js";
import { patienceMs, type Tab } from "./tab.js";

/** A tab of our own in the owner's running Chrome, whose other tabs are left alone. */
export async function openOverCdp(reach: Reach): Promise<Tab | undefined> {
  const { cdp } = reach.settings.weibo;
  if (!cdp) return undefined;
  const timeout = patienceMs(reach);
  const { chromium } = await import("playwright-core");
  const browser = await chromium.connectOverCDP(cdp, { timeout });
  try {
    const page = await browser.contexts()[0]?.newPage();
    if (!page) throw new Error("The browser has no profile open.");
    // Unless someone listens, Playwright dismisses dialogs, those in the owner's tabs included.
    page.context().on("dialog", (dialog) => {
      if (dialog.page() === page) dialog.dismiss().catch(() => undefined);
    });
    // Closing a browser that was only attached to just disconnects from it.
    const close = () => page.close().finally(() => browser.close());
    return playwrightTab(page, { timeout, isOnScreen: true, close });
  } catch (error) {
    await browser.close();
    throw error;
  }
}
