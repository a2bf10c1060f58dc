#!/usr/bin/env node
import { runProgram } from "./cli/program.js";

// A reader such as `head` may leave before we are done.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const code = await runProgram(process.argv);
// Idle connections and an open standard input would keep the process alive.
process.stdout.write("", () => process.exit(code));
