import { spawn } from "node:child_process";
import { once } from "node:events";
import { packagePath } from "../../src/home/package-path.js";

/** The built program as a child process, with only the given environment. */
export function startProgram(args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [packagePath("dist/bin/main.js"), ...args], {
    env: { PATH: process.env.PATH, ...env },
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => {
    output.stdout += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text) => {
    output.stderr += text;
  });
  const closed = once(child, "close").then(([code]) => code as number | null);
  return {
    child,
    output,
    closed,
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return closed;
    },
  };
}

export async function runProgram(args: string[], { env = {}, input = "" } = {}) {
  const program = startProgram(args, env);
  program.child.stdin.end(input);
  const code = await program.closed;
  return { code, ...program.output };
}

export function jsonLines(text: string) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export async function exported(home: string, kind: string) {
  const { stdout } = await runProgram(["export", "--home", home]);
  return jsonLines(stdout).filter((record) => record.kind === kind);
}
