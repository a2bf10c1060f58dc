import { keyTermsOf, type Vector } from "./neighbours.js";
import type { Text } from "./vectors.js";

type Sum = Map<number, number>;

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
      const totals = new Float32Array(this.sum.values());
      const { terms, weights } = keyTermsOf({ terms: new Int32Array(this.sum.keys()), weights: totals });
      this.knownKeyTerms = { terms, weights: weights.map((total) => total / this.size) };
    }
    return this.knownKeyTerms;
  }

  absorb(other: Cluster): void {
    const { sum } = this;
    for (const text of other.members) {
      addUp(sum, text.vector);
      this.members.push(text);
    }
    this.chineseMembers += other.chineseMembers;
    this.knownKeyTerms = undefined;
    other.knownSum = undefined;
    other.mergedInto = this;
  }

  /** The sum of a text's similarities to each member. */
  totalSimilarity({ vector: { terms, weights } }: Text): number {
    const { sum } = this;
    let total = 0;
    for (let at = 0; at < terms.length; at++) total += (weights[at] ?? 0) * (sum.get(terms[at] ?? 0) ?? 0);
    return total;
  }

  /** Made when first needed: most texts join another cluster before that. */
  private get sum(): Sum {
    if (!this.knownSum) {
      this.knownSum = new Map();
      for (const { vector } of this.members) addUp(this.knownSum, vector);
    }
    return this.knownSum;
  }
}

function addUp(sum: Sum, { terms, weights }: Vector): void {
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] ?? 0;
    sum.set(term, (sum.get(term) ?? 0) + (weights[at] ?? 0));
  }
}
