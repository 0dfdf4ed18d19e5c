import type { Schemas } from "./types.ts";

export type Problem = Schemas["Problem"];

/** The service answered with an error. `problem` says where the fault lies and how to mend it. */
export class EbbError extends Error {
  override readonly name = "EbbError";
  readonly status: number;
  readonly code: Problem["code"];
  /** Quote this when reporting a fault. */
  readonly requestId: string;
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
    this.requestId = problem.requestId;
    this.problem = problem;
  }
}

/** No answer came: the connection failed, or `timeoutMs` passed. */
export class EbbConnectionError extends Error {
  override readonly name = "EbbConnectionError";
  readonly timedOut: boolean;

  constructor(message: string, timedOut: boolean, cause: unknown) {
    super(message, { cause });
    this.timedOut = timedOut;
  }
}

/** The error of a failed response, which a proxy on the way may have written in its own form. */
export function errorOf({ status, statusText, headers }: Response, body: unknown): EbbError {
  if (typeof body === "object" && body !== null && "code" in body && "detail" in body)
    return new EbbError(body as Problem);
  const codes: Record<number, Problem["code"]> = {
    401: "unauthorized",
    403: "forbidden",
    404: "not-found",
    413: "too-large",
    429: "rate-limited",
    503: "busy",
  };
  return new EbbError({
    type: "about:blank",
    code: codes[status] ?? (status < 500 ? "malformed-request" : "internal-error"),
    title: statusText,
    status,
    detail: `The server answered ${status} ${statusText}`.trim(),
    retryAfter: secondsUntil(headers.get("Retry-After")),
    requestId: headers.get("X-Request-Id") ?? "",
  });
}

/** `Retry-After` is a count of seconds or a date. */
function secondsUntil(retryAfter: string | null): number | undefined {
  if (retryAfter === null) return undefined;
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}
