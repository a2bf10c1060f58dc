import type { Worker } from "../../src/dispatch/worker.js";
import type { Platform } from "../../src/platforms/platform.js";
import { look, send } from "./send.js";

/** Every publisher is this worker, with its platform's adapter. Its skill arrives in the assignment. */
export function createPublisher(platform: Platform): Worker {
  return {
    // Sending must not wait for the model's client to load.
    adapt: async (brief, workplace) => (await import("./adapt.js")).adapt(platform, brief, workplace),
    send: (brief, workplace) => send(platform, brief, workplace),
    look: (brief, workplace) => look(platform, brief, workplace),
  };
}
