import { Blocked } from "../domain/block.js";

/** Redraws a picture of a QR code in text, black on white whatever the terminal's colours. */
export async function qrForTerminal(png: Uint8Array): Promise<string> {
  const [{ PNG }, { default: jsqr }, { default: qrcode }] = await Promise.all([
    import("pngjs"),
    import("jsqr"),
    import("qrcode"),
  ]);
  const { data, width, height } = PNG.sync.read(Buffer.from(png));
  const code = jsqr.default(new Uint8ClampedArray(data), width, height);
  if (!code) throw new Blocked("qr-unreadable", {}, { login: true });
  return qrcode.toString(code.data, { type: "terminal", small: true, errorCorrectionLevel: "L" });
}
