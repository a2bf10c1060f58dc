import type { Vector } from "./neighbours.js";

/** Spreads neighbouring term numbers over the table. */
const GOLDEN_RATIO = 0x9e3779b1;
const FIRST_BITS = 1;

/**
 * A sum of vectors, as a hash table in two flat arrays. A `Map` puts each weight in an object of its own,
 * and most of grouping's time went to making and following those. A slot with no weight is free.
 */
export class Sum {
  private bits = FIRST_BITS;
  private table = emptyTable(FIRST_BITS);
  private filled = 0;

  /** In no order, and with gaps of no weight. */
  get vector(): Vector {
    return this.table;
  }

  add({ terms, weights }: Vector): void {
    this.makeRoom(terms.length);
    for (let at = 0; at < terms.length; at++) this.addTerm(terms[at] ?? 0, weights[at] ?? 0);
  }

  dot({ terms, weights }: Vector): number {
    let total = 0;
    for (let at = 0; at < terms.length; at++) {
      total += (weights[at] ?? 0) * (this.table.weights[this.slotOf(terms[at] ?? 0)] ?? 0);
    }
    return total;
  }

  private addTerm(term: number, weight: number): void {
    if (weight === 0) return;
    const { terms, weights } = this.table;
    const slot = this.slotOf(term);
    const before = weights[slot] ?? 0;
    if (before === 0) this.filled++;
    terms[slot] = term;
    weights[slot] = before + weight;
  }

  private slotOf(term: number): number {
    const { terms, weights } = this.table;
    let slot = Math.imul(term, GOLDEN_RATIO) >>> (32 - this.bits);
    while (weights[slot] !== 0 && terms[slot] !== term) slot = (slot + 1) & (terms.length - 1);
    return slot;
  }

  /** Half the slots stay free, so that a search soon ends. */
  private makeRoom(more: number): void {
    const needed = 2 * (this.filled + more);
    const { terms, weights } = this.table;
    if (needed <= terms.length) return;
    this.bits = Math.ceil(Math.log2(needed));
    this.table = emptyTable(this.bits);
    this.filled = 0;
    for (let at = 0; at < terms.length; at++) this.addTerm(terms[at] ?? 0, weights[at] ?? 0);
  }
}

function emptyTable(bits: number): Vector {
  return { terms: new Int32Array(1 << bits), weights: new Float32Array(1 << bits) };
}
