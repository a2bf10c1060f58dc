import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { openHome } from "../../src/home/home.js";

/** A folder with these files in it, opened as a home. */
export function homeWith(files: Record<string, string | Buffer> = {}) {
  const path = mkdtempSync(join(tmpdir(), "copydesk-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  const write = (name: string, content: string | Buffer) => writeFileSync(join(path, name), content);
  const read = (name: string) => readFileSync(join(path, name), "utf8");
  for (const [name, content] of Object.entries(files)) write(name, content);
  const mistakes = [];
  return { path, home: openHome(path, {}, (error) => mistakes.push(error.block)), write, read, mistakes };
}

/** Sets variables of this process until the test ends. */
export function withVariables(variables: Record<string, string | undefined>): void {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** What a command printed, on either stream. */
export async function printedBy(command: () => Promise<unknown>): Promise<string> {
  const lines: string[] = [];
  const spies = (["log", "error"] as const).map((stream) =>
    vi.spyOn(console, stream).mockImplementation((line) => void lines.push(line)),
  );
  try {
    await command();
    return lines.join("\n");
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}
