import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder of notes that lives for one test. */
export function vaultOf(files: Record<string, string | Buffer>) {
  const path = mkdtempSync(join(tmpdir(), "vault-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  function write(more: Record<string, string | Buffer>): void {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), content);
    }
  }
  write(files);
  return {
    path,
    write,
    file: (name: string) => join(path, name),
    remove: (name: string) => rmSync(join(path, name)),
  };
}

/** Every byte under a folder, as text. */
export function bytesUnder(folder: string): string {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name))
    .filter((file) => statSync(file).isFile())
    .map((file) => readFileSync(file, "utf8"))
    .join("\n");
}
