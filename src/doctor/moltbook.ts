import { modelFor } from "../model/choice.js";
import { moltbook } from "../platforms/moltbook/index.js";
import { readAccount } from "../platforms/moltbook/posts.js";
import { requireClaimed, requireSubmolt, submoltOf } from "../platforms/moltbook/readiness.js";
import type { Reach } from "../platforms/platform.js";
import { type Finding, passed, warning } from "./finding.js";

export async function examineMoltbook(reach: Reach): Promise<Finding[]> {
  const { settings, env } = reach;
  if (!moltbook.profile(settings, env)) return [];
  const submolt = submoltOf(settings);
  await requireClaimed(reach);
  const { name } = await readAccount(reach);
  await requireSubmolt(submolt, reach);
  const claimed = passed("doctor-moltbook", { account: name, submolt });
  return modelFor("publisher", settings, env) ? [claimed] : [claimed, warning("doctor-moltbook-no-model")];
}
