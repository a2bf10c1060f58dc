import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import { interpreter } from "../../agents/interpreter.js";
import type { Workplace } from "../../src/dispatch/worker.js";
import { type Brief, noUsage } from "../../src/domain/assignment.js";
import { Blocked } from "../../src/domain/block.js";
import type { Environment, Settings } from "../../src/domain/settings.js";
import type { Wish } from "../../src/domain/wish.js";
import { skillFor, skillSummaries } from "../../src/model/skills.js";
import { deskSettings } from "./desks.js";
import { contextOf, linksIn, type Request } from "./requests.js";

export type Setup = { settings: Settings; env: Environment };

/** These are the model's failures on one request. Any other block says nothing about its reading. */
const unusableAnswers = ["model-garbled", "model-cut-off", "model-filtered"];

async function understand(request: Request, { settings, env }: Setup): Promise<Wish[]> {
  const message = { text: request.text, links: linksIn(request) };
  const brief: Partial<Brief<"understand">> = {
    material: { message, context: contextOf(request), skills: skillSummaries() },
    skill: skillFor("router", "understand"),
    settings: { ...deskSettings, language: request.language, model: settings.model },
    memory: { user: "", memory: "" },
    format_errors: [],
    usage: noUsage,
    calls_before: 0,
    model: null,
  };
  const workplace: Partial<Workplace> = {
    env,
    signal: new AbortController().signal,
    usage: { ...noUsage },
    meter: { reserve: async (wanted) => ({ ...wanted, id: "", isCapped: false }), settle: async () => {} },
    cache: { remember: (_key, _seconds, make) => make() } as Workplace["cache"],
    log: pino({ level: "silent" }),
  };
  const output = await interpreter.understand?.(brief as Brief<"understand">, workplace as Workplace);
  return output?.wishes ?? [];
}

/** What the Router's own worker makes of a request: no wish at all, where the model gave no usable answer. */
export async function readWishes(request: Request, setup: Setup, retries = 0): Promise<Wish[]> {
  try {
    return await understand(request, setup);
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    if (unusableAnswers.includes(error.block.code)) return [];
    const seconds = setup.settings.waits.retry_seconds[retries];
    if (!error.block.transient || seconds === undefined) throw error;
    await sleep(seconds * 1000);
    return readWishes(request, setup, retries + 1);
  }
}
