import type { Connection, Platform, Sending } from "../../src/platforms/platform.js";

/** A platform's connection, whose steps can be called without first waiting for its client to load. */
export function connectTo(platform: Platform, sending: Sending): Required<Connection> {
  const steps = ["prepare", "create", "find", "read", "complete", "verify", "withdraw", "close"];
  let opening: Promise<Connection> | undefined;
  const step =
    (name: string) =>
    async (...args) => {
      opening ??= platform.connect(sending);
      return (await opening)[name]?.(...args);
    };
  return Object.fromEntries(steps.map((name) => [name, step(name)])) as Required<Connection>;
}
