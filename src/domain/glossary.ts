/** A Chinese term, one sense that the dictionary lacks for it as English stems, and the note that taught it, if one did. */
export type LearntTerm = [chinese: string, sense: string[], item_id?: string];

/** Oldest first. */
export type LearntTerms = LearntTerm[];
