import { type Block, Blocked, describeError } from "../domain/block.js";
import type { Diagnosis } from "../domain/diagnosis.js";

/** A diagnosis before it is given its part's name. */
export type Finding = Omit<Diagnosis, "part">;

export function passed(code: string, values: Block["values"] = {}): Finding {
  return { status: "pass", finding: { code, values } };
}

export function warning(code: string, values: Block["values"] = {}): Finding {
  return { status: "warn", finding: { code, values } };
}

export function failure(error: unknown): Finding {
  const { code, values } =
    error instanceof Blocked
      ? error.block
      : { code: "doctor-error", values: { detail: describeError(error) } };
  return { status: "fail", finding: { code, values } };
}
