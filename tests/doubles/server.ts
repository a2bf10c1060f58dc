import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { type Fields, readFields } from "./body.js";

export type Request = {
  method: string;
  /** Without the query. */
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  /** The fields of a JSON or multipart body; empty where there is none. */
  body: Fields;
  bytes: Buffer;
  /** Aborted when the client hangs up. */
  signal: AbortSignal;
};

/** A string or Buffer goes out as it is, a `Readable` piece by piece, and any other body as JSON. */
export type Reply = { status: number; body?: unknown; headers?: Record<string, string> };

export type Handler = (request: Request) => Reply | Promise<Reply>;

export type Fault = {
  match: (request: Request) => boolean;
  /** With "after", the request takes effect first. */
  when: "before" | "after";
  /** Once, unless given. `Infinity` lasts until `clearFaults`. */
  times?: number;
  /** A function is a hook: it is awaited, and then the request goes on normally. */
  do: Reply | "reset" | "silence" | (() => void | Promise<void>);
};

export type Server = {
  url: string;
  /** Every request so far, in order of arrival, those that met a fault included. */
  requests: Request[];
  fail(fault: Fault): void;
  clearFaults(): void;
  stop(): Promise<void>;
};

type Ending = Reply | "reset" | "silence";

export function json(body: unknown, status = 200, headers: Record<string, string> = {}): Reply {
  return { status, body, headers };
}

/** Serves `handler` on a free loopback port. */
export async function startServer(handler: Handler): Promise<Server> {
  const requests: Request[] = [];
  let faults: (Fault & { times: number })[] = [];

  async function strike(when: Fault["when"], request: Request): Promise<Ending | undefined> {
    for (const fault of faults) {
      if (fault.when !== when || fault.times <= 0 || !fault.match(request)) continue;
      fault.times -= 1;
      if (typeof fault.do !== "function") return fault.do;
      await fault.do();
    }
    return undefined;
  }

  async function answer(request: Request): Promise<Ending> {
    requests.push(request);
    const early = await strike("before", request);
    if (early) return early;
    const reply = await handler(request);
    return (await strike("after", request)) ?? reply;
  }

  const server = createServer(async (incoming, response) => {
    try {
      end(response, await answer(await readRequest(incoming, response)));
    } catch (error) {
      end(response, { status: error instanceof SyntaxError ? 400 : 500, body: String(error) });
    }
  });
  // Closing an idle connection just as a client reuses it would be a fault that no test asked for.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    fail(fault) {
      faults.push({ ...fault, times: fault.times ?? 1 });
    },
    clearFaults() {
      faults = [];
    },
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

async function readRequest(incoming: IncomingMessage, response: ServerResponse): Promise<Request> {
  const hangUp = new AbortController();
  response.once("close", () => hangUp.abort());
  const { pathname, searchParams } = new URL(incoming.url ?? "/", "http://127.0.0.1");
  const bytes = await buffer(incoming);
  return {
    method: incoming.method ?? "GET",
    path: pathname,
    query: searchParams,
    headers: incoming.headers,
    body: readFields(bytes, incoming.headers["content-type"] ?? ""),
    bytes,
    signal: hangUp.signal,
  };
}

function end(response: ServerResponse, ending: Ending): void {
  if (ending === "silence" || response.destroyed) return;
  if (ending === "reset") {
    response.socket?.resetAndDestroy();
    return;
  }
  const { status, body = "", headers = {} } = ending;
  if (body instanceof Readable) {
    response.writeHead(status, headers).flushHeaders();
    // A body that throws breaks the connection, and a client that hangs up ends the body.
    pipeline(body, response).catch(() => {});
    return;
  }
  const isRaw = typeof body === "string" || Buffer.isBuffer(body);
  if (!isRaw) response.setHeader("content-type", "application/json");
  response.writeHead(status, headers).end(isRaw ? body : JSON.stringify(body));
}
