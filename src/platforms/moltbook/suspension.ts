import type { Blocked } from "../../domain/block.js";
import type { Notes } from "../../domain/publication.js";
import { after, DAY, HOUR, MINUTE, systemClock } from "../../domain/time.js";

const SECONDS_IN: Record<string, number> = { minute: MINUTE, hour: HOUR, day: DAY, week: 7 * DAY };

/**
 * What to note of a suspension, so that no other post tries its luck. Moltbook names its end, or in the older
 * form its length. Where it names neither, it is taken for the shortest that is known, a day.
 */
export function suspensionIn({ block }: Blocked): Notes {
  if (block.code !== "moltbook-suspended") return {};
  const { reason = "" } = block.values;
  const until = Date.parse(/suspended until (\S+\w)/i.exec(reason)?.[1] ?? "");
  if (until) return { suspended_until: new Date(until).toISOString() };
  const [, count = "1", unit = "day"] = /\b(\d{1,3}) (minute|hour|day|week)/.exec(reason.toLowerCase()) ?? [];
  return { suspended_until: after(systemClock(), Number(count) * (SECONDS_IN[unit] ?? DAY)) };
}
