import type { Operation } from "../../http/operation.ts";
import { ted } from "./ted.ts";

export const marketOperations: readonly Operation[] = [ted];
