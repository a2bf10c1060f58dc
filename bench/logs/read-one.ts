import { monitorEventLoopDelay } from "node:perf_hooks";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { readOpsLog } from "../../src/sources/ops-log/read.js";

export type Measured = { seconds: number; megabytes: number; stall: number; texts: string[] };

const source = { kind: "ops-log", address: process.argv[2] ?? "", title: "", handed_over: true };
const access = { settings: settingsSchema.parse({}), env: {}, signal: new AbortController().signal };

const delay = monitorEventLoopDelay({ resolution: 1 });
delay.enable();
const began = performance.now();
const { items } = await readOpsLog(source, {}, access);
const measured: Measured = {
  seconds: (performance.now() - began) / 1000,
  megabytes: process.resourceUsage().maxRSS / 1024,
  stall: delay.max / 1e6,
  texts: items.map(({ text }) => text),
};
console.log(JSON.stringify(measured));
