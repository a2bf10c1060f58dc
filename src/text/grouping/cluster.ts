import { keyTermsOf, type Vector } from "./neighbours.js";
import { Sum } from "./sum.js";
import type { Text } from "./vectors.js";

/** Texts that belong together. Their vectors are added up, so one dot product compares a text with them all. */
export class Cluster {
  readonly members: Text[];
  private chineseMembers: number;
  private mergedInto: Cluster | undefined;
  private knownSum: Sum | undefined;
  private knownKeyTerms: Vector | undefined;

  constructor(first: Text) {
    this.members = [first];
    this.chineseMembers = first.chinese ? 1 : 0;
    this.knownKeyTerms = first.keyTerms;
  }

  get size(): number {
    return this.members.length;
  }

  get chinese(): boolean {
    return this.chineseMembers > this.size / 2;
  }

  /** The cluster that now holds this one's texts. */
  get current(): Cluster {
    return this.mergedInto?.current ?? this;
  }

  /** The heaviest terms of the average member. */
  get keyTerms(): Vector {
    if (!this.knownKeyTerms) {
      const { terms, weights } = keyTermsOf(this.sum.vector);
      this.knownKeyTerms = { terms, weights: weights.map((total) => total / this.size) };
    }
    return this.knownKeyTerms;
  }

  absorb(other: Cluster): void {
    const { sum } = this;
    for (const text of other.members) {
      sum.add(text.vector);
      this.members.push(text);
    }
    this.chineseMembers += other.chineseMembers;
    this.knownKeyTerms = undefined;
    other.knownSum = undefined;
    other.mergedInto = this;
  }

  /** The sum of a text's similarities to each member. */
  totalSimilarity({ vector }: Text): number {
    return this.sum.dot(vector);
  }

  /** Made when first needed: most texts join another cluster before that. */
  private get sum(): Sum {
    if (!this.knownSum) {
      this.knownSum = new Sum();
      for (const { vector } of this.members) this.knownSum.add(vector);
    }
    return this.knownSum;
  }
}
