import { once } from "node:events";
import { createServer as createHttpServer, type IncomingMessage, request } from "node:http";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import type { Duplex } from "node:stream";

export type ProxyDouble = {
  /** With the user and password that it insists on. */
  url: string;
  password: string;
  /** The port of each connection that it was asked for and made. */
  asked: number[];
  stop(): Promise<void>;
  /** Listens again, on the same port. */
  resume(): Promise<void>;
};

/** The port that a target is really reached at, or undefined for a target that is refused. */
type Route = (host: string, port: number) => number | undefined;

const LOOPBACK = "127.0.0.1";
const USER = "owner";
const PASSWORD = "p@ss:w/rd";

function splice(client: Duplex, port: number, greeting: string | Buffer): void {
  const target = connect(port, LOOPBACK, () => {
    client.write(greeting);
    client.pipe(target).pipe(client);
  });
  target.on("error", () => client.destroy());
  client.on("close", () => target.destroy());
}

function httpProxy(route: Route): Server {
  const login = `Basic ${Buffer.from(`${USER}:${PASSWORD}`).toString("base64")}`;
  const isLoggedIn = ({ headers }: IncomingMessage) => headers["proxy-authorization"] === login;

  return createHttpServer((incoming, response) => {
    if (!isLoggedIn(incoming)) return response.writeHead(407, { "proxy-authenticate": "Basic" }).end();
    const url = new URL(incoming.url ?? "");
    const port = route(url.hostname, Number(url.port));
    if (!port) return response.writeHead(403).end();
    const { method, headers } = incoming;
    const path = url.pathname + url.search;
    const onward = request({ host: LOOPBACK, port, path, method, headers, agent: false }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    incoming.pipe(onward).on("error", () => response.destroy());
    response.on("close", () => onward.destroy());
  }).on("connect", (incoming, client) => {
    if (!isLoggedIn(incoming)) return client.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    const [host = "", wanted] = (incoming.url ?? "").split(":");
    const port = route(host, Number(wanted));
    if (port) splice(client, port, "HTTP/1.1 200 Connection established\r\n\r\n");
    else client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
}

/** RFC 1928 and 1929. On loopback, each of a client's three messages arrives whole. */
function socksProxy(route: Route): Server {
  const [VERSION, BY_PASSWORD, IPV4] = [5, 2, 1];
  const login = Buffer.from([
    1,
    USER.length,
    ...Buffer.from(USER),
    PASSWORD.length,
    ...Buffer.from(PASSWORD),
  ]);
  const reply = (code: number) => Buffer.from([VERSION, code, 0, IPV4, 0, 0, 0, 0, 0, 0]);

  async function serve(client: Socket): Promise<unknown> {
    const next = async (): Promise<Buffer> => (await once(client, "data"))[0];
    if (!(await next()).subarray(2).includes(BY_PASSWORD)) return client.end(Buffer.from([VERSION, 0xff]));
    client.write(Buffer.from([VERSION, BY_PASSWORD]));
    if (!(await next()).equals(login)) return client.end(Buffer.from([1, 1]));
    client.write(Buffer.from([1, 0]));
    const target = await next();
    const host = target[3] === IPV4 ? target.subarray(4, -2).join(".") : target.subarray(5, -2).toString();
    const port = route(host, target.readUInt16BE(target.length - 2));
    return port ? splice(client, port, reply(0)) : client.end(reply(2));
  }
  return createServer((client) => void serve(client).catch(() => client.destroy()));
}

/** A proxy that wants a password and leads only to loopback. `detours` sends one port's traffic to another. */
export async function startProxy(
  scheme: "http" | "socks5",
  detours: Record<number, number> = {},
): Promise<ProxyDouble> {
  const asked: number[] = [];
  const sockets = new Set<Socket>();
  const server = (scheme === "http" ? httpProxy : socksProxy)((host, port) => {
    if (host !== LOOPBACK) return undefined;
    asked.push(port);
    return detours[port] ?? port;
  });
  server.on("connection", (socket) => sockets.add(socket.on("error", () => socket.destroy())));
  await once(server.listen(0, LOOPBACK), "listening");
  const { port } = server.address() as AddressInfo;

  return {
    url: `${scheme}://${USER}:${encodeURIComponent(PASSWORD)}@${LOOPBACK}:${port}`,
    password: PASSWORD,
    asked,
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of sockets) socket.destroy();
      await closed;
    },
    resume: async () => void (await once(server.listen(port, LOOPBACK), "listening")),
  };
}

export function portOf({ url }: { url: string }): number {
  return Number(new URL(url).port);
}
