import { expect, test } from "vitest";
import { titleOfEntry } from "../../src/sources/ops-log/log-title.js";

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
