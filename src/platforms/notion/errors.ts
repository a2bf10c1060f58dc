import { APIErrorCode, APIResponseError, ClientErrorCode, isHTTPResponseError } from "@notionhq/client";
import { Blocked, describeError } from "../../domain/block.js";

/** The status and code of each answer after which no page exists. */
const REFUSALS = new Set([
  "400 validation_error",
  "401 unauthorized",
  "403 restricted_resource",
  "404 object_not_found",
  "429 rate_limited",
  "529 service_overload",
]);

export function isRefusal(error: unknown): boolean {
  return APIResponseError.isAPIResponseError(error) && REFUSALS.has(`${error.status} ${error.code}`);
}

export function isNotFound(error: unknown): boolean {
  return APIResponseError.isAPIResponseError(error) && error.code === APIErrorCode.ObjectNotFound;
}

/** The page that Notion saved although it answered 503. */
export function committedId(error: unknown): string | undefined {
  if (!isHTTPResponseError(error) || error.status !== 503) return undefined;
  const id = error.additional_data?.committed_resource_id;
  return typeof id === "string" && id ? id : undefined;
}

/** The seconds for which a rate limit says to send nothing. */
export function waitNamedIn({ status, headers }: { status: number; headers: unknown }): number | undefined {
  const seconds = Number((headers as Headers).get("retry-after"));
  return (status === 429 || status === 529) && seconds > 0 ? seconds : undefined;
}

export function explain(error: unknown, token: string): Blocked {
  if (error instanceof Blocked) return error;
  const detail = describeError(error).replaceAll(token, "…").slice(0, 400);
  if (!isHTTPResponseError(error)) return new Blocked("notion-unreachable", { detail }, { transient: true });

  const { status } = error;
  if (status === 429 || status === 529) {
    if (error.additional_data?.rate_limit_reason === "public_api_request_blocked") {
      return new Blocked("notion-access-blocked");
    }
    return new Blocked("notion-busy", {}, { transient: true, retry_after_seconds: waitNamedIn(error) ?? 60 });
  }
  // An answer from a firewall or a proxy says nothing about the token or the database.
  if (error.code === ClientErrorCode.ResponseError && [401, 403, 404].includes(status)) {
    return new Blocked("notion-unreachable", { detail }, { transient: true });
  }
  if (status === 400 && detail.includes("linked database")) return new Blocked("notion-linked-view");
  if (status === 400) return new Blocked("notion-rejected", { detail });
  if (status === 401) return new Blocked("notion-unauthorized");
  if (status === 403) return new Blocked("notion-forbidden", { detail });
  if (status === 404) return new Blocked("notion-not-found");
  const transient = status === 409 || status >= 500;
  return new Blocked("notion-failed", { status: String(status), detail }, { transient });
}
