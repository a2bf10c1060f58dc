import { promises as dns, lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import { Agent, type Dispatcher } from "undici";
import { Blocked } from "../domain/block.js";
import type { Environment } from "../domain/settings.js";
import { hostOf, isPrivateAnswer, isPrivateHost } from "./addresses.js";
import { dispatcherFor } from "./dispatcher.js";
import { proxyFor } from "./proxy.js";

const refusal = (host: string) => new Blocked("address-private", { host });

/** Checks the very answer that the socket will use, so a name cannot change its address after a check. */
const publicLookup: LookupFunction = (host, options, done) => {
  lookup(host, { ...options, all: true }, (error, answers) => {
    if (error) return done(error, []);
    const [first] = answers;
    if (!first || answers.some(({ address }) => isPrivateAnswer(address))) return done(refusal(host), []);
    return options.all ? done(null, answers) : done(null, first.address, first.family);
  });
};

const publicOnly = new Agent({ connect: { lookup: publicLookup } });

/** The way to an address that came from a stranger, which may not lead to a private network. */
export async function guardedDispatcher(url: URL, env: Environment): Promise<Dispatcher> {
  const host = hostOf(url);
  if (isPrivateHost(host)) throw refusal(host);
  if (!proxyFor(url.href, env, "SOURCES")) return publicOnly;

  // The proxy makes the connection, and may know names that this machine cannot resolve.
  const answers = await dns.lookup(host, { all: true }).catch(() => []);
  if (answers.some(({ address }) => isPrivateAnswer(address))) throw refusal(host);
  return dispatcherFor(url.href, env, "SOURCES");
}
