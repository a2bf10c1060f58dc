import type { Worker } from "../../src/dispatch/worker.js";

/** Every `transcriber-<kind>` is this worker. It turns a file into text, and judges nothing. */
export const transcriber: Worker = {
  transcribe: async (...job) => (await import("./audio.js")).transcribeAudio(...job),
  "read-pictures": async (...job) => (await import("./pictures.js")).readPictures(...job),
  "read-document": async (...job) => (await import("./document.js")).readUploadedDocument(...job),
};
