/** What each operation takes and gives, worked out from the generated OpenAPI types. */
import type { components, operations } from "./generated/schema.ts";

export type Schemas = components["schemas"];
export type OperationId = keyof operations;

type Field<T, Key extends PropertyKey> = Key extends keyof T ? NonNullable<T[Key]> : never;
type OrNothing<T> = [T] extends [never] ? unknown : T;
type Content<Id extends OperationId, Type extends string> = Field<
  Field<Field<operations[Id], "requestBody">, "content">,
  Type
>;
type Parameters<Id extends OperationId, In extends string> = OrNothing<Field<operations[Id]["parameters"], In>>;
type Success<Id extends OperationId> = Field<Field<operations[Id]["responses"], 200 | 201 | 202>, "content">;

/** A file to upload. A `File` is one, and in Node `fs.openAsBlob(path)` makes one. */
export type Upload = Blob | Uint8Array;

type Files<Id extends OperationId> = Omit<Content<Id, "multipart/form-data">, "options">;
type WithFiles<Id extends OperationId, Json = Content<Id, "application/json">> = Omit<Json, keyof Files<Id>> & {
  [Name in keyof Files<Id>]?:
    | Upload
    | Field<Json, Name>
    | (NonNullable<Files<Id>[Name]> extends string[] ? Upload[] : never);
};
type Options<Id extends OperationId> = [Content<Id, "application/json">] extends [never]
  ? Omit<Parameters<Id, "query">, "format" | "table" | "chart">
  : [Content<Id, "multipart/form-data">] extends [never]
    ? Content<Id, "application/json">
    : WithFiles<Id>;

/** An operation's path values, options and files, as one object. */
export type Input<Id extends OperationId> = Parameters<Id, "path"> & Options<Id>;

/** An operation's answer. */
export type Output<Id extends OperationId> = "application/zip" extends keyof Success<Id>
  ? Blob
  : Field<Success<Id>, "application/json">;

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** For each attempt. */
  readonly timeoutMs?: number;
  readonly retries?: number;
  /** Calls that create something get a random one, kept across retries. Give your own to keep it across restarts. */
  readonly idempotencyKey?: string;
}

/** Asks for the answer as text: a table as CSV, or a chart as SVG. */
export type TextOptions<Id extends OperationId, Query = Parameters<Id, "query">> = CallOptions & {
  readonly format: Exclude<Field<Query, "format">, "json">;
  readonly table?: Field<Query, "table">;
  readonly chart?: Field<Query, "chart">;
};

type Arguments<Id extends OperationId> =
  Record<never, never> extends Input<Id>
    ? [input?: Input<Id>, options?: CallOptions]
    : [input: Input<Id>, options?: CallOptions];

export interface Method<Id extends OperationId> {
  (input: Input<Id>, options: TextOptions<Id>): Promise<string>;
  (...call: Arguments<Id>): Promise<Output<Id>>;
}
