block-setup-no-terminal = Set-up asks questions, and there is no terminal to ask them in.
    .needs = a terminal (ssh -t, docker run -it). Or fill in .env in { $path } as docs/settings.md describes, and try it with “copydesk doctor”.

setup-offer = Set up the bot and a model? It takes about five minutes.
setup-declined = “copydesk setup” does it whenever you like.
setup-now = Now
setup-later = Later
setup-saving = Each answer is saved at once in { $path }, so you can stop with Ctrl-C. Choose with the arrow keys and Enter.
setup-enter-keeps = (Enter keeps the saved one)
setup-enter-skips = (Enter to go without)
setup-keep = Keep { $value }
setup-trying = Trying it…
setup-overridden = { $name } is also set in this shell, and that value wins over the saved one. Unset it and run set-up again.
setup-what-next = What now?
setup-choice = { $choice ->
        [change] Answer again
        [retry] Try again as it is
        [proxy] Set a proxy
        [keep] Keep this answer anyway
       *[skip] Skip, and leave it as it was before
    }

setup-proxy = A proxy, such as 127.0.0.1:7890 or socks5://127.0.0.1:1080, or “direct”
setup-which-proxy = Try through a proxy?
setup-same-proxy = The same as Telegram's
setup-other-proxy = Another, or none
setup-proxy-saved = Saved: { $name }={ $proxy }

setup-bot-how = For a bot of your own, send /newbot to @BotFather in Telegram. It replies with a token.
setup-bot-token = The bot's token

setup-which-provider = Whose model?
setup-provider = { $provider ->
        [qwen] Qwen (China)
        [qwen-abroad] Qwen (international)
        [kimi] Kimi (China)
        [kimi-abroad] Kimi (international)
        [glm] GLM (China)
        [glm-abroad] GLM (international)
       *[other] { $provider }
    }
setup-local-provider = { $provider } (on this machine)
setup-custom-provider = Another OpenAI-compatible address
setup-address = Its address, such as https://api.example.com/v1
setup-bad-address = That is not a web address.
setup-key = The API key
block-setup-models = The endpoint answers. Models that it lists: { $count }.
setup-which-model = Which model?
setup-type-model = Type a name…
setup-model-name = The model's name

setup-context = The context that the server gives this model, in tokens. Ollama's is often 4096, and it cuts longer prompts in silence.
setup-bad-context = Write a number of 4000 or more. If the server has less, start it with a larger context first.
setup-context-set = Prompts are made to fit this model's context of { $context } tokens. For fuller drafts, give the server more (for Ollama, OLLAMA_CONTEXT_LENGTH=32000) and run set-up again.
setup-context-roomy = This model has a context of { $context } tokens.

setup-budget = The most tokens that the model may use in a day, or “none”. A day with one short piece takes about 50,000, and one with much talk and a long piece up to 200,000.
setup-bad-budget = Write a number of 10,000 or more, such as 300000 or 300k, or “none” for no limit.
setup-no-budget = none
setup-budget-set = Past { $tokens } tokens in a day, the desk says so and works without the model until midnight.
setup-budget-unset = The day's tokens have no limit.

setup-zone = Your time zone
setup-bad-zone = I know no such zone. Write one like Europe/London, New York or UTC+8.
setup-zone-now = It is { $clock } in { $zone }.

setup-platform = { $platform }:
setup-platform-again = { $label } (set up; tick it to try or change it)
setup-link-missing = Open the database as a full page, and paste what “Copy link” gives.

setup-no-such-folder = There is no such folder on this machine. Write its whole path, or leave this empty to skip.

setup-notes = Follow a folder of your notes, so that drafts can draw on your own experience?
setup-notes-what-leaves = Passages of these notes go to the model's provider. Notes that you have marked as private stay out, such as those with “private: true” or in a folder named Private. /remove in the chat takes the rest back.
setup-notes-folder = The folder of your notes
setup-notes-followed = When the desk starts, it reads { $path } and tells you how many notes it took and left out.
setup-notes-desk-running = The desk is running, so send it this in the chat: /add { $path }

setup-done-pair =
    Start the desk with “copydesk”. The link works only while the desk is running.
    Then open it once in Telegram to become the bot's owner:
    { $link }
setup-done-paired = Start the desk with “copydesk”, and talk to it at { $link }
setup-done-untried = Saved, but Telegram has not confirmed the bot. “copydesk doctor” tries it again, and “copydesk” prints the pairing link once it connects.
setup-done-no-bot = Saved. “copydesk” starts the desk as a terminal chat.
setup-done-starting = Saved. The desk is starting.
setup-interrupted = Your answers so far are saved. “copydesk setup” goes through them again, and Enter keeps each one.
setup-shell-model = { $name } is set in your shell and would override what I save, sending one provider's key to another. Unset it and run copydesk setup again.
setup-speech = Set up voice notes? They need a speech service, which gets the audio as it is.
setup-speech-other = Another, at its own address
setup-speech-address = Its address, which usually ends in /v1
setup-speech-model = The speech model
setup-platforms = Where do you publish? Space ticks a line, and Enter goes on.
setup-local-off = Posts will go only where you ticked. To keep a file of each on this machine too, send /set { $key_name } true.
