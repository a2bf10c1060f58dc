import { accessSync, constants, mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const MEMORY = "/dev/shm";
const BYTES_NEEDED = 1024 ** 3;

/** A container's is often tiny, and often refuses to run programs, which some tests write. */
function suits(folder: string): boolean {
  const { bavail, bsize } = statfsSync(folder);
  const program = join(folder, "program");
  writeFileSync(program, "", { mode: 0o700 });
  return bavail * bsize >= BYTES_NEEDED && allows(program, constants.X_OK);
}

function allows(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

/**
 * A desk waits for the disk at every commit, which was a third of a test's time. So where the system has
 * a folder in memory, the tests' homes go there. Gives the way to remove them.
 */
export function keepTemporaryFilesInMemory(): (() => void) | undefined {
  if (!allows(MEMORY, constants.W_OK)) return undefined;
  const folder = mkdtempSync(join(MEMORY, "copydesk-"));
  if (suits(folder)) process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
