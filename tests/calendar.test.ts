import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { nextTimeOfDay } from "../src/domain/calendar.js";

fc.configureGlobal({ seed: 7, numRuns: 100 });

test("a daily time falls due once on every day, across daylight-saving changes", () => {
  const zones = fc.constantFrom("America/New_York", "Europe/Berlin", "Asia/Shanghai", "Australia/Lord_Howe");
  const starts = fc.constantFrom("2026-03-05", "2026-03-26", "2026-10-01", "2026-10-22", "2026-10-29");
  fc.assert(
    fc.property(zones, starts, fc.constantFrom("1:30", "02:00", "02:30", "21:00"), (zone, start, time) => {
      let due = nextTimeOfDay(time, zone, `${start}T00:00:00.000Z`);
      for (let day = 0; day < 7; day += 1) {
        const next = nextTimeOfDay(time, zone, due);
        expect(DateTime.fromISO(next, { zone }).ordinal).toBe(DateTime.fromISO(due, { zone }).ordinal + 1);
        due = next;
      }
    }),
  );
});
