import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { Blocked } from "../domain/block.js";
import type { Language } from "../domain/settings.js";
import type { Home } from "../home/home.js";
import { packagePath } from "../home/package-path.js";

const FINE = 0;
const PROBLEM = 1;
const BAD_INPUT = 2;

async function language(): Promise<Language> {
  return (await import("../home/settings-file.js")).machineLanguage(process.env);
}

/** Each command loads its own code, so that none pays for the others. */
function defineCommands(onProblem: () => void): Command {
  const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };
  const program = new Command("copydesk")
    .description(
      "A one-person editorial desk. Starts the Telegram bot where there is a token, else the terminal chat.",
    )
    .version(version)
    .option("--home <directory>", "where the desk keeps its settings and its database")
    .exitOverride()
    .showHelpAfterError();
  const path = async (): Promise<string> =>
    (await import("../home/home.js")).homePath(program.opts<{ home?: string }>().home, process.env);
  const home = async (): Promise<Home> =>
    (await import("../home/home.js")).openHome(await path(), process.env);

  program.action(async () => (await import("./run.js")).runDesk(await path(), { terminal: false }));
  program
    .command("chat")
    .description("chat in the terminal; piped lines run one by one")
    .action(async () => (await import("./run.js")).runDesk(await path(), { terminal: true }));
  program
    .command("collect <source>")
    .description("print the items of one feed, page, log, folder of notes or JSON Lines file")
    .requiredOption("--dry-run", "store nothing (to follow a source, say /add in the chat)")
    .action(async (source: string) => (await import("./collect.js")).collectDryRun(await home(), source));
  program
    .command("group <file>")
    .description("group JSON Lines of {id, title, text} as the reviewer does")
    .action(async (file: string) => (await import("./group.js")).groupFile(file));
  program
    .command("check <file>")
    .description("check an article's text, links and front matter; exits with 1 if it does not pass")
    .option("--json", "print {passed, rows}")
    .option("--offline", "ask no site and no model")
    .action(async (file: string, options: { json?: boolean; offline?: boolean }) => {
      if (!(await (await import("./check.js")).printCheck(await home(), file, options))) onProblem();
    });
  program
    .command("demo")
    .description("see the desk at work on examples, with no key, network or model")
    .action(async () => {
      if (!(await (await import("./demo.js")).runDemo(await language()))) onProblem();
    });
  program
    .command("login <platform>")
    .description("log in to weibo, by a QR code in the terminal")
    .action(async (platform: string) => (await import("./login.js")).logIn(await home(), platform));
  program
    .command("setup")
    .description("connect the bot, a model and your platforms, trying each answer")
    .action(async () => (await import("./setup/index.js")).setUp(await path()));
  program
    .command("doctor")
    .description("try every configured part without posting; exits with 1 if one fails")
    .action(async () => {
      if (!(await (await import("./doctor.js")).printDiagnosis(await path()))) onProblem();
    });
  program
    .command("backup [file]")
    .description(
      "save the records, settings and memory in one file, also while the desk runs; prints its path",
    )
    .action(async (file?: string) => (await import("./backup.js")).backUpDesk(await home(), file));
  program
    .command("restore <file>")
    .description("put a backup in the desk's place; with DATABASE_URL set, this moves it to PostgreSQL")
    .action(async (file: string) => (await import("./backup.js")).restoreDesk(await home(), file));
  program
    .command("worker")
    .description("run some of a desk's workers on this machine; needs DATABASE_URL")
    .option("--only <workers...>", "such as publisher-weibo; without it, a share of the model's work")
    .action(async ({ only }: { only?: string[] }) =>
      (await import("./worker.js")).runWorker(await home(), only?.join(",")),
    );
  program
    .command("export")
    .description("print every record as JSON Lines")
    .action(async () => (await import("./export.js")).exportDesk(await home()));
  return program;
}

/** Gives the exit code. */
export async function runProgram(argv: readonly string[]): Promise<number> {
  try {
    let code = FINE;
    await defineCommands(() => {
      code = PROBLEM;
    }).parseAsync(argv);
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? FINE : BAD_INPUT;
    const { explain } = await import("../home/locales.js");
    const { redact } = await import("../text/secrets.js");
    const told =
      error instanceof Blocked
        ? explain(await language(), error.block)
        : String((error as Error).stack ?? error);
    console.error(redact(told, process.env));
    return error instanceof Blocked && !error.block.transient ? BAD_INPUT : PROBLEM;
  }
}
