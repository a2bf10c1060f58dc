import { expect, test } from "vitest";
import { titleOfEntry } from "../../src/sources/ops-log/log-title.js";
import { fileForTest, read } from "./reading.js";

test.each([
  ["INFO killed job year-end-report, pool recovered active=4", "Killed job year-end-report, pool recovered"],
  ["ERROR [pool] HikariPool-1 connection is not available", "HikariPool-1 connection is not available"],
  ["WARN 812 --- [main] c.z.hikari.HikariPool : pool is full", "Pool is full"],
  ["worker - ERROR - upload failed status=500 took=3s", "Upload failed status=500"],
  ["WARNING:root:disk is full", "Disk is full"],
  ["web1 sshd[812]: Failed publickey for git", "Failed publickey for git"],
  ['level=error msg="db-1 is down" tries=3', "db-1 is down"],
  ["【错误】支付回调超时", "支付回调超时"],
  ["error reading the file", "Error reading the file"],
  ["ERROR [pool]", "ERROR [pool]"],
])("the log line %s is titled %s", (line, title) => {
  expect(titleOfEntry(line)).toBe(title);
});

test.each([
  ["2026-12-30 02:13:05.123 CST [23015] ERROR:  sync failed", "Sync failed"],
  ["2026-12-30 02:13:05.123 UTC [23015] app@shop FATAL:  sync failed", "Sync failed"],
  ["2026-12-30 02:13:05.123 +08 [23015] LOG:  sync failed", "Sync failed"],
  ["2026-12-30 02:13:05.123 -03 [23015] PANIC:  sync failed", "Sync failed"],
  ["2026-12-30 02:13:05.123 CEST [23015] [unknown]@[unknown] DETAIL:  sync failed", "Sync failed"],
  ["2026-12-30 02:13:05 IST [23015]: [3-1] user=app,db=shop ERROR:  57014: sync failed", "Sync failed"],
  ["2026-12-30 02:13:05.123 CST [23015] app@shop STATEMENT:  SELECT 1", "SELECT 1"],
  ["2026-12-30 02:13:05 CST HINT:  raise the limit", "Raise the limit"],
  ["2026-12-30T02:13:05.123456Z 0 [Warning] [MY-010068] [Server] sync failed", "Sync failed"],
  ["2026-12-30T02:13:05.123456+08:00 12 [Note] [MY-010068] [InnoDB] sync failed", "Sync failed"],
  ["2026/12/30 02:13:05 [error] 123#123: *45 sync failed", "Sync failed"],
  ["2026-12-30 02:13:05.123 CST [23015] LOG:  API down", "API down"],
  ["2026-12-30 02:13:05 API down", "API down"],
  ["2026-12-30 02:13:05 CPU [3] high", "CPU [3] high"],
  ["2026-12-30 02:13:05 GST return filed", "GST return filed"],
  ["2026-12-30 02:13:05 QUERY took long", "QUERY took long"],
  ["2026-12-30 02:13:05 12 jobs failed", "12 jobs failed"],
])("the entry %s of a log file is titled %s", async (line, title) => {
  const { items } = await read("ops-log", fileForTest("db.log", `${line}\n`));
  expect(items.map((item) => item.title)).toEqual([title]);
});
