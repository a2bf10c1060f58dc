/** Chinese terms that the dictionary lacks, each with its senses as English stems. */
export type LearntTerms = [chinese: string, senses: string[][]][];
