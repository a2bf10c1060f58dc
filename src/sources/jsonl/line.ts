import { z } from "zod";

const objectSchema = z.looseObject({});

/** The object on one line, with its keys in lower case, or undefined where the line holds anything else. */
export function fieldsOn(line: string): Record<string, unknown> | undefined {
  try {
    const fields = Object.entries(objectSchema.parse(JSON.parse(line.trim())));
    return Object.fromEntries(fields.map(([key, value]) => [key.trim().toLowerCase(), value]));
  } catch {
    return undefined;
  }
}
