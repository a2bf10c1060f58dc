import { Agent, type Dispatcher, ProxyAgent, Socks5ProxyAgent } from "undici";
import type { Environment } from "../domain/settings.js";
import { proxyFor, type Service } from "./proxy.js";

const direct = new Agent();
const proxied = new Map<string, Dispatcher>();

/** The way to `url`: through the owner's proxy where one applies, else straight there. */
export function dispatcherFor(url: string, env: Environment, service: Service): Dispatcher {
  const proxy = proxyFor(url, env, service);
  if (!proxy) return direct;
  // `ProxyAgent` takes SOCKS too, but would send a password such as `p%40ss` without decoding it.
  const dispatcher =
    proxied.get(proxy) ?? (proxy.startsWith("socks") ? new Socks5ProxyAgent(proxy) : new ProxyAgent(proxy));
  proxied.set(proxy, dispatcher);
  return dispatcher;
}
