import { examineSearch } from "../../doctor/search.js";
import { engines } from "../../search/engines.js";
import { unspaced } from "../../text/pasted.js";
import type { Setup } from "./setup.js";

export async function offerSearch(setup: Setup): Promise<void> {
  const { dialogue } = setup;
  if (!(await dialogue.confirm(dialogue.say("setup-search"), false))) return;
  const name = await dialogue.choose(
    dialogue.say("setup-search-which"),
    engines.map(({ name, title }) => [name, dialogue.say("setup-search-choice", { name, site: title })]),
  );
  const { variable = "", is } = engines.find((service) => service.name === name)?.needs ?? {};
  await setup.settle({
    service: "SEARCH",
    async ask() {
      const current = setup.home.env()[variable];
      const typed = await (is === "key"
        ? dialogue.askSecret("setup-search-key", current)
        : dialogue.ask("setup-search-address", { current }));
      setup.save({ [variable]: unspaced(typed) });
      return typed !== "";
    },
    attempt: (reach) => examineSearch(reach, name),
  });
}
