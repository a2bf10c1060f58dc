/** Records of one kind as a decision sees them: what was read, overlaid with what it has changed. */
export class WorkingSet<T, Key extends string | number> {
  private readonly read: ReadonlyMap<Key, T>;
  private readonly written = new Map<Key, T>();

  constructor(
    records: readonly T[],
    private readonly keyOf: (record: T) => Key,
  ) {
    this.read = new Map(records.map((record) => [keyOf(record), record]));
  }

  get(key: Key | undefined): T | undefined {
    return key === undefined ? undefined : (this.written.get(key) ?? this.read.get(key));
  }

  all(): T[] {
    return [...new Map([...this.read, ...this.written]).values()];
  }

  put(record: T): T {
    this.written.set(this.keyOf(record), record);
    return record;
  }

  /** The record as it was read, or undefined if this decision made it. */
  before(record: T): T | undefined {
    return this.read.get(this.keyOf(record));
  }

  changed(): T[] {
    return [...this.written.values()];
  }
}
