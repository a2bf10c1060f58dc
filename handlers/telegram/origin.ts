import type { Context } from "grammy";
import type { Origin } from "../../agents/router/router.js";

export function originOf(context: Context): Required<Origin> {
  return {
    tapped: context.callbackQuery !== undefined,
    updateId: `${context.me.id}:${context.update.update_id}`,
  };
}
