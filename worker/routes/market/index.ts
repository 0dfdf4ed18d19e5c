import type { Operation } from "../../http/operation.ts";
import { resilience } from "./resilience.ts";
import { ted } from "./ted.ts";

export const marketOperations: readonly Operation[] = [resilience, ted];
