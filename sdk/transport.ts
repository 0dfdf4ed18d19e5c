import createFetchClient from "openapi-fetch";
import { encode, type Route } from "./encode.ts";
import { EbbConnectionError, errorOf } from "./errors.ts";
import { routes } from "./generated/methods.ts";
import { withRetries } from "./retry.ts";
import type { CallOptions } from "./types.ts";

export interface ClientOptions {
  /** By default, where `npm start` serves. */
  readonly baseUrl?: string;
  /** A key or a token. A function is asked before each request, so it can renew a token. */
  readonly apiKey?: string | (() => string | Promise<string>);
  /** For each attempt; by default five minutes. */
  readonly timeoutMs?: number;
  /** Further attempts after a lost connection, a busy server or a rate limit; by default 3. */
  readonly retries?: number;
  readonly fetch?: (request: Request) => Promise<Response>;
}

export interface SendOptions extends CallOptions {
  readonly format?: string;
  readonly table?: string;
  readonly chart?: string;
  /** Gives the answer's body unread, and lifts the timeout. */
  readonly stream?: boolean;
  readonly headers?: Record<string, string>;
}

export type Send = (id: keyof typeof routes, input?: object, options?: SendOptions) => Promise<unknown>;

type AnyRequest = (
  method: string,
  path: string,
  init: object,
) => Promise<{ data?: unknown; error?: unknown; response: Response }>;

export function createTransport(settings: ClientOptions): Send {
  const { baseUrl = "http://127.0.0.1:8787", apiKey, fetch = (request) => globalThis.fetch(request) } = settings;
  // The generated methods have checked the types by the time a call gets here.
  const request = createFetchClient({ baseUrl, fetch }).request as AnyRequest;

  return async (id, input, options = {}) => {
    const route: Route = routes[id];
    // Untyped callers put `format` among the options, as HTTP does.
    const isText = (options.format ?? (input as SendOptions | undefined)?.format ?? "json") !== "json";
    const { signal, format, table, chart, stream, retries = settings.retries ?? 3 } = options;
    const { timeoutMs = settings.timeoutMs ?? 300_000 } = options;
    const { path, query, body } = encode(route, input);
    const idempotencyKey = route.idempotent
      ? (options.idempotencyKey ?? crypto.getRandomValues(new Uint32Array(4)).join("-"))
      : undefined;

    const attempt = async (): Promise<unknown> => {
      signal?.throwIfAborted();
      const key = typeof apiKey === "function" ? await apiKey() : apiKey;
      const timeout = stream || timeoutMs === Infinity ? undefined : AbortSignal.timeout(timeoutMs);
      const { data, error, response } = await request(route.method, route.path, {
        params: { path, query: { format, table, chart, ...query } },
        body,
        headers: {
          Authorization: key ? `Bearer ${key}` : undefined,
          "Idempotency-Key": idempotencyKey,
          ...options.headers,
        },
        parseAs: stream ? "stream" : route.binary ? "blob" : isText ? "text" : "json",
        signal: AbortSignal.any([signal, timeout].filter((each) => each !== undefined)),
      }).catch((cause: unknown) => {
        signal?.throwIfAborted();
        const what = timeout?.aborted ? `gave no answer within ${timeoutMs} ms` : "could not be reached";
        throw new EbbConnectionError(`Ebb at ${baseUrl} ${what}`, timeout?.aborted ?? false, cause);
      });
      if (!response.ok) throw errorOf(response, error);
      return data;
    };
    return withRetries(attempt, retries, signal);
  };
}
