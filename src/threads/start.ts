import { setFlagsFromString } from "node:v8";
import { Worker, type WorkerOptions } from "node:worker_threads";
import { packagePath } from "../home/package-path.js";

/** Starts a thread on a file of the package. It can be ended at any moment without harm to the desk. */
export function startThread(
  file: string,
  options: Pick<WorkerOptions, "workerData" | "resourceLimits">,
): Worker {
  // Node can abort the whole process if a thread ends while V8 is compiling for it in the background. With this
  // flag, new threads compile for themselves. Those that are running already, the main one among them, do not heed it.
  setFlagsFromString("--no-concurrent-recompilation");
  // Flags such as `--input-type` or a test runner's are the parent's alone, and would stop the thread.
  return new Worker(packagePath(file), { ...options, execArgv: [] });
}
