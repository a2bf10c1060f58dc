/** An ISO 8601 time in UTC. Two of them compare correctly as strings, in code and in SQL. */
export type Instant = string;

export type Clock = () => Instant;

export const systemClock: Clock = () => new Date().toISOString();

export const NEVER: Instant = "9999-01-01T00:00:00.000Z";

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function after(instant: Instant, seconds: number): Instant {
  return new Date(Date.parse(instant) + seconds * 1000).toISOString();
}

export function secondsBetween(from: Instant, to: Instant): number {
  return (Date.parse(to) - Date.parse(from)) / 1000;
}

export function latest(first: Instant, ...others: (Instant | null | undefined)[]): Instant {
  return others.reduce<Instant>((most, other) => (other && other > most ? other : most), first);
}
