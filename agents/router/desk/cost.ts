import { addUsage, noUsage, type Usage } from "../../../src/domain/assignment.js";
import { priceOf } from "../../../src/domain/budget.js";
import type { Cost, KindOfWork } from "../../../src/domain/message.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { after, DAY } from "../../../src/domain/time.js";
import { groupedBy } from "../../../src/text/grouping/lists.js";
import type { Turn } from "../turn.js";

/** By the first word of a worker's name. */
const kindsOfWork: Record<string, KindOfWork> = {
  router: "talking",
  transcriber: "talking",
  reviewer: "topics",
  retrospective: "topics",
  editor: "research",
  researcher: "research",
  writer: "writing",
  publisher: "adapting",
  checker: "checking",
  fixer: "checking",
};

/** The smallest sum that is shown as it is. */
const CENT = 0.01;

export function costOf(turn: Turn, usages: readonly Usage[]): Cost {
  const usage = usages.reduce(addUsage, noUsage);
  const { model } = turn.settings;
  if (!model.price) return { ...usage, money: null };
  const sum = priceOf(usage, model);
  const { currency } = model.price;
  return { ...usage, money: sum > 0 && sum < CENT ? `<${currency}${CENT}` : `${currency}${sum.toFixed(2)}` };
}

export function tellCost(turn: Turn, { days }: RequestOf<"cost">): void {
  const spending = turn.read("spending", after(turn.now, -days * DAY));
  const kinds = groupedBy(spending, ({ worker }) => kindsOfWork[worker.split("-")[0] ?? ""] ?? "other");
  const parts = [...kinds].map(([work, own]) => ({ work, ...costOf(turn, own) }));
  turn.post({ kind: "cost", days, total: costOf(turn, spending), parts });
}
