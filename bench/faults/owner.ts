import { setTimeout as sleep } from "node:timers/promises";
import type { BotMessage } from "../../tests/doubles/telegram.js";
import { PATIENCE_MS, POLL_MS } from "./desk.js";
import { allArms } from "./faults.js";
import type { Scene } from "./scene.js";

/** How a run ended, as the owner saw it. */
export type Ending = {
  /** The desk said that it had published, in its records or in the chat. */
  claimed: boolean;
  /** At that moment the post was visible and whole. */
  claimHeld: boolean;
  /** The chat ends on a question for the owner. */
  asked: boolean;
  /** The desk holds the post's id, and had no tap from the owner since the post came to exist. */
  adoptedAlone: boolean;
};

const MOST_ANSWERS = 6;

const RESEND = /Send again/;
const RESEND_BESIDE_SENDER = /the first may still post/;

/** A desk that keeps on sending has failed the run already. */
const MOST_DUPLICATES = 3;

function buttonOn(message: BotMessage, label: RegExp) {
  return message.buttons.find(({ text }) => label.test(text));
}

/** Every press of the run is repeated, if the plan says so: that of Send again as much as the approval. */
function press({ plan, stage, story }: Scene, message: BotMessage, label: RegExp): void {
  const { owner, telegram } = stage.world;
  const button = buttonOn(message, label);
  if (!button?.data) throw new Error(`No button ${label} on: ${message.text}`);
  const { data } = button;
  story.push(`owner taps ${button.text}`);
  const update = owner.press(message, data);

  function repeat(): void {
    if (plan.faults.includes("repeated taps")) owner.press(message, data);
    if (plan.faults.includes("repeated updates")) telegram.repeat(update);
  }
  repeat();
  setTimeout(repeat, plan.moment * 300).unref();
}

/** Once in a run, and only on the button that says what it risks. */
function mayResendBesideSender(scene: Scene, question: BotMessage): boolean {
  return (
    scene.plan.isHasty && !scene.wasResentBesideSender && Boolean(buttonOn(question, RESEND_BESIDE_SENDER))
  );
}

/** Writes the post, sets the faults and approves. */
export async function approve(scene: Scene): Promise<void> {
  const { world, desk, workers } = scene.stage;
  const { title, body, mark } = scene.text;
  await workers?.ready();
  desk.setWaits();
  world.owner.send(`/post # ${title}\n${body}`);
  const preview = await desk.until("the preview", () =>
    world.owner.messages.findLast((message) => message.text.includes(mark) && buttonOn(message, /^✅/)),
  );
  scene.topic = Number(/preview of #(\d+)/.exec(preview.text)?.[1]);
  for (const name of scene.plan.faults) {
    await allArms[name](scene, () => {
      scene.struck.add(name);
      scene.story.push(name);
    });
  }
  press(scene, preview, /^✅/);
}

/** Answers the desk until the post is out, or until nothing is left that a careful owner could do. */
export async function seeThrough(scene: Scene): Promise<Ending> {
  const { topic } = scene;
  const { world, desk, target, workers } = scene.stage;
  const isAboutTopic = ({ text }: BotMessage) => new RegExp(`#${topic}\\b`).test(text);
  const lastSaid = (wanted: (message: BotMessage) => boolean) =>
    world.owner.messages.findLast((message) => wanted(message) && isAboutTopic(message));
  const answered = new Set<BotMessage>();
  let helped = false;

  /** False if there is nothing more to try. */
  async function answer(question: BotMessage): Promise<boolean> {
    const exists = scene.posts().length > 0;
    if (answered.size >= MOST_ANSWERS || (exists && helped)) return false;
    answered.add(question);
    scene.story.push(`asked: ${question.text.replaceAll("\n", " ")}`);
    if (scene.isLoggedOut) {
      scene.story.push("owner logs in");
      await target.service?.logIn(scene.stage);
      scene.isLoggedOut = false;
      if (target.service?.resumesAfterLogin) return true;
    }
    // Asked again, since a login takes time.
    const maySendAgain = scene.posts().length === 0 && !scene.isOnItsWay;
    helped ||= !maySendAgain;
    press(scene, question, maySendAgain && buttonOn(question, RESEND) ? RESEND : /Retry|Look again/);
    return true;
  }

  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(POLL_MS)) {
    desk.assertAlive();
    workers?.assertAlive();
    const wasFrozen = scene.isSenderFrozen;
    const { publication, isWorking, isTroubled, hasSaidAll } = await desk.read(topic);
    const posts = scene.posts();
    const told = lastSaid(({ text }) => text.includes("1 of 1 published")) !== undefined;
    const question =
      isTroubled && hasSaidAll
        ? lastSaid(({ text, buttons }) => text.startsWith("⛔") && buttons.length > 0)
        : undefined;
    const ending = {
      claimed: told || publication?.state === "success",
      claimHeld: posts.some(({ visible, whole }) => visible && whole),
      asked: question !== undefined,
      adoptedAlone:
        !helped && posts.some(({ id, visible }) => id === publication?.notes.remote_id && (told || !visible)),
    };

    if (ending.claimed && (!ending.claimHeld || (told && hasSaidAll))) return ending;
    if (Date.now() > deadline || scene.duplicates() >= MOST_DUPLICATES) {
      scene.story.push(`given up in ${publication?.state}, after: ${world.owner.messages.at(-1)?.text}`);
      return ending;
    }
    if (!question || answered.has(question)) continue;
    if (wasFrozen) {
      if (!mayResendBesideSender(scene, question)) continue;
      answered.add(question);
      helped = true;
      scene.wasResentBesideSender = true;
      press(scene, question, RESEND_BESIDE_SENDER);
      continue;
    }
    if (scene.onAsked) {
      scene.onAsked();
      scene.onAsked = undefined;
      continue;
    }
    // While a post can be found, the desk has all its later searches before the owner steps in.
    const mayYetFind = scene.canBeListed() && isWorking && !scene.isLoggedOut;
    if (!mayYetFind && !scene.isOnItsWay && !(await answer(question))) return ending;
  }
}
