import { z } from "zod";
import { Invalid, plainText, richText, validate } from "./notion-blocks.js";

export type Property = {
  type: "title" | "rich_text" | "select" | "status" | "multi_select" | "date";
  options?: string[];
};
export type Schema = Record<string, Property>;

/** Text, an option's name or a day as a string; several options as a list; an empty choice as null. */
export type PlainValue = string | string[] | null;

export function notionNextSchema(): Schema {
  return {
    title: { type: "title" },
    type: { type: "select", options: ["Post", "Page", "Notice", "Menu", "SubMenu"] },
    status: { type: "select", options: ["Published", "Invisible", "Draft"] },
    slug: { type: "rich_text" },
    summary: { type: "rich_text" },
    date: { type: "date" },
    category: { type: "select" },
    tags: { type: "multi_select" },
    password: { type: "rich_text" },
    icon: { type: "rich_text" },
  };
}

const option = z.strictObject({
  name: z
    .string()
    .max(100)
    .regex(/^[^,]+$/, "commas are not allowed"),
});
const day = z.strictObject({ start: z.union([z.iso.date(), z.iso.datetime({ offset: true })]) });

export function readProperties(schema: Schema, requested: unknown): Record<string, PlainValue> {
  const entries = Object.entries(validate(z.record(z.string(), z.unknown()), requested, "body.properties"));
  return Object.fromEntries(entries.map(([name, value]) => [name, readProperty(name, schema[name], value)]));
}

function readProperty(name: string, property: Property | undefined, requested: unknown): PlainValue {
  if (!property) throw new Invalid(`${name} is not a property that exists.`);
  const path = `body.properties.${name}`;
  const value = validate(z.record(z.string(), z.unknown()), requested, path)[property.type];
  if (value === undefined) throw new Invalid(`${name} is expected to be ${property.type}.`);
  switch (property.type) {
    case "title":
    case "rich_text":
      return plainText(validate(richText, value, path));
    case "date":
      return validate(day.nullable(), value, path)?.start ?? null;
    case "multi_select":
      return validate(z.array(option).max(100), value, path).map((chosen) => choose(property, chosen.name));
    default:
      return value === null ? null : choose(property, validate(option, value, path).name);
  }
}

function choose(property: Property, name: string): string {
  const existing = property.options?.find((other) => other.toLowerCase() === name.toLowerCase());
  if (existing) return existing;
  if (property.type === "status") throw new Invalid(`Status option "${name}" does not exist.`);
  property.options = [...(property.options ?? []), name];
  return name;
}

const showOption = (name: string) => ({ id: encodeURIComponent(name), name, color: "default" });

export function showSchema(schema: Schema): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(schema).map(([name, { type, options = [] }]) => {
      const details = /select|status/.test(type) ? { options: options.map(showOption) } : {};
      return [name, { id: encodeURIComponent(name), name, description: null, type, [type]: details }];
    }),
  );
}

export function showProperties(schema: Schema, values: Record<string, PlainValue>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(schema).map(([name, { type }]) => [
      name,
      { id: encodeURIComponent(name), type, [type]: showValue(type, [values[name] || []].flat()) },
    ]),
  );
}

function showValue(type: Property["type"], value: string[]): unknown {
  const [first] = value;
  if (type === "multi_select") return value.map(showOption);
  if (type === "title" || type === "rich_text") {
    return richText.parse((first?.match(/.{1,1000}/gsu) ?? []).map((content) => ({ text: { content } })));
  }
  if (!first) return null;
  return type === "date" ? { start: first, end: null, time_zone: null } : showOption(first);
}
