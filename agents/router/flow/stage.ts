import type { Assignment } from "../../../src/domain/assignment.js";
import type { Block } from "../../../src/domain/block.js";
import type { Output, Task } from "../../../src/domain/jobs.js";
import type { Turn } from "../turn.js";

/** What the Router does with the end of one task. */
export type Stage<T extends Task> = {
  done(turn: Turn, assignment: Assignment, output: Output<T>): void;
  /**
   * The stage's own way on from a block, which settles the assignment. Without one, or when it returns
   * false, the block is put to the owner and the assignment waits.
   */
  stopped?(turn: Turn, assignment: Assignment, block: Block): boolean;
  /** Whether the assignment may run again at all. By default it may. */
  mayRerun?(turn: Turn, assignment: Assignment): boolean;
  /** A failure is not worth a retry: the stage has a slower way of its own, or can do without. */
  noRetries?: true;
  /** For a result that came after its attempt was given up. Other stages ignore those. */
  late?(turn: Turn, assignment: Assignment, output: Output<T> | undefined): void;
};
