import { findPostgres, startPostgres } from "./postgres.js";

export default async function setup() {
  const bin = findPostgres();
  if (!bin) {
    console.log("PostgreSQL is not installed, so the tests that need it are skipped.");
    return undefined;
  }
  const server = await startPostgres(bin);
  process.env.TEST_POSTGRES = server.url;
  return server.stop;
}
