#!/usr/bin/env node
// Stands in for `openclaw`. Like the real command it only passes its arguments to a gateway,
// whose address is in a file beside the copy that is run.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";

// Loading `fetch` would take longer than the rest of each run.
const gateway = readFileSync(new URL("gateway", import.meta.url), "utf8");
const call = request(gateway, { method: "POST", headers: { "content-type": "application/json" } });
const [response] = await once(call.end(JSON.stringify({ args: process.argv.slice(2) })), "response");
const isFine = response.statusCode === 200;
response.pipe(isFine ? process.stdout : process.stderr);
process.exitCode = isFine ? 0 : 1;
