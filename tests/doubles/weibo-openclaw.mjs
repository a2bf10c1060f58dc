#!/usr/bin/env node
// Stands in for `openclaw`. Like the real command it only passes its arguments to a gateway,
// whose address is in a file beside the copy that is run.
import { readFileSync } from "node:fs";

const gateway = readFileSync(new URL("gateway", import.meta.url), "utf8");
const response = await fetch(gateway, {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ args: process.argv.slice(2) }),
});
(response.ok ? process.stdout : process.stderr).write(await response.text());
process.exitCode = response.ok ? 0 : 1;
