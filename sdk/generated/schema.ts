// Generated from the routes by `npm run generate`.

export interface paths {
    "/v1/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List your jobs
         * @description Newest first. Jobs belong to the tenant whose key started them, and no other tenant can see them.
         *
         *     A token needs the scope `jobs:read`.
         */
        get: operations["listJobs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a job's status and progress
         * @description A failed job says why in `error`. A job that is over is deleted at `expiresAt`.
         *
         *     A token needs the scope `jobs:read`.
         */
        get: operations["getJob"];
        put?: never;
        post?: never;
        /**
         * Delete a job and its results
         * @description A job that is queued or running is stopped first.
         *
         *     A token needs the scope `jobs:write`.
         */
        delete: operations["deleteJob"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Stop a job and keep its results so far
         * @description A job that is already over stays as it is, so the call can be repeated.
         *
         *     A token needs the scope `jobs:write`.
         */
        post: operations["cancelJob"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow a job's progress as server-sent events
         * @description `progress` events while the job is queued or running, then one `done` event. Each holds the job's whole state, so a client that reconnects has missed nothing. A stream that ends without `done` should be opened again.
         *
         *     A token needs the scope `jobs:read`.
         */
        get: operations["jobEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/datasets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List your data sets
         * @description Oldest first, with the storage that all of them take.
         *
         *     A token needs the scope `datasets:read`.
         */
        get: operations["listDatasets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/datasets/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Inspect a data set
         * @description What was inferred from its files, and which of its parts are stored.
         *
         *     A token needs the scope `datasets:read`.
         */
        get: operations["getDataset"];
        put?: never;
        post?: never;
        /**
         * Delete a data set
         * @description Finished or not. A running study that has yet to read it reports that day as failed.
         *
         *     A token needs the scope `datasets:write`.
         */
        delete: operations["deleteDataset"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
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
        JobList: {
            jobs: components["schemas"]["JobSummary"][];
            /** @description Absent on the last page */
            nextCursor?: number;
        };
        JobSummary: {
            id: string;
            /** @description `sweep`, `study` or `flux` */
            kind: string;
            name?: string;
            /** @enum {string} */
            status: "queued" | "running" | "succeeded" | "failed" | "cancelled";
            /** @description From 0 to 1. It never falls, and is 1 only when the job has succeeded */
            progress: number;
            /** @description While it runs: the time left at the pace so far */
            remainingSeconds?: number;
            tasks: {
                total: number;
                succeeded: number;
                failed: number;
            };
            /** @description Counted work, as the time that it takes one usual core */
            coreSeconds: {
                estimated: number;
                spent: number;
            };
            /** @description Why the job failed */
            error?: {
                /** @enum {string} */
                code: "invalid-input" | "too-much-work" | "too-large" | "internal-error";
                detail: string;
                task?: number;
            };
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            startedAt?: string;
            /** Format: date-time */
            finishedAt?: string;
            /**
             * Format: date-time
             * @description Once it is over: when the job and its results are deleted
             */
            expiresAt?: string;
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
        Job: {
            id: string;
            /** @description `sweep`, `study` or `flux` */
            kind: string;
            name?: string;
            /** @enum {string} */
            status: "queued" | "running" | "succeeded" | "failed" | "cancelled";
            /** @description From 0 to 1. It never falls, and is 1 only when the job has succeeded */
            progress: number;
            /** @description While it runs: the time left at the pace so far */
            remainingSeconds?: number;
            tasks: {
                total: number;
                succeeded: number;
                failed: number;
            };
            /** @description Counted work, as the time that it takes one usual core */
            coreSeconds: {
                estimated: number;
                spent: number;
            };
            /** @description Why the job failed */
            error?: {
                /** @enum {string} */
                code: "invalid-input" | "too-much-work" | "too-large" | "internal-error";
                detail: string;
                task?: number;
            };
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            startedAt?: string;
            /** Format: date-time */
            finishedAt?: string;
            /**
             * Format: date-time
             * @description Once it is over: when the job and its results are deleted
             */
            expiresAt?: string;
            /** @description The options that it was started with, defaults filled in */
            options: {
                [key: string]: unknown;
            };
        };
        DeletedJob: {
            id: string;
            /** @enum {boolean} */
            deleted: true;
        };
        DatasetList: {
            datasets: components["schemas"]["DatasetSummary"][];
            /** @description The `cursor` of the next page, if there is one */
            next?: string;
            storage: {
                count: number;
                bytes: number;
                capBytes: number;
            };
        };
        DatasetSummary: {
            id: string;
            /**
             * @description Only a `ready` data set can be read
             * @enum {string}
             */
            status: "uploading" | "ready";
            collection?: string;
            asset?: string;
            /** Format: date */
            date?: string;
            currency?: string;
            /** @enum {string} */
            format?: "lobster" | "databento-mbo" | "databento-mbp" | "order-events" | "taq" | "tardis" | "quotes" | "series" | "simulated";
            /** @description Messages or quotes kept */
            rows?: number;
            /** @description The levels a side that the feed shows, unless it is order by order */
            levels?: number;
            /** @description In currency */
            tick?: number;
            /** @description The first row's time of day */
            first?: string;
            /** @description The last row's time of day */
            last?: string;
            /** @description As stored, and as counted against the cap */
            bytes: number;
            /** Format: date-time */
            createdAt: string;
        };
        Dataset: {
            id: string;
            /**
             * @description Only a `ready` data set can be read
             * @enum {string}
             */
            status: "uploading" | "ready";
            collection?: string;
            asset?: string;
            /** Format: date */
            date?: string;
            currency?: string;
            /** @enum {string} */
            format?: "lobster" | "databento-mbo" | "databento-mbp" | "order-events" | "taq" | "tardis" | "quotes" | "series" | "simulated";
            /** @description Messages or quotes kept */
            rows?: number;
            /** @description The levels a side that the feed shows, unless it is order by order */
            levels?: number;
            /** @description In currency */
            tick?: number;
            /** @description The first row's time of day */
            first?: string;
            /** @description The last row's time of day */
            last?: string;
            /** @description As stored, and as counted against the cap */
            bytes: number;
            /** Format: date-time */
            createdAt: string;
            /** @description The parts that are safely stored. An upload resumes at the next one */
            parts: {
                rows: number;
                bytes: number;
                checksum?: string;
            }[];
            /** @description How its files are read: what was given, and what was inferred */
            options: {
                [key: string]: unknown;
            };
        };
        DeletedDataset: {
            id: string;
            /** @enum {boolean} */
            deleted: true;
        };
        Health: {
            /** @enum {string} */
            status: "ok";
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
            tables: {
                /**
                 * @description One file, once decompressed
                 * @example 600000000
                 */
                textBytes: number;
                /**
                 * @description A table uploaded as a JSON file, once decompressed
                 * @example 3000000
                 */
                jsonFileBytes: number;
                /**
                 * @description One row of a file
                 * @example 1000000
                 */
                lineBytes: number;
                /**
                 * @description Columns of a table
                 * @example 2000
                 */
                columns: number;
                /**
                 * @description Rows × columns of a table, counting only the columns that the call uses
                 * @example 8000000
                 */
                cells: number;
                /**
                 * @description Columns of one formula's design, with each factor spread over its levels
                 * @example 400
                 */
                coefficients: number;
                /**
                 * @description Rows × coefficients² of one formula
                 * @example 8000000000
                 */
                designWork: number;
                /**
                 * @description Rows × columns that are transformed, or nearly collinear with others
                 * @example 3000000
                 */
                derivedCells: number;
                /**
                 * @description Terms that best subsets chooses among
                 * @example 64
                 */
                subsetTerms: number;
                /**
                 * @description Arithmetic of one search for best subsets
                 * @example 4000000000
                 */
                subsetWork: number;
                /**
                 * @description Arithmetic of the quantile regressions of one call
                 * @example 20000000000
                 */
                quantileWork: number;
            };
            fits: Record<string, never>;
            market: {
                /**
                 * @description The market files of one request or part, once decompressed
                 * @example 1000000000
                 */
                textBytes: number;
                /**
                 * @description Rows in the market files of one request or part, kept or not
                 * @example 5000000
                 */
                rows: number;
                /**
                 * @description Episodes in one answer, over all its thresholds
                 * @example 200000
                 */
                episodes: number;
                /**
                 * @description Orders on the book at one time
                 * @example 200000
                 */
                restingOrders: number;
                /**
                 * @description Occupied prices on the book at one time
                 * @example 50000
                 */
                priceLevels: number;
                /**
                 * @description Timestamps within the span that the lagged covariates look back
                 * @example 250000
                 */
                recentStates: number;
            };
            simulations: Record<string, never>;
            analytics: Record<string, never>;
            jobs: {
                /**
                 * @description One job's work, in core-seconds: counted work at a fixed rate, not a time
                 * @example 86400
                 */
                jobSeconds: number;
                /**
                 * @description A tenant's work in any 24 hours, in core-seconds
                 * @example 360000
                 */
                daySeconds: number;
                /**
                 * @description A tenant's jobs that run at once. The rest wait in a queue
                 * @example 4
                 */
                running: number;
                /**
                 * @description A tenant's jobs that are queued or running
                 * @example 100
                 */
                unfinished: number;
                /**
                 * @description A tenant's jobs of any status
                 * @example 1000
                 */
                keptJobs: number;
                /**
                 * @description How long a finished job can be kept, in seconds
                 * @example 7776000
                 */
                keepSeconds: number;
                /**
                 * @description Objects that work on one job at once
                 * @example 16
                 */
                shards: number;
                /**
                 * @description The work between two checkpoints, in core-seconds
                 * @example 0.5
                 */
                sliceSeconds: number;
                /**
                 * @description Tries at one slice before its task fails
                 * @example 5
                 */
                attempts: number;
                /**
                 * @description One job's stored results
                 * @example 1000000000
                 */
                resultBytes: number;
                /**
                 * @description Rows in one page of results
                 * @example 50000
                 */
                pageRows: number;
                /**
                 * @description Cells in a sweep: the product of the lengths of all that it varies
                 * @example 50000
                 */
                sweepCells: number;
                /**
                 * @description Crisis times that a sweep keeps: its paths times its book sizes or barriers
                 * @example 25000000
                 */
                sweepTimes: number;
                /**
                 * @description Crisis times at one point of a sweep: its replicas times its book sizes or barriers
                 * @example 2000000
                 */
                pointTimes: number;
            };
            datasets: {
                /**
                 * @description A tenant's data sets as stored, unfinished uploads included
                 * @example 50000000000
                 */
                storedBytes: number;
                /**
                 * @description A tenant's data sets
                 * @example 20000
                 */
                count: number;
                /**
                 * @description Parts of one data set
                 * @example 2000
                 */
                parts: number;
                /**
                 * @description Data sets in one page of a list
                 * @example 5000
                 */
                pageRows: number;
                /**
                 * @description Data sets in one study
                 * @example 10000
                 */
                studyDays: number;
                /**
                 * @description Episodes that a study fits in one day, at one threshold
                 * @example 40000
                 */
                fittedEpisodes: number;
                /**
                 * @description Data sets in one check of obligations
                 * @example 500
                 */
                obligationDays: number;
                /**
                 * @description Messages replayed in one check of obligations, over all its days and passes
                 * @example 30000000
                 */
                obligationMessages: number;
            };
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
    listJobs: {
        parameters: {
            query?: {
                /** @example succeeded */
                status?: "queued" | "running" | "succeeded" | "failed" | "cancelled";
                /** @description `sweep`, `study` or `flux` */
                kind?: string;
                /** @description The most jobs to give */
                limit?: number;
                /** @description The `nextCursor` of the page before */
                cursor?: number;
                /** @description The form of the answer */
                format?: "json" | "csv";
                /** @description Which table `format=csv` gives */
                table?: "jobs";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List your jobs */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobList"];
                    "text/csv": string;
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
    getJob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The job's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Read a job's status and progress */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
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
    deleteJob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The job's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Delete a job and its results */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeletedJob"];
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
    cancelJob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The job's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Stop a job and keep its results so far */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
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
    jobEvents: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The job's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Follow a job's progress as server-sent events */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["JobSummary"];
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
    listDatasets: {
        parameters: {
            query?: {
                /** @description The data sets that were stored with this `collection` */
                collection?: string;
                /** @description Only these assets */
                assets?: string[];
                /** @description Only days from this date on */
                from?: string;
                /** @description Only days up to and including this date */
                to?: string;
                /** @example ready */
                status?: "uploading" | "ready";
                limit?: number;
                /** @description The `next` of the page before */
                cursor?: string;
                /** @description The form of the answer */
                format?: "json" | "csv";
                /** @description Which table `format=csv` gives */
                table?: "datasets";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List your data sets */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetList"];
                    "text/csv": string;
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
    getDataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The data set's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Inspect a data set */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Dataset"];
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
    deleteDataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The data set's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Delete a data set */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeletedDataset"];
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
