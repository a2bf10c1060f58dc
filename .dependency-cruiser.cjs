/** The layout's rules: `src/cli` → `handlers` → `agents` → the rest of `src` → `src/domain`. */
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    forbid(
      "domain-stands-alone",
      { path: "^src/domain/" },
      { path: "^(src|agents|handlers)/", pathNot: "^src/domain/" },
    ),
    forbid(
      "src-is-below-agents",
      { path: "^src/", pathNot: "^src/(cli/|main)" },
      { path: "^(agents|handlers|src/cli)/" },
    ),
    forbid("agents-are-below-handlers", { path: "^agents/" }, { path: "^(handlers|src/cli)/" }),
    forbid("handlers-are-below-cli", { path: "^handlers/" }, { path: "^src/cli/" }),
    forbid(
      "router-does-no-work",
      { path: "^agents/router/" },
      { path: "^src/(sources|platforms|net|home)/" },
    ),
    forbid(
      "router-flow-is-pure",
      { path: "^agents/router/flow/" },
      { path: "^(src/(store|dispatch|model)/|(node:)?fs)" },
    ),
    forbid(
      "no-worker-imports-another",
      { path: "^agents/([^/]+)" },
      { path: "^agents/", pathNot: "^agents/$1" },
    ),
    forbid("sql-stays-in-the-store", { pathNot: "^src/store/" }, { path: "node_modules/kysely/" }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
