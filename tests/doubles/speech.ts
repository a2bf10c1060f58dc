import type { Upload } from "./body.js";
import { json, type Reply, type Request, startServer } from "./server.js";

const KEY = "sk-speech-0123456789abcdefghijklmn";
const ENDINGS = /\.(flac|mp3|mp4|mpeg|mpga|m4a|ogg|opus|wav|webm)$/;

function refuse(status: number, message: string): Reply {
  return json({ error: { message, type: "invalid_request_error" } }, status);
}

/** A speech service in the multipart form and in Qwen's. It hears the next of `words`, and nothing once they run out. */
export async function startSpeech() {
  const words: string[] = [];
  const recordings: Buffer[] = [];

  function hear(bytes: Buffer): string {
    recordings.push(bytes);
    return words.shift() ?? "";
  }

  function multipart({ model, file, ...rest }: Request["body"]): Reply {
    const { name = "", bytes } = (file ?? {}) as Upload;
    if (String(model).startsWith("qwen")) return refuse(404, "Not found");
    if (!model || Object.keys(rest).length > 0) return refuse(400, "Only `file` and `model` are taken");
    return ENDINGS.test(name) ? json({ text: hear(bytes) }) : refuse(400, "file must be of a known type");
  }

  function qwen({ model, messages }: Request["body"]): Reply {
    const { type, input_audio } = messages?.[0]?.content?.[0] ?? {};
    const base64 = /^data:audio\/\w+;base64,(.+)/.exec(input_audio?.data)?.[1];
    if (model !== "qwen3-asr-flash" || type !== "input_audio" || !base64) return refuse(400, "Bad input");
    return json({
      choices: [{ message: { role: "assistant", content: hear(Buffer.from(base64, "base64")) } }],
    });
  }

  const server = await startServer(({ path, headers, body }) => {
    if (headers.authorization !== `Bearer ${KEY}`) return refuse(401, "Incorrect API key provided.");
    if (path === "/v1/audio/transcriptions") return multipart(body);
    return path === "/v1/chat/completions" ? qwen(body) : refuse(404, "Not found");
  });
  const env = { SPEECH_BASE_URL: `${server.url}/v1`, SPEECH_API_KEY: KEY, SPEECH_MODEL: "whisper-1" };
  return { ...server, env, words, recordings };
}
