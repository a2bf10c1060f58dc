import { Tally } from "../tally.js";
import { KEY_TERMS, keyTermsOf, Leaders, type Vector } from "./neighbours.js";
import type { Text } from "./vectors.js";

/** A smaller cluster is added up afresh whenever it is compared, which costs less than keeping its sum. */
const KEEPS_SUM = 8;
const MOST_MEASURED = 8;
/** Headlines and tweets have fewer words than this. */
const SHORT = 14;

/** Texts that belong together. Their vectors are added up, so one dot product compares a text with them all. */
export class Cluster {
  readonly members: Text[];
  /** The sum of all its members' similarities to one another and to themselves: its sum's length, squared. */
  inner: number;
  private words: number;
  private mergedInto: Cluster | undefined;
  private sum: Tally | undefined;
  private measured: { other: Cluster; size: number; total: number }[] = [];
  private knownKeyTerms: Vector | undefined;

  /** `scratch` has a place for every term. All clusters share it, and leave it empty. */
  constructor(
    first: Text,
    private readonly scratch: Float32Array,
  ) {
    this.members = [first];
    // Set where it is declared, V8 would take it for an integer, and rebuild every cluster at the first merge.
    this.inner = 1;
    this.words = first.words;
    this.knownKeyTerms = first.keyTerms;
  }

  get size(): number {
    return this.members.length;
  }

  get short(): boolean {
    return this.words < SHORT * this.size;
  }

  /** The cluster that now holds this one's texts. */
  get current(): Cluster {
    return this.mergedInto?.current ?? this;
  }

  /** The heaviest terms of the average member. */
  get keyTerms(): Vector {
    if (!this.knownKeyTerms) {
      const { terms, weights } = this.heaviestTerms();
      this.knownKeyTerms = { terms, weights: weights.map((total) => total / this.size) };
    }
    return this.knownKeyTerms;
  }

  /** `between` is what `similarityTo` gave for the two. */
  absorb(other: Cluster, between: number): void {
    for (const text of other.members) this.members.push(text);
    if (this.size >= KEEPS_SUM) {
      const added = this.sum ? other.members : this.members;
      this.sum ??= new Tally(added.reduce((count, { vector }) => count + vector.terms.length, 0));
      for (const { vector } of added) addTo(this.sum, vector);
    }
    this.inner += other.inner + 2 * between;
    this.words += other.words;
    this.knownKeyTerms = undefined;
    this.measured = [];
    other.sum = undefined;
    other.mergedInto = this;
  }

  /** The sum of the similarities between its members and those of a cluster that is no smaller. */
  similarityTo(larger: Cluster): number {
    // Round after round asks about the same pairs, most of which have not changed.
    const known = this.measured.find(({ other }) => other === larger);
    if (known?.size === larger.size) return known.total;
    const total = larger.sum ? this.dot(larger.sum) : this.dotWith(larger.members);
    if (known) Object.assign(known, { size: larger.size, total });
    else if (this.measured.length < MOST_MEASURED)
      this.measured.push({ other: larger, size: larger.size, total });
    return total;
  }

  /** The sum of a text's similarities to each member. */
  totalSimilarity({ vector }: Text): number {
    if (this.sum) return this.sum.dot(vector.terms, vector.weights);
    spread(this.scratch, vector);
    const total = this.members.reduce((sum, member) => sum + dot(this.scratch, member.vector), 0);
    clear(this.scratch, vector);
    return total;
  }

  private dot(sum: Tally): number {
    if (this.sum) return sum.dot(this.sum.codes, this.sum.amounts);
    return this.members.reduce((total, { vector }) => total + sum.dot(vector.terms, vector.weights), 0);
  }

  private dotWith(texts: readonly Text[]): number {
    const { scratch, members } = this;
    for (const { vector } of members) spread(scratch, vector);
    const total = texts.reduce((sum, { vector }) => sum + dot(scratch, vector), 0);
    for (const { vector } of members) clear(scratch, vector);
    return total;
  }

  private heaviestTerms(): Vector {
    if (this.sum) return keyTermsOf({ terms: this.sum.codes, weights: this.sum.amounts });
    const { scratch, members } = this;
    for (const { vector } of members) spread(scratch, vector);
    const heaviest = new Leaders(KEY_TERMS);
    for (const { vector } of members) {
      for (const term of vector.terms) {
        heaviest.offer(term, scratch[term] ?? 0);
        scratch[term] = 0;
      }
    }
    return { terms: heaviest.ids, weights: heaviest.scores };
  }
}

function addTo(sum: Tally, { terms, weights }: Vector): void {
  for (let at = 0; at < terms.length; at++) sum.add(terms[at] ?? 0, weights[at] ?? 0);
}

function spread(scratch: Float32Array, { terms, weights }: Vector): void {
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] ?? 0;
    scratch[term] = (scratch[term] ?? 0) + (weights[at] ?? 0);
  }
}

function dot(scratch: Float32Array, { terms, weights }: Vector): number {
  let total = 0;
  for (let at = 0; at < terms.length; at++) total += (weights[at] ?? 0) * (scratch[terms[at] ?? 0] ?? 0);
  return total;
}

function clear(scratch: Float32Array, { terms }: Vector): void {
  for (let at = 0; at < terms.length; at++) scratch[terms[at] ?? 0] = 0;
}
