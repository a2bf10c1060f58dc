import type { Job } from "../../src/dispatch/worker.js";
import { Blocked } from "../../src/domain/block.js";
import { transcribe } from "../../src/model/speech.js";
import { screened } from "./screening.js";

export const transcribeAudio: Job<"transcribe"> = async (
  { material, settings },
  { env, signal, readAttachment },
) => {
  const [file] = material.files;
  const words =
    file && (await transcribe({ ...file, bytes: await readAttachment(file.id) }, { settings, env, signal }));
  if (!words || !/[\p{L}\p{N}]/u.test(words)) throw new Blocked("audio-silent");
  return screened(words, material.whose, env);
};
