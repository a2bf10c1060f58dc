import type { Report } from "../../src/domain/assignment.js";
import type { Stall } from "../../src/domain/facts.js";
import type { Intent } from "../../src/domain/intent.js";
import type { Phrase } from "../../src/domain/message.js";
import type { TickStep } from "./tick.js";

export type Event =
  /** A tap can be answered on the button itself, where a typed line needs a message. */
  | {
      kind: "intent";
      intent: Intent;
      tapped: boolean;
      /** It is the first on the agenda. */
      planned?: boolean;
      /** What was left out of it before it got here. */
      remarks?: Phrase[];
    }
  | { kind: "report"; report: Report }
  /** With `step`, that step alone. */
  | { kind: "tick"; step?: TickStep }
  /** These steps have just failed, and the others have not. */
  | { kind: "stalled"; stalls: Stall[] }
  /** The desk has just started, so whatever was running in it is dead. */
  | { kind: "start" };
