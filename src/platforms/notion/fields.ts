import type { CreatePageParameters, PageObjectResponse } from "@notionhq/client";
import { DateTime } from "luxon";
import { Blocked } from "../../domain/block.js";
import type { Settings } from "../../domain/settings.js";
import type { Sending } from "../platform.js";
import type { DataSource } from "./database.js";
import { categoryOptions, tagOptions } from "./options.js";

/** Each field that can be mapped, and the types that its property may have, the usual one first. */
const PROPERTY_TYPES = {
  status: ["select", "status"],
  type: ["select"],
  slug: ["rich_text"],
  summary: ["rich_text"],
  date: ["date"],
  category: ["select"],
  tags: ["multi_select"],
} as const;

type MappedName = keyof typeof PROPERTY_TYPES;
type Properties = NonNullable<CreatePageParameters["properties"]>;

/** One of our fields, and the property that holds it in the owner's database. */
export type Field = {
  name: "title" | MappedName;
  property: string;
  type: "title" | (typeof PROPERTY_TYPES)[MappedName][number];
};

/** A field's value as a list: empty where it has none, and longer than one only for tags. */
export type Values = Record<Field["name"], string[]>;

/** Throws for the first property that is missing or could not hold its field. */
export function mapFields(source: DataSource, { fields, values }: Settings["notion"]): Field[] {
  const mapped: Field[] = Object.entries(source.properties)
    .filter(([, { type }]) => type === "title")
    .map(([property]) => ({ name: "title", property, type: "title" }));

  for (const name of Object.keys(PROPERTY_TYPES) as MappedName[]) {
    const property = fields[name];
    if (property === null) continue;
    const field = mapField(source, name, property);
    if (mapped.some((other) => other.property === property)) {
      throw new Blocked("notion-property-shared", { name: property });
    }
    mapped.push(field);
  }

  // A select makes its options as they are needed; a status does not.
  const status = source.properties[fields.status];
  if (status?.type === "status") {
    const present = status.status.options.map(({ name }) => name);
    const option = [values.draft, values.published].find((wanted) => !present.includes(wanted));
    if (option) throw new Blocked("notion-option-missing", { name: fields.status, option });
  }
  return mapped;
}

function mapField({ properties }: DataSource, name: MappedName, property: string): Field {
  const facts = { field: name, name: property, type: PROPERTY_TYPES[name][0] };
  const found = properties[property]?.type;
  if (!found) {
    throw new Blocked("notion-property-missing", { ...facts, present: Object.keys(properties).join(", ") });
  }
  const type = PROPERTY_TYPES[name].find((allowed) => allowed === found);
  if (!type) throw new Blocked("notion-property-type", { ...facts, found });
  return { name, property, type };
}

/** The post's day in the owner's time zone, such as 2026-11-02. */
export function dayOf({ date, settings }: Sending): string {
  return DateTime.fromISO(date, { zone: settings.timezone }).toISODate() ?? date.slice(0, 10);
}

/** What the finished page holds. */
export function valuesOf(sending: Sending, slug: string): Values {
  const { text, settings } = sending;
  const unlessEmpty = (value: string) => (value.trim() ? [value.trim().replace(/\r\n?/g, "\n")] : []);
  return {
    title: unlessEmpty(text.title),
    status: [settings.notion.values.published],
    type: [settings.notion.values.post],
    slug: slug ? [slug] : [],
    summary: unlessEmpty(text.summary),
    date: [dayOf(sending)],
    category: categoryOptions(text.category),
    tags: tagOptions(text.tags),
  };
}

export function propertiesOf(fields: readonly Field[], values: Values): Properties {
  return Object.fromEntries(fields.map(({ name, property, type }) => [property, write(type, values[name])]));
}

function write(type: Field["type"], value: string[]): Properties[string] {
  const [first] = value;
  switch (type) {
    case "title":
      return { title: value.map((content) => ({ text: { content } })) };
    case "rich_text":
      return { rich_text: value.map((content) => ({ text: { content } })) };
    case "select":
      return { select: first ? { name: first } : null };
    case "status":
      return { status: first ? { name: first } : null };
    case "multi_select":
      return { multi_select: value.map((name) => ({ name })) };
    case "date":
      return { date: first ? { start: first } : null };
  }
}

export function read(page: PageObjectResponse, field: Pick<Field, "property">): string[] {
  const property = page.properties[field.property];
  switch (property?.type) {
    case "title":
      return joined(property.title);
    case "rich_text":
      return joined(property.rich_text);
    case "select":
      return property.select ? [property.select.name] : [];
    case "status":
      return property.status ? [property.status.name] : [];
    case "multi_select":
      return property.multi_select.map(({ name }) => name);
    case "date":
      return [property.date?.start, property.date?.end].filter((day) => typeof day === "string");
    default:
      return [];
  }
}

/** The fields that a writer fills in. Any page has a title; a property that it lacks reads as empty. */
export function writtenFields(page: PageObjectResponse, { fields }: Settings["notion"]) {
  const title = Object.keys(page.properties).find((name) => page.properties[name]?.type === "title");
  const held = (property?: string | null) => (property ? read(page, { property }) : []);
  return {
    title: held(title).join(""),
    summary: held(fields.summary).join(""),
    slug: held(fields.slug).join(""),
    category: held(fields.category)[0] ?? "",
    tags: held(fields.tags),
  };
}

function joined(pieces: { plain_text: string }[]): string[] {
  const text = pieces.map(({ plain_text }) => plain_text).join("");
  return text ? [text] : [];
}

export function holds(page: PageObjectResponse, field: Field, values: Values): boolean {
  return isSameValue(field, read(page, field), values[field.name]);
}

export function isSameValue(field: Field, one: string[], other: string[]): boolean {
  // An existing option keeps its own spelling. The blog minds that only in the status and the type.
  const isLabel = field.name === "category" || field.name === "tags";
  const key = (value: string[]) =>
    JSON.stringify(isLabel ? value.map((name) => name.toLowerCase()).sort() : value);
  return key(one) === key(other);
}
