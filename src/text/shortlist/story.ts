import type { Precedent } from "../../domain/precedent.js";
import type { Appraisal } from "./appraisal.js";

/** One text, in the best of its copies and translations. */
export type Original = { best: Appraisal; copies: Appraisal[] };

/** Texts that tell one story, and what the owner has seen or published of it before. */
export type Story = { originals: Original[]; precedent: Precedent | undefined };
