import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { Blocked } from "../domain/block.js";
import type { Environment } from "../domain/settings.js";
import { hostOf, inRange, isLoopback } from "./addresses.js";

const direct = new Agent();
const proxied = new Map<string, Dispatcher>();

/** The way to `url`: through the owner's proxy where one applies, else straight there. */
export function dispatcherFor(url: string, env: Environment): Dispatcher {
  const proxy = proxyFor(url, env);
  if (!proxy) return direct;
  const dispatcher =
    proxied.get(proxy) ?? new EnvHttpProxyAgent({ httpProxy: proxy, httpsProxy: proxy, noProxy: "" });
  proxied.set(proxy, dispatcher);
  return dispatcher;
}

/** The proxy's URL. `HTTPS_PROXY` also serves plain HTTP, since most owners set only that one. */
export function proxyFor(url: string, env: Environment): string | undefined {
  const target = new URL(url);
  const exceptions = (variable(env, "NO_PROXY") ?? "").toLowerCase().split(/[\s,]+/);
  if (isLoopback(hostOf(target)) || exceptions.some((rule) => exempts(rule, target))) return undefined;

  const names = target.protocol === "https:" ? ["HTTPS_PROXY", "HTTP_PROXY"] : ["HTTP_PROXY", "HTTPS_PROXY"];
  for (const name of names) {
    const value = variable(env, name);
    if (!value) continue;
    const proxy = value.includes("://") ? value.replace(/^socks5h:/i, "socks5:") : `http://${value}`;
    // The value may hold a password, so the block names only the variable.
    if (!/^(https?|socks5?):/i.test(proxy) || !URL.canParse(proxy)) {
      throw new Blocked("proxy-invalid", { name });
    }
    return proxy;
  }
  return undefined;
}

function variable(env: Environment, name: string): string | undefined {
  return (env[name] || env[name.toLowerCase()])?.trim();
}

function exempts(rule: string, target: URL): boolean {
  if (rule === "*") return true;
  if (rule.includes("/")) return inRange(hostOf(target), rule);
  const domain = rule.replace(/^\*?\./, "");
  const port = target.port || (target.protocol === "https:" ? "443" : "80");
  const names = [hostOf(target), `${target.hostname}:${port}`];
  return domain !== "" && names.some((name) => name === domain || name.endsWith(`.${domain}`));
}
