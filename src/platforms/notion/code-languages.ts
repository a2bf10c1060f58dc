/** Notion's closed list, without the entries that no fence can name. */
const LANGUAGES = new Set(
  `abap abc agda arduino assembly bash basic bnf c c# c++ clojure coffeescript coq css dart dhall diff docker
  ebnf elixir elm erlang f# flow fortran gherkin glsl go graphql groovy haskell hcl html idris java javascript
  json julia kotlin latex less lisp livescript lua makefile markdown markup matlab mathematica mermaid nix
  objective-c ocaml pascal perl php powershell prolog protobuf purescript python r racket reason ruby rust sass
  scala scheme scss shell smalltalk solidity sql swift toml typescript vb.net verilog vhdl webassembly xml
  yaml`.split(/\s+/),
);

const ALIASES: Record<string, string[]> = {
  assembly: ["asm", "nasm"],
  "c#": ["cs", "csharp"],
  "c++": ["cpp", "cc", "cxx", "hpp"],
  diff: ["patch"],
  docker: ["dockerfile"],
  "f#": ["fsharp"],
  go: ["golang"],
  haskell: ["hs"],
  hcl: ["tf", "terraform"],
  html: ["htm", "vue", "svelte"],
  javascript: ["js", "jsx", "mjs", "cjs", "node"],
  json: ["jsonc", "json5", "jsonl"],
  kotlin: ["kt"],
  latex: ["tex", "math"],
  "llvm ir": ["llvm", "llvm-ir"],
  makefile: ["make"],
  markdown: ["md", "mdx"],
  "objective-c": ["objc"],
  "plain text": ["", "text", "txt", "plain", "plaintext"],
  powershell: ["ps1", "pwsh"],
  protobuf: ["proto"],
  python: ["py", "python3"],
  ruby: ["rb"],
  rust: ["rs"],
  shell: ["sh", "zsh", "fish", "console"],
  sql: ["mysql", "postgresql", "sqlite"],
  typescript: ["ts", "tsx"],
  "visual basic": ["vb", "vba", "visual-basic"],
  webassembly: ["wasm", "wat"],
  xml: ["svg"],
  yaml: ["yml"],
};

/** Notion's name for a fence's language, if it has one. */
export function codeLanguage(fence: string): string | undefined {
  const name = fence.toLowerCase();
  if (LANGUAGES.has(name)) return name;
  return Object.entries(ALIASES).find(([, aliases]) => aliases.includes(name))?.[0];
}
