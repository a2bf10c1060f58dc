import { failure, passed } from "../../doctor/finding.js";
import { tryModel } from "../../doctor/model.js";
import { baseUrlOf, listModels } from "../../model/endpoint.js";
import type { Reach } from "../../platforms/platform.js";
import { endpointIn, unspaced } from "./pasted.js";
import { presets } from "./presets.js";
import type { Setup } from "./setup.js";

const presetAt = (address: string) => presets.find((preset) => preset.address === address);

async function askForAddress({ dialogue, home }: Setup): Promise<string | undefined> {
  const env = home.env();
  const current = env.OPENAI_BASE_URL || env.OPENAI_API_KEY ? baseUrlOf(env) : undefined;
  const named = presets.map(({ provider, address, isLocal }): [string, string] => [
    address,
    dialogue.say(isLocal ? "setup-local-provider" : "setup-provider", { provider }),
  ]);
  const kept: [string, string][] = current ? [["keep", dialogue.say("setup-keep", { value: current })]] : [];
  const choice = await dialogue.choose(dialogue.say("setup-which-provider"), [
    ...kept,
    ...named,
    ["custom", dialogue.say("setup-custom-provider")],
    ["later", dialogue.say("setup-later")],
  ]);
  if (choice === "keep") return current;
  if (choice === "later") return undefined;
  if (choice !== "custom") return choice;
  const complain = (typed: string) => (typed === "" || endpointIn(typed) ? undefined : "setup-bad-address");
  return endpointIn(await dialogue.ask("setup-address", { complain }));
}

async function askForEndpoint(setup: Setup): Promise<boolean> {
  const address = await askForAddress(setup);
  if (!address) return false;
  const env = setup.home.env();
  const isSame = URL.parse(baseUrlOf(env))?.origin === new URL(address).origin;
  const [name] = ["OPENAI_API_KEY", "OPENAI_BASE_URL"].filter((variable) => setup.processEnv[variable]);
  if (name && !isSame) {
    setup.dialogue.tell("setup-shell-model", { name });
    return false;
  }
  // One provider's key must never be sent to another, so a saved key and its address change together.
  if (!env.OPENAI_API_KEY) setup.save({ OPENAI_BASE_URL: address });
  const preset = presetAt(address);
  const saved = (isSame && env.OPENAI_API_KEY) || "";
  const key = preset?.isLocal ? saved : unspaced(await setup.dialogue.askSecret("setup-key", saved));
  setup.save({ OPENAI_BASE_URL: address, OPENAI_API_KEY: key, ...(!isSame && { COPYDESK_MODEL: "" }) });
  // A server of the owner's own may need no key.
  return key !== "" || !preset || preset.isLocal === true;
}

/** Relays are often given without their `/v1`. An endpoint with no list at all may still work. */
async function findModels(setup: Setup, { env, signal }: Reach): Promise<string[]> {
  const models = await listModels(env, signal);
  if (models || URL.parse(baseUrlOf(env))?.pathname !== "/") return models ?? [];
  const versioned = { OPENAI_BASE_URL: new URL("/v1", baseUrlOf(env)).href };
  const underV1 = await listModels({ ...env, ...versioned }, signal);
  if (underV1) setup.save(versioned);
  return underV1 ?? [];
}

async function askForName({ dialogue, home }: Setup, listed: string[]): Promise<string> {
  const current = home.env().COPYDESK_MODEL || home.settings().model.name;
  if (listed.length > 0) {
    const names = [...new Set([...(current ? [current] : []), ...listed])];
    const choice = await dialogue.choose(
      dialogue.say("setup-which-model"),
      [["", dialogue.say("setup-type-model")], ...names.map((name): [string, string] => [name, name])],
      names[0],
    );
    if (choice) return choice;
  }
  return dialogue.ask("setup-model-name", { current });
}

export async function setUpModel(setup: Setup): Promise<void> {
  let listed: string[] = [];
  const hasEndpoint = await setup.settle({
    service: "MODEL",
    ask: () => askForEndpoint(setup),
    suspectsProxy: () => !presetAt(baseUrlOf(setup.home.env()))?.isLocal,
    async attempt(reach) {
      try {
        listed = await findModels(setup, reach);
        return [passed("setup-models", { count: `${listed.length}` })];
      } catch (error) {
        return [failure(error)];
      }
    },
  });
  if (!hasEndpoint) return;

  let model = "";
  await setup.settle({
    service: "MODEL",
    async ask() {
      model = await askForName(setup, listed);
      // A name that copydesk.yaml holds stays there, where the chat can change it.
      setup.save({ COPYDESK_MODEL: model === setup.home.settings().model.name ? "" : model });
      return model !== "";
    },
    attempt: async (reach) => [await tryModel(model, reach)],
  });
}
