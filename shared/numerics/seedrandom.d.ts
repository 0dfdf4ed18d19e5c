// @types/seedrandom describes only the package's root, which would bundle all seven generators.
declare module "seedrandom/lib/alea.js" {
  import type { alea } from "seedrandom";

  const generator: typeof alea;
  export default generator;
}
