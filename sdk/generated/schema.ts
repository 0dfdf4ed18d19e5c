// Generated from the routes by `npm run generate`.

export interface paths {
    "/v1/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that the service answers
         * @description Needs no key and does no work.
         */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/limits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the limits in force
         * @description Limits count bytes and work, never time. A request past one is refused before its work starts.
         */
        get: operations["limits"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make a token for a client app
         * @description A token acts for the key's tenant, within its scopes and until it expires, so that a browser never holds the key. One made with `jobId` reads that job alone and may stand in a link as `?token=`. Withdrawing a key withdraws its tokens.
         */
        post: operations["createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Health: {
            /** @enum {string} */
            status: "ok";
        };
        /** @description An error, in the form of RFC 9457 */
        Problem: {
            /** @description `urn:ebb:problem:` and the code */
            type: string;
            /** @enum {string} */
            code: "malformed-request" | "invalid-option" | "unauthorized" | "forbidden" | "not-found" | "method-not-allowed" | "conflict" | "too-large" | "unsupported-media-type" | "invalid-input" | "too-much-work" | "rate-limited" | "quota-exceeded" | "internal-error" | "busy" | "not-configured";
            title: string;
            status: number;
            /** @description What is wrong, and how to mend it */
            detail: string;
            /** @description The option at fault, as a dotted path */
            field?: string;
            /** @description The uploaded file at fault */
            file?: string;
            line?: number;
            column?: string | number;
            /** @description Each faulty option */
            errors?: {
                field: string;
                detail: string;
            }[];
            /** @description Seconds to wait before trying again, as in the `Retry-After` header */
            retryAfter?: number;
            requestId: string;
        } & {
            [key: string]: unknown;
        };
        Limits: {
            requests: {
                /**
                 * @description Memory that all the requests and job slices in one isolate may reserve
                 * @example 100000000
                 */
                memoryBytes: number;
                /**
                 * @description One request's body, as sent
                 * @example 100000000
                 */
                bodyBytes: number;
                /**
                 * @description A JSON body that holds a table
                 * @example 24000000
                 */
                jsonBytes: number;
                /**
                 * @description Any other JSON body, or the `options` part of an upload
                 * @example 2000000
                 */
                optionBytes: number;
                /**
                 * @description Nesting in a JSON body
                 * @example 32
                 */
                jsonDepth: number;
                /**
                 * @description Files in one request
                 * @example 64
                 */
                files: number;
                /**
                 * @description A token's life
                 * @example 2592000
                 */
                tokenSeconds: number;
            };
            tables: Record<string, never>;
            fits: Record<string, never>;
            market: Record<string, never>;
            simulations: Record<string, never>;
            analytics: Record<string, never>;
            jobs: Record<string, never>;
            datasets: Record<string, never>;
            calibrations: Record<string, never>;
        };
        Token: {
            token: string;
            scopes: ("compute" | "jobs:read" | "jobs:write" | "datasets:read" | "datasets:write")[];
            jobId?: string;
            /** Format: date-time */
            expiresAt: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Check that the service answers */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description The request is at fault */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The service is busy, not configured, or at fault */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    limits: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Read the limits in force */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Limits"];
                };
            };
            /** @description The request is at fault */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The service is busy, not configured, or at fault */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "scopes": [
                 *         "compute"
                 *       ],
                 *       "expiresInSeconds": 900
                 *     }
                 */
                "application/json": {
                    /** @description `compute` covers every call that stores nothing */
                    scopes: ("compute" | "jobs:read" | "jobs:write" | "datasets:read" | "datasets:write")[];
                    /** @description Confines the token to reading this job */
                    jobId?: string;
                    /** @default 3600 */
                    expiresInSeconds?: number;
                };
            };
        };
        responses: {
            /** @description Make a token for a client app */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"];
                };
            };
            /** @description The request is at fault */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The service is busy, not configured, or at fault */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
