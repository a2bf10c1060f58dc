import type { Report } from "../../src/domain/assignment.js";
import type { Intent } from "../../src/domain/intent.js";

export type Event =
  /** A tap can be answered on the button itself, where a typed line needs a message. */
  | {
      kind: "intent";
      intent: Intent;
      tapped: boolean;
      /** It is the first on the agenda. */
      planned?: boolean;
    }
  | { kind: "report"; report: Report }
  | { kind: "tick" }
  /** The desk has just started, so whatever was running in it is dead. */
  | { kind: "start" };
