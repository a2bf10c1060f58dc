import type { Reply, Request, Server } from "../../tests/doubles/server.js";
import type { World } from "../../tests/support/world.js";

/** `mark` is in the title and the body, and in no other run's text. */
export type Text = { mark: string; title: string; body: string };

/** A post as the double holds it. It is `listable` if a search would show it once any delay is over. */
export type Post = { id: string; listable: boolean; visible: boolean; whole: boolean };

/** Where and how a platform's double can fail. */
export type Service = {
  server: Server;
  isCreation(request: Request): boolean;
  /** Any request that a publisher depends on. */
  isStep(request: Request): boolean;
  isSearch(request: Request): boolean;
  /** How many requests follow the creating one when all goes well. */
  finishingSteps: number;
  serverError: Reply;
  tooMany: Reply;
  /** Just long enough to reach the creating request. */
  shortWaits: { answer_seconds: number; deadline_seconds: number };
  setListDelay(ms: number): void;
  expireLogin(): void;
  logIn(stage: {
    world: World;
    desk: { until<T>(what: string, find: () => T): Promise<T> };
  }): void | Promise<void>;
  /** Blocked posts go on after a login without a tap. */
  resumesAfterLogin?: boolean;
};

/** One platform, as the campaign sees it. The folder has no service. */
export type Target = {
  name: string;
  settings?: Record<string, unknown>;

  service?: Service;
  posts(text: Text): Post[];
};

/** Platforms part paragraphs in their own ways. */
export function squeeze(text: string): string {
  return text.replaceAll(/\s+/g, " ").trim();
}

/** A key that the service turns away with `refusal` until the owner has put it right. */
export function revocableKey(server: Server, refusal: Reply): Pick<Service, "expireLogin" | "logIn"> {
  let isRevoked = false;
  return {
    expireLogin() {
      isRevoked = true;
      server.fail({ match: () => isRevoked, when: "before", times: Number.POSITIVE_INFINITY, do: refusal });
    },
    logIn() {
      isRevoked = false;
    },
  };
}
