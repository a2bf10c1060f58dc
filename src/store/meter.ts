import { book, emptyLedger, type Ledger, type Meter, withTokens } from "../domain/budget.js";
import type { Settings } from "../domain/settings.js";
import type { Clock } from "../domain/time.js";
import { exclusively } from "./database.js";
import { readFact, writeFact } from "./facts.js";
import type { Db } from "./tables.js";

export function readLedger(db: Db): Promise<Ledger> {
  return readFact(db, "ledger", emptyLedger);
}

/** The ledger is in the store, so that calls made side by side, or on two machines, share one budget. */
export function openMeter(db: Db, settings: Settings, clock: Clock): Meter {
  let bookedOn = "";

  function change(edit: (ledger: Ledger) => Ledger): Promise<Ledger> {
    return exclusively(db, async (transaction) => {
      const ledger = edit(await readLedger(transaction));
      await writeFact(transaction, "ledger", ledger);
      return ledger;
    });
  }

  return {
    async reserve(tokens) {
      const { day, refused_under } = await change((ledger) => book(ledger, tokens, settings, clock()));
      bookedOn = day;
      return refused_under === null;
    },
    async settle(reserved, used) {
      await change((ledger) =>
        ledger.day === bookedOn ? withTokens(withTokens(ledger, reserved, -1), used) : ledger,
      );
    },
  };
}
