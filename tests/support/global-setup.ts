import { findPostgres, startPostgres } from "./postgres.js";
import { keepTemporaryFilesInMemory } from "./temporary.js";

export default async function setup() {
  const bin = findPostgres();
  const server = bin ? await startPostgres(bin) : undefined;
  if (server) process.env.TEST_POSTGRES = server.url;
  else console.log("PostgreSQL is not installed, so the tests that need it are skipped.");
  const removeTemporaryFiles = keepTemporaryFilesInMemory();
  return () => {
    server?.stop();
    removeTemporaryFiles?.();
  };
}
