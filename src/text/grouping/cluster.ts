import { Tally } from "../tally.js";
import { keyTermsOf, type Vector } from "./neighbours.js";
import type { Text } from "./vectors.js";

/** A smaller cluster is added up afresh whenever it is compared, which costs less than keeping its sum. */
const KEEPS_SUM = 12;
/** Headlines and tweets have fewer words than this. */
const SHORT = 14;

/** Texts that belong together. Their vectors are added up, so one dot product compares a text with them all. */
export class Cluster {
  readonly members: Text[];
  /** The sum of all its members' similarities to one another and to themselves: its sum's length, squared. */
  inner = 1;
  private chineseMembers: number;
  private words: number;
  private mergedInto: Cluster | undefined;
  private sum: Tally | undefined;
  private knownKeyTerms: Vector | undefined;

  /** `scratch` has a place for every term. All clusters share it, and leave it empty. */
  constructor(
    first: Text,
    private readonly scratch: Float32Array,
  ) {
    this.members = [first];
    this.chineseMembers = first.chinese ? 1 : 0;
    this.words = first.words;
    this.knownKeyTerms = first.keyTerms;
  }

  get size(): number {
    return this.members.length;
  }

  get chinese(): boolean {
    return this.chineseMembers > this.size / 2;
  }

  get short(): boolean {
    return !this.chinese && this.words < SHORT * this.size;
  }

  /** The cluster that now holds this one's texts. */
  get current(): Cluster {
    return this.mergedInto?.current ?? this;
  }

  /** The heaviest terms of the average member. */
  get keyTerms(): Vector {
    if (!this.knownKeyTerms) {
      const { terms, weights } = keyTermsOf(this.summed());
      this.knownKeyTerms = { terms, weights: weights.map((total) => total / this.size) };
    }
    return this.knownKeyTerms;
  }

  /** `between` is what `totalSimilarity` gave for the other's members. */
  absorb(other: Cluster, between: number): void {
    for (const text of other.members) this.members.push(text);
    if (this.size >= KEEPS_SUM) {
      const added = this.sum ? other.members : this.members;
      this.sum ??= new Tally();
      for (const { vector } of added) addTo(this.sum, vector);
    }
    this.inner += other.inner + 2 * between;
    this.chineseMembers += other.chineseMembers;
    this.words += other.words;
    this.knownKeyTerms = undefined;
    other.sum = undefined;
    other.mergedInto = this;
  }

  /** The sum of these texts' similarities to each member. */
  totalSimilarity(texts: readonly Text[]): number {
    const { sum, scratch } = this;
    if (!sum) this.spread();
    let total = 0;
    for (const { vector } of texts) {
      const { terms, weights } = vector;
      for (let at = 0; at < terms.length; at++) {
        const term = terms[at] ?? 0;
        total += (weights[at] ?? 0) * (sum ? sum.get(term) : (scratch[term] ?? 0));
      }
    }
    if (!sum) for (const { vector } of this.members) clear(scratch, vector);
    return total;
  }

  private spread(): void {
    const { scratch } = this;
    for (const { vector } of this.members) {
      const { terms, weights } = vector;
      for (let at = 0; at < terms.length; at++) {
        const term = terms[at] ?? 0;
        scratch[term] = (scratch[term] ?? 0) + (weights[at] ?? 0);
      }
    }
  }

  /** In no order, and with gaps of no weight. */
  private summed(): Vector {
    if (this.sum) return { terms: this.sum.codes, weights: this.sum.amounts };
    this.spread();
    const room = this.members.reduce((count, { vector }) => count + vector.terms.length, 0);
    const summed = { terms: new Int32Array(room), weights: new Float32Array(room) };
    let filled = 0;
    for (const { vector } of this.members) {
      summed.terms.set(vector.terms, filled);
      for (const term of vector.terms) {
        summed.weights[filled++] = this.scratch[term] ?? 0;
        this.scratch[term] = 0;
      }
    }
    return summed;
  }
}

function addTo(sum: Tally, { terms, weights }: Vector): void {
  for (let at = 0; at < terms.length; at++) sum.add(terms[at] ?? 0, weights[at] ?? 0);
}

function clear(scratch: Float32Array, { terms }: Vector): void {
  for (let at = 0; at < terms.length; at++) scratch[terms[at] ?? 0] = 0;
}
